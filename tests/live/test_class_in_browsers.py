"""A class from its list to its marks, in French, in Chromium, over plain http at an address that is not localhost."""

import json
import os
import re
import shutil
import time
from pathlib import Path

import pytest
from browser import (
    NOTEBOOK,
    QUIET,
    find_cell,
    find_chromium,
    run_cell,
    serious_violations,
    wait_for_kernel,
)
from sandboxes import PYODIDE
from served_class import DOUBLE, PATIENCE, class_list, eventually, serving

pytestmark = [pytest.mark.slow, pytest.mark.browser]
NAMES = ZOE, ADAM, LEA = ["Zoé Martin", "Adam Roy", "Léa Petit"]
HOST = "classe.test"
RIGHT = "%%exercise is_heart\ndef is_heart(card):\n    return card.suit == HEARTS"
PENALTY = "%%exercise is_penalty\ndef is_penalty(card):\n    return is_heart(card)"


@pytest.fixture
def room(tmp_path):
    """The server, and what gives a new computer of the room."""
    playwright = pytest.importorskip("playwright.sync_api")
    if not (PYODIDE.exists() and find_chromium()):
        pytest.skip("needs Chromium, and Pyodide from npm ci")
    options = "--class-list", class_list(tmp_path, NAMES), "--lang", "fr"
    with playwright.sync_playwright() as driver, serving(tmp_path / "class", *options) as server:
        rules = f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
        browser = driver.chromium.launch(executable_path=find_chromium(), args=[*QUIET, rules, "--no-proxy-server"])

        def computer():
            context = browser.new_context(viewport={"width": 1366, "height": 768})
            context.set_default_timeout(PATIENCE * 1000)
            page = context.new_page()
            page.on("pageerror", lambda error: print(error.stack))  # Shown if the test fails.
            page.on("dialog", lambda dialog: dialog.accept())
            return page

        yield server, computer
        browser.close()


def picture(page, name):
    """HEARTS_PICTURES names a folder for the pictures of the teacher's guide."""
    if folder := os.environ.get("HEARTS_PICTURES"):
        page.screenshot(path=Path(folder, f"class-{name}.png"))


def sign_in(page, server, name):
    page.goto(server.address.replace("127.0.0.1", HOST))
    picture(page, "code")
    page.keyboard.type(server.codes()[name].upper() + "\n")
    page.get_by_role("heading", name=name).wait_for()
    assert not page.evaluate("isSecureContext")


def begin(page, link):
    page.get_by_role("link", name=re.compile(link)).first.click()
    page.wait_for_url(re.compile("lab/index"))
    wait_for_kernel(page)
    run_cell(page, find_cell(page, "lesson = start")).get_by_text("Tout est prêt").wait_for()


def answer(page, source, words):
    run_cell(page, find_cell(page, source.split("\n")[0] + "\n"), source).get_by_text(words).first.wait_for()


def sign(page, state):
    page.wait_for_timeout(500)
    page.locator(f"#hearts-saved[data-state={state}]").wait_for()


def sources(page):
    return page.evaluate(f"() => {NOTEBOOK}.content.widgets.map(cell => cell.model.sharedModel.source).join()")


def test_a_class_works_is_marked_and_loses_nothing(room, tmp_path):
    server, computer = room
    shared, other, teacher = computer(), computer(), computer()
    teacher.goto(server.link)

    sign_in(shared, server, ZOE)
    begin(shared, "Les cartes et leurs points")
    answer(shared, RIGHT, "Bravo")
    sign(shared, "saved")
    answer(shared, PENALTY, "Pas encore")
    verdict_shown = time.monotonic()
    teacher.locator("td.failed").wait_for()
    print(f"The attempt showed on the teacher's page after {time.monotonic() - verdict_shown:.1f} s.")
    shared.get_by_role("button", name="Lever la main").click()
    teacher.get_by_text("Mains levées\xa0: 1").wait_for()
    teacher.locator("td.failed a").click()
    teacher.get_by_text("return is_heart(card)").first.wait_for()
    picture(shared, "lesson")
    picture(teacher, "now")
    practice = run_cell(shared, find_cell(shared, "lesson.practise()")).locator(".hearts-practice")
    practice.get_by_role("button", name="Voir la réponse").click()
    shared.locator(".hearts-watch").last.wait_for()
    teacher.locator("td.practice").get_by_text("0 / 1").wait_for()
    picture(shared, "practice")
    assert not serious_violations(shared, ".hearts-practice")
    practice.get_by_role("button", name="Question suivante").click()
    practice.get_by_text("Question 2 sur 8").wait_for()
    assert not serious_violations(teacher, "body")
    teacher.locator("[name=lesson]").focus()
    for number in ("00", "01"):
        teacher.keyboard.press("ArrowDown")
        teacher.wait_for_url(re.compile(f"lesson={number}"))

    server.kill()
    backup = shutil.copytree(server.folder / "pupils", tmp_path / "backup")
    answer(shared, PENALTY + " or card == QUEEN_OF_SPADES", "Bravo")
    sign(shared, "offline")
    teacher.get_by_text("Le serveur ne répond pas").wait_for()
    server.start_again()
    teacher.goto(server.link)
    sign(shared, "saved")
    eventually(lambda: teacher.locator("td.passed").count() == 2)

    server.kill()  # A backup from before her last answer is put back.
    shutil.rmtree(server.folder / "pupils")
    shutil.move(backup, server.folder / "pupils")
    server.start_again()
    teacher.goto(server.link)
    eventually(
        lambda: any("or card ==" in path.read_text() for path in server.folder.glob("pupils/1/**/is_penalty.py"))
    )
    sign(shared, "saved")

    shared.get_by_role("button", name="Quitter").click()
    shared.locator("#code").wait_for()
    shared.locator("body[data-cleared]").wait_for(state="attached")
    stored = "async () => [(await indexedDB.databases()).map(one => one.name), Object.keys(localStorage)]"
    eventually(lambda: "hearts class" not in json.dumps(shared.evaluate(stored)))
    sign_in(shared, server, ADAM)
    begin(shared, "Les cartes et leurs points")
    assert "card.suit == HEARTS" not in sources(shared).split("%%exercise is_heart")[1][:200]

    sign_in(other, server, ZOE)
    picture(other, "home")
    begin(other, "Continuer")
    assert "or card == QUEEN_OF_SPADES" in sources(other)
    read = "async path => (await jupyterapp.serviceManager.contents.get(path, {content: true})).content"
    assert "card.suit == HEARTS" in other.evaluate(read, "my_hearts/points/is_heart.py")

    teacher.get_by_role("link", name="Travail").click()
    (tmp_path / "double.py").write_text(DOUBLE)
    teacher.get_by_label("Titre").first.fill("Interro 1")
    teacher.get_by_label("Vos fichiers").set_input_files(tmp_path / "double.py")
    teacher.get_by_role("button", name="Créer le sujet").click()
    teacher.get_by_label("Durée").fill("30")
    teacher.get_by_role("button", name="Ouvrir le sujet").click()
    third = computer()
    sign_in(third, server, LEA)
    for page, result in ((shared, "n + 1"), (other, "n + n"), (third, "1 + n")):
        begin(page, "Interro 1")
        answer(page, f"%%exercise double\ndef double(n):\n    return {result}", "sur l'exemple")
        sign(page, "saved")
    picture(teacher, "work")
    teacher.get_by_role("button", name="Fermer le sujet").click()
    teacher.get_by_role("link", name="Le noter").click()

    teacher.get_by_text("Cette modification la rend juste").wait_for()
    teacher.keyboard.type("0,5")
    teacher.keyboard.press("Tab")
    teacher.keyboard.type("Presque\xa0: il faut doubler.\n")
    teacher.get_by_text("✓ Enregistré").wait_for()
    teacher.evaluate("scrollTo(0, 0)")
    picture(teacher, "marking")
    assert not serious_violations(teacher, "body")
    teacher.get_by_role("link", name="Notes").click()
    assert teacher.locator("textarea").input_value() == "20\n10\n10"
    teacher.locator("[name=grade]").first.click()
    teacher.keyboard.type("19")
    teacher.keyboard.press("Tab")  # Leaving a box saves it.
    teacher.wait_for_function("() => document.querySelector('textarea').value.startsWith('19')")
    teacher.keyboard.type("11")
    teacher.get_by_role("button", name="Rendre aux élèves").click()
    teacher.get_by_text("✓ Rendu").wait_for()
    assert teacher.locator("textarea").input_value() == "19\n11\n10"
    picture(teacher, "marks")

    third.get_by_role("link", name="Toutes les leçons").click()
    third.get_by_role("link", name="Interro 1 10 / 20").click()
    third.get_by_text("il faut doubler").wait_for()
    for page in ("pupils", "slips"):
        teacher.goto(server.link + page)
        picture(teacher, page)

    server.kill()  # The bell: the teacher's laptop is closed before Adam leaves.
    shared.get_by_role("button", name="Quitter").click()
    eventually(lambda: shared.wait_for_timeout(100) or "lab/" not in shared.url)
    server.start_again()
    shared.goto(server.address.replace("127.0.0.1", HOST), wait_until="commit")
    shared.locator("#code").wait_for()
