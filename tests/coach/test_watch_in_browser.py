"""The step-by-step view in real JupyterLab, at 1366 by 768."""

import pytest
from browser import cell, run_cell, serious_violations, set_theme
from playwright.sync_api import expect

pytestmark = pytest.mark.browser
expect.set_options(timeout=60_000)

WRONG = """%%exercise count_points
def count_points(cards):
    total = 0
    for card in cards:
        if card.suit == "<b>cœur</b>":
            total += 1
    return total"""


def watching(lab, language, button):
    cells = [f'from hearts.coach import start\nlesson = start("02", "{language}")', WRONG]
    page = lab.open(lab.write(f"watch_{language}.ipynb", *cells))
    run_cell(page, 0)
    run_cell(page, 1).get_by_role("button", name=button).click()
    return page, page.locator(".hearts-watch")


def test_a_learner_steps_through_a_failing_answer_by_keyboard(lab):
    page, view = watching(lab, "en", "Watch it run")
    expect(view.get_by_role("button", name="Next step")).to_be_focused()
    for key in ("Enter", "ArrowRight", "Space"):
        page.keyboard.press(key)
    expect(view.locator("[aria-current]")).to_contain_text('if card.suit == "<b>cœur</b>":False')
    expect(view.get_by_role("status")).to_contain_text("== '<b>cœur</b>' → False")
    page.keyboard.press("ArrowLeft")
    expect(view.locator("[aria-current]")).to_contain_text("for card in cards:turn 1")
    expect(view.locator(".hw-changed").get_by_role("img")).to_have_count(1)
    page.keyboard.press("End")
    expect(view.get_by_role("status")).to_contain_text("Your result 0")
    expect(view.get_by_role("status")).to_contain_text("Right result")
    expect(view).to_be_in_viewport(ratio=0.95)
    assert serious_violations(page, ".hearts-watch") == []


@pytest.mark.slow
def test_it_is_accessible_in_french_in_the_dark_theme(lab):
    page, view = watching(lab, "fr", "Voir le code")
    set_theme(page, "Dark")
    for _step in range(4):
        view.get_by_role("button", name="Étape suivante").click()
        assert serious_violations(page, ".hearts-watch") == []
    expect(view).to_contain_text("Étape 5 sur")


@pytest.mark.slow
def test_shift_enter_leaves_a_wrong_answer_and_its_verdict_on_the_screen(lab):
    cells = ['from hearts.coach import start\nlesson = start("02", "en")', WRONG, "# Later\n" * 22, "pass"]
    page = lab.open(lab.write("shift_enter.ipynb", *cells))
    run_cell(page, 0)
    cell(page, 1).locator(".cm-content").click()
    page.keyboard.press("Shift+Enter")
    expect(page.get_by_role("button", name="Watch it run")).to_be_attached()
    page.wait_for_timeout(1500)  # JupyterLab scrolls once the outputs are drawn.
    expect(page.locator(".hearts-verdict")).to_be_in_viewport(ratio=0.95)
    expect(cell(page, 1).get_by_text("def count_points")).to_be_in_viewport()
