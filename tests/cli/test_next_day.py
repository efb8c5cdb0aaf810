"""A lesson on the next day, as `hearts start` serves it."""

import sys

import pytest
from browser import Lab, command, run_cell
from installs import environment, run, started
from playwright.sync_api import expect

pytestmark = pytest.mark.slow
HEARTS = (sys.executable, "-m", "hearts")


@pytest.fixture
def course(tmp_path):
    folder = tmp_path / "course"
    run(*HEARTS, "init", folder, "--lang", "fr")
    with started(*HEARTS, "start", "--expose-app-in-browser", cwd=folder, env=environment(tmp_path)) as course:
        course.folder = folder
        yield course


@pytest.mark.browser
def test_the_next_day_a_lesson_is_not_ready_and_says_to_run_its_first_cell(course, browser):
    cells = [
        'from hearts.coach import start\nlesson = start("01", "fr")',
        "%%exercice is_heart\ndef is_heart(card):\n    return card.couleur == HEARTS",
        "carte = QUEEN_OF_SPADES\nprint(cart)",
        "card_points(QUEEN_OF_SPADES)",
    ]
    lab = Lab(course.folder, f"{course.origin}/", course.token, browser)
    page = lab.open(lab.write("demain.ipynb", *cells), size=(1366, 1400))
    expect(run_cell(page, 1)).to_contain_text("Exécute la première cellule de code", timeout=60_000)
    for number, words in enumerate(["Tout est prêt", ".suit", "Voulais-tu écrire carte", "card_points du kit"]):
        expect(run_cell(page, number)).to_contain_text(words, timeout=60_000)
    command(page, "docmanager:save")

    def greeting():
        return str(course.get("/api/contents/demain.ipynb")["content"]["cells"][0]["outputs"][0]["data"])

    assert "Tout est prêt" in greeting()  # A reload keeps the kernel.
    lab.close_pages()
    assert "Tout est prêt" not in greeting() and "Exécute cette cellule en premier" in greeting()
