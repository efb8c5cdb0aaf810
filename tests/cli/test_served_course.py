"""`hearts start` on a computer that already has a Jupyter, set up in every way that the course does not want."""

import json
import os
import re
import socket
import sys
import sysconfig
import time
from pathlib import Path
from urllib.error import HTTPError

import nbformat
import pytest
from browser import cell, command, restart_kernel, run_cell, wait_for_kernel, wait_for_turn
from installs import NOT_UTF8, environment, read, run, started
from playwright.sync_api import expect
from websocket import create_connection

from hearts.cli.reopening import WIDGET

pytestmark = pytest.mark.slow
HEARTS = (sys.executable, "-m", "hearts")


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    home = tmp_path_factory.mktemp("home")
    files = {
        "old/kernels/python3/kernel.json": json.dumps({"argv": ["no-such-python"], "display_name": "Old"}),
        "config/jupyter_server_config.py": "c.ServerApp.ip = 'localhost'\nc.ServerApp.token = ''",
        "config/jupyter_lab_config.py": "c.IdentityProvider.token = ''\nc.LabApp.default_url = '/lab'",
    }
    for name, text in files.items():
        (home / name).parent.mkdir(parents=True, exist_ok=True)
        (home / name).write_text(text, encoding="utf-8")
    folder = home / "Leçons d'été"
    run(*HEARTS, "init", folder, "--lang", "fr")
    path = os.pathsep.join(entry for entry in os.get_exec_path() if entry != sysconfig.get_path("scripts"))
    variables = environment(home, JUPYTER_PATH=str(home / "old"), PATH=path, HOME=str(home), **NOT_UTF8)
    with started(*HEARTS, "start", "--expose-app-in-browser", cwd=folder, env=variables) as course:
        course.folder = folder
        yield course


def test_the_address_leads_to_the_first_lesson_of_the_folder_it_was_run_in(course):
    assert course.path == f"/lab/tree/{min(course.folder.glob('*.ipynb')).name}"
    assert "Le cours est lancé" in course.output
    assert not (course.folder / "workspace").exists()


def test_it_wants_its_token_and_listens_on_this_computer_alone(course):
    assert course.origin.startswith("http://127.0.0.1:")
    assert course.get("/api/contents")["content"]
    with pytest.raises(HTTPError, match="403"):
        course.get("/api/contents", token=False)


def test_it_fetches_neither_news_nor_updates(course):
    assert course.get("/lab/api/news") == {"news": []}
    assert '"can_install": false' in course.get("/lab")
    settings = course.get("/lab/api/settings/@jupyterlab/apputils-extension:notification")["schema"]["properties"]
    assert (settings["fetchNews"]["default"], settings["checkForUpdates"]["default"]) == ("false", False)


def test_a_terminal_finds_the_hearts_command_and_the_learners_package(course):
    address = f"{course.origin}/terminals/websocket/{course.get('/api/terminals', data=b'{}')['name']}"
    terminal = create_connection(f"{address.replace('http', 'ws')}?token={course.token}", timeout=120)
    terminal.send(json.dumps(["stdin", "hearts --version; python -m my_hearts < /dev/null; exit\r"]))
    messages = [json.loads(terminal.recv())]
    while messages[-1][0] != "disconnect":
        messages.append(json.loads(terminal.recv()))
    terminal.close()
    screen = "".join(text for kind, text in messages if kind == "stdout")
    assert "hearts-kit, version" in screen and "1 ou 2" in screen


@pytest.mark.browser
def test_the_lesson_opens_in_french_on_this_python_and_nothing_leaves_the_computer(course, browser):
    page, requests = browser.new_page(), []
    page.set_default_timeout(120_000)
    page.on("request", lambda request: requests.append(request.url))
    page.goto(course.address)
    wait_for_kernel(page)
    assert page.get_by_role("menuitem", name="Fichier").is_visible()
    first = page.evaluate("jupyterapp.shell.currentWidget.content.widgets.findIndex(c => c.model.type === 'code')")
    cell = run_cell(page, first, "import shutil, sys; print(sys.prefix, shutil.which('hearts'))")
    prefix, command = sys.prefix, Path(sysconfig.get_path("scripts"), "hearts")
    assert cell.locator(".jp-OutputArea-output").inner_text().startswith(f"{prefix} {command}")
    assert "encryption" not in course.printed() and "yarn" not in course.printed()
    assert not page.locator(".Toastify__toast").count()
    assert [url for url in requests if not url.startswith((course.origin, "data:", "blob:"))] == []
    page.close()


def test_the_browser_is_sent_to_the_lesson_on_the_port_asked_for(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    seen, browser = tmp_path / "seen", tmp_path / "browser.py"
    browser.write_text(f"import sys; open({str(seen)!r}, 'w').write(sys.argv[1])", encoding="utf-8")
    options = ["--port", str(port), f'--browser="{Path(sys.executable).as_posix()}" "{browser.as_posix()}" %s']
    with started(*HEARTS, "start", cwd=tmp_path, env=environment(tmp_path), options=options) as course:
        deadline = time.monotonic() + 120
        while not (seen.exists() and read(seen)) and time.monotonic() < deadline:
            time.sleep(0.1)
        [redirection] = tmp_path.glob("runtime/*-open.html")
        assert read(seen).endswith(redirection.name) and course.address in read(redirection)
        assert course.origin.endswith(f":{port}")
    assert (tmp_path / "workspace/my_hearts").is_dir()


def test_a_lesson_saved_on_another_day_has_a_sentence_for_each_dead_widget(course):
    widget = nbformat.v4.new_output("display_data", {WIDGET: {"model_id": "gone"}, "text/plain": "Table()"})
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell("lesson.play()", outputs=[widget])])
    path = Path(re.search(r"travail\s?: (.*)", course.output)[1].strip(), "hier.ipynb")
    nbformat.write(notebook, path)

    def served():
        return course.get("/api/contents/hier.ipynb")["content"]["cells"][0]["outputs"][0]["data"]

    assert list(served()) == ["text/plain"] and "relance la première cellule" in served()["text/plain"]
    assert WIDGET in path.read_text(encoding="utf-8")
    course.get("/api/sessions", data=json.dumps({"path": "hier.ipynb", "type": "notebook"}).encode())
    assert WIDGET not in served()  # A new kernel does not bring it back.


@pytest.mark.browser
def test_a_reload_shows_a_sentence_for_each_table_and_its_cell_brings_it_back(course, browser):
    source = "import hearts.table\nhearts.table.play(save=False)"
    cells = [nbformat.v4.new_code_cell(source), nbformat.v4.new_code_cell(source)]
    notebook = nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": {"name": "python3", "display_name": ""}})
    path = Path(re.search(r"travail\s?: (.*)", course.output)[1].strip(), "reload.ipynb")
    nbformat.write(notebook, path)
    page = browser.new_page(viewport={"width": 1366, "height": 1400})
    page.set_default_timeout(120_000)
    page.goto(re.sub(r"/lab[^?]*", "/lab/workspaces/reload/tree/reload.ipynb", course.address))
    wait_for_kernel(page)
    wait_for_turn(run_cell(page, 1))
    restart_kernel(page)
    wait_for_turn(run_cell(page, 0))
    command(page, "docmanager:save")
    assert read(path).count(WIDGET) == 2
    page.reload()
    wait_for_kernel(page)
    for number in (0, 1):  # The first is alive, and the second died with the earlier kernel.
        expect(cell(page, number)).to_contain_text("relance la première cellule")
    assert wait_for_turn(run_cell(page, 0)) == "pass"
    page.close()


@pytest.mark.browser
def test_two_presses_of_shift_enter_put_the_whole_first_table_on_the_screen(course, browser):
    page = browser.new_page(viewport={"width": 1366, "height": 768})
    page.set_default_timeout(120_000)
    page.goto(course.address)
    wait_for_kernel(page)
    page.locator(".jp-CodeCell .cm-content").first.click()
    page.keyboard.press("Shift+Enter")
    page.wait_for_selector(".hearts-panel")
    page.keyboard.press("Shift+Enter")
    wait_for_turn(page)
    expect(page.locator(".hearts-table")).to_be_in_viewport(ratio=0.99, timeout=30_000)
    page.close()
