"""Firefox, through Selenium, since Playwright does not drive the Firefox that people install.

    def test_something(lab, firefox):
        firefox.open(f"{lab.url}lab/tree/{lab.write('a.ipynb', 'import hearts.table', 'hearts.table.play(pause=0)')}"
                     f"?token={lab.token}")
        firefox.run_cell(0), firefox.run_cell(1)
        firefox.play_round()

Outside pytest: `with start_firefox(downloads) as firefox: ...`
"""

import shutil
from contextlib import contextmanager

import pytest
from browser import NOTEBOOK

PATIENCE = 300  # Seconds. Python starts slowly in a browser, on a loaded machine.
CARD = ".hearts-table .ht-hand button:not([aria-disabled=true])"


class Visitor:
    """A notebook's page. `driver` is Selenium's, of any browser. Places are CSS selectors."""

    def __init__(self, driver):
        self.driver = driver
        driver.command_executor.client_config.timeout = PATIENCE + 10
        driver.set_script_timeout(PATIENCE)
        driver.set_window_size(1366, 900)

    def until(self, condition):
        from selenium.common import exceptions
        from selenium.webdriver.support.wait import WebDriverWait

        passing = [exceptions.StaleElementReferenceException, exceptions.ElementClickInterceptedException]
        passing.append(exceptions.ElementNotInteractableException)
        try:
            return WebDriverWait(self.driver, PATIENCE, 0.3, passing).until(lambda _driver: condition())
        except exceptions.TimeoutException as error:
            shown = [element.text for element in self.find_all("[role=status], [role=alert], .jp-Dialog")]
            raise AssertionError(f"Waited in vain. The page says: {shown}") from error

    def script(self, body, *given):
        """Run the body of an async JavaScript function, whose arguments are in `given`."""
        return self.driver.execute_script(f"return (async (...given) => {{ {body} }})(...arguments)", *given)

    def open(self, url):
        self.driver.get(url)
        self.wait_for_kernel()

    def reload(self):
        self.driver.refresh()
        self.wait_for_kernel()

    def wait_for_kernel(self):
        kernel = f"{NOTEBOOK}?.sessionContext?.session?.kernel"
        self.until(lambda: self.script(f"return {kernel}?.connectionStatus === 'connected'"))
        self.script(f"await {kernel}.requestKernelInfo()")

    def run_cell(self, which, source=None):
        """Run the cell that has this index, or holds this text, after replacing its text if `source` is given."""
        self.script(
            f"""const [which, source] = given, notebook = {NOTEBOOK}.content;
            const holds = cell => cell.model.type === 'code' && cell.model.sharedModel.source.includes(which);
            notebook.activeCellIndex = typeof which === 'number' ? which : notebook.widgets.findIndex(holds);
            notebook.deselectAll();
            if (source !== null) notebook.activeCell.model.sharedModel.setSource(source);
            await notebook.scrollToCell(notebook.activeCell);
            await window.jupyterapp.commands.execute('notebook:run-cell');""",
            which,
            source,
        )

    def find_all(self, place, text=""):
        found = self.driver.find_elements("css selector", place)
        return [each for each in found if not text or text in each.get_attribute("textContent")]

    def find(self, place, text=""):
        """Wait for an element that holds this text."""
        return self.until(lambda: self.find_all(place, text))[0]

    def click(self, place, text="", number=0):
        def clicked():
            for element in self.find_all(place, text)[number : number + 1]:
                self.script("given[0].scrollIntoView({block: 'center'})", element)
                element.click()
                return True

        self.until(clicked)

    def wait_for_turn(self):
        return self.until(lambda: self.find(".hearts-table[data-waiting]").get_attribute("data-waiting"))

    def play_round(self):
        """Click through a round at the page's only table, in English. Returns how many cards were played."""
        played = 0
        while (phase := self.wait_for_turn()) in ("pass", "play"):
            for number in range(3 if phase == "pass" else 1):
                self.click(CARD, number=number)
            if phase == "pass":
                self.click(".hearts-table button", "Pass")
            played += phase == "play"
        assert phase in ("round_over", "game_over"), self.find(".hearts-table").text
        return played


@contextmanager
def start_firefox(downloads, **preferences):
    """A fresh profile that reaches this machine alone, and saves its downloads in that folder."""
    from selenium import webdriver

    program, geckodriver = shutil.which("firefox-esr") or shutil.which("firefox"), shutil.which("geckodriver")
    if not (program and geckodriver):
        pytest.skip("no Firefox, or no geckodriver: put both on PATH")
    options = webdriver.FirefoxOptions()
    options.binary_location = program
    options.add_argument("-headless")
    options.ignore_local_proxy_environment_variables()
    settings = {"browser.download.folderList": 2, "browser.download.dir": str(downloads)}
    settings |= {"browser.download.alwaysOpenPanel": False, "network.proxy.type": 0, "network.dns.disabled": True}
    for name, value in (settings | preferences).items():
        options.set_preference(name, value)
    with webdriver.Firefox(options, webdriver.FirefoxService(geckodriver)) as driver:
        yield Visitor(driver)


@pytest.fixture
def firefox(tmp_path):
    with start_firefox(tmp_path) as visitor:
        yield visitor
