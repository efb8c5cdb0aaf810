"""The end of a lesson: the check under nbval, and finding the way back to a cell."""

import os

import pytest
from browser import NOTEBOOK, cell, find_cell, run_all, run_cell
from editions import run, sources
from playwright.sync_api import expect

from hearts.coach.course.answers import Answer, model_answer, starter
from hearts.coach.notebook.progress import lesson_panel
from hearts.coach.workspace import lost_cells, nbval_run
from hearts.coach.workspace.create import init
from hearts.coach.workspace.edition import notebook_text
from hearts.coach.workspace.first_cell import FirstCell
from hearts.coach.workspace.folder import Attempt, Workspace
from hearts.coach.workspace.saved_answers import SavedAnswers

expect.set_options(timeout=90_000)
FIRST = 'from hearts.coach import start\nlesson = start("00", "fr")'
RIGHT = "%%exercise is_opening_card\ndef is_opening_card(card):\n    return card == TWO_OF_CLUBS"
WRONG = RIGHT.replace("TWO_OF_CLUBS", "QUEEN_OF_SPADES")
END = ("lesson.check()", "lesson.progress()")


def saved_as(folder, *cells):
    path = folder / "00_mine.ipynb"
    code = [
        {"cell_type": "code", "metadata": {}, "outputs": [], "execution_count": None, "source": source}
        for source in [FIRST, *cells]
    ]
    path.write_text(notebook_text(code), encoding="utf-8")
    return path


@pytest.mark.parametrize(
    ("on_disk", "ran", "said"),
    [
        ([RIGHT], [RIGHT, WRONG], "Pas encore"),
        ([RIGHT], [RIGHT, RIGHT.replace("):", ")")], "Ctrl+S"),  # It does not replace the answer that passed.
        ([], [RIGHT], "Ctrl+S"),
    ],
)
def test_it_is_never_green_on_a_file_that_lacks_what_was_last_run(tmp_path, on_disk, ran, said):
    shown = run(saved_as(tmp_path, *on_disk, *END), *ran, "lesson.check()")[-1]
    assert said in shown.partition("FAILED")[2]


def test_it_names_a_cell_that_is_gone_and_a_notebook_that_is_not_there(tmp_path):
    path = saved_as(tmp_path, *END)
    run(path, RIGHT)
    _ready, gone, absent = run(path, "lesson.check()", "lesson.check('none.ipynb')")
    assert "`is_opening_card` n'en a pas" in gone and "FAILED: Il n'y a pas de notebook" in absent


def test_a_lesson_is_not_called_complete_while_its_final_check_fails(tmp_path, monkeypatch):
    failures = [None, nbval_run.Failure("", "1 / 0", "ZeroDivisionError")]
    monkeypatch.setattr(nbval_run, "run", lambda notebook: failures.pop())
    *_, stopped, _green, complete = run(saved_as(tmp_path, RIGHT, *END), RIGHT, *END, *END)
    assert "pas encore la vérification finale" in stopped and "Bravo" not in stopped and "Bravo" in complete


def test_nor_is_its_panel_green(tmp_path):
    saved, first = SavedAnswers(Workspace(tmp_path), checking=False), FirstCell("00")
    panels = [lesson_panel({"is_opening_card": "passed"}, first, None, saved, fails) for fails in (True, False)]
    assert ['data-status="passed"' in panel for panel in panels] == [False, True]


def test_in_a_browser_it_is_no_error(tmp_path, monkeypatch):
    monkeypatch.setattr(nbval_run, "CAN_RUN", False)
    shown = run(saved_as(tmp_path, *END), "lesson.check()")[-1]
    assert "Rien à faire" in shown and "FAILED" not in shown


@pytest.mark.slow
@pytest.mark.parametrize("above", [[], [WRONG]], ids=["deleted", "replaced"])
def test_a_restored_cell_below_the_last_one_counts_whatever_path_and_the_folder_hold(tmp_path, monkeypatch, above):
    monkeypatch.setenv("PATH", os.devnull)
    for name in ("hearts", "random", "pytest", "conftest"):
        (tmp_path / f"{name}.py").write_text("raise SystemExit('mine')", encoding="utf-8")
    shown = run(saved_as(tmp_path, *above, *END, RIGHT), RIGHT, "lesson.check()")[-1]
    assert "tous ses exercices sont réussis" in shown and "FAILED" not in shown
    assert ("plusieurs cellules" in shown) == bool(above)


def test_a_lost_cell_comes_back_with_the_best_that_it_held(tmp_path):
    workspace = init(tmp_path, "en").workspace
    assert lost_cells.source("deal", workspace) == f"%%exercise deal\n{starter('deal').strip()}"
    workspace.record("deal", Attempt("\ndef deal(deck)\n", "error"))
    assert lost_cells.source("deal", workspace) == "%%exercise deal\ndef deal(deck)"
    typed = model_answer("deal") + "deal(new_deck())"
    workspace.save(Answer("deal", typed), Attempt(typed, "passed"))
    workspace.record("deal", Attempt("\ndef deal(\n", "error"))
    assert lost_cells.source("deal", workspace) == f"%%exercise deal\n{typed}"
    above, below = lost_cells.neighbours("deal", workspace, "en")
    assert [*above[::-1], f"%%exercise deal\n{starter('deal').strip()}", *below] == sources(
        tmp_path / "02_dealing.ipynb"
    )


@pytest.mark.slow
@pytest.mark.browser
def test_it_checks_what_is_on_the_screen_and_speaks_before_pytest(lab):
    page = lab.show(saved_as(lab.root, RIGHT, "carte = TWO_OF_CLUBS", *END).name)
    run_cell(page, 0)
    run_cell(page, 1)
    page.evaluate(f"() => {NOTEBOOK}.model.sharedModel.cells[2].setSource('print(carte)')")  # Neither run nor saved.
    panel = run_cell(page, 3).locator(".hearts-panel")
    expect(panel).to_have_attribute("data-status", "failed")
    said = panel.inner_text()
    assert said.startswith("La leçon ne passe pas") and "print(carte)\n\nNameError: name 'carte'" in said
    assert "Traceback" not in said and "1 failed" in panel.text_content()
    run_cell(page, 2, "carte = TWO_OF_CLUBS")
    expect(run_cell(page, 3).locator(".hearts-panel")).to_have_attribute("data-status", "passed")


@pytest.mark.slow
@pytest.mark.browser
def test_run_all_goes_back_to_where_it_stopped_and_a_deleted_cell_returns_to_its_place(lab):
    init(lab.root, "fr")
    page, before = lab.show("01_points.ipynb"), sources(lab.root / "01_points.ipynb")
    run_all(page)
    first = find_cell(page, "%%exercise")
    page.wait_for_function(f"place => {NOTEBOOK}.content.activeCellIndex === place", arg=first)
    expect(cell(page, first).locator(".cm-line").first).to_be_in_viewport()

    lost = find_cell(page, "%%exercise is_penalty")
    page.evaluate(f"place => {NOTEBOOK}.model.sharedModel.deleteCell(place)", lost)
    closing = run_cell(page, find_cell(page, "lesson.progress()"))
    closing.locator(".hearts-transfer").scroll_into_view_if_needed()
    closing.get_by_role("button", name="La remettre").click()
    expect(page.get_by_role("button", name="La remettre")).to_have_count(0)
    assert page.evaluate(f"() => {NOTEBOOK}.model.sharedModel.cells.map(cell => cell.source)") == before
    expect(cell(page, lost).locator(".cm-line").first).to_be_in_viewport()
    page.get_by_role("button", name="Aller à is_heart").click()
    expect(cell(page, first).locator(".cm-line").first).to_be_in_viewport()


@pytest.mark.slow
@pytest.mark.browser
def test_with_156_cards_the_advice_and_the_stepping_buttons_are_on_the_screen(lab):
    uneven = "%%exercise deal\ndef deal(deck):\n    return [deck[:14], deck[14:26], deck[26:39], deck[39:]]"
    page = lab.show(lab.write("deal.ipynb", FIRST, uneven, ""))
    run_cell(page, 0)
    verdict = cell(page, 1)
    verdict.locator(".cm-content").press("Shift+Enter")
    for part in (verdict.get_by_text("pas 13 par joueur"), watch := verdict.get_by_role("button", name="Voir le code")):
        expect(part).to_be_in_viewport(ratio=0.9)
    watch.click()
    expect(page.locator(".hw-next")).to_be_focused()
    page.keyboard.press("End")
    for part in (page.locator(".hw-controls"), page.locator(".hw-result").last):
        expect(part).to_be_in_viewport(ratio=0.9)

    page.set_viewport_size({"width": 390, "height": 844})
    run_cell(page, 0)
    page.wait_for_function("() => window.jupyterapp.shell.leftCollapsed")
