import os

import pytest
from browser import browser, lab, lab_server  # noqa: F401 (fixtures)
from hypothesis import settings
from no_skips import pytest_make_collect_report, pytest_runtest_makereport  # noqa: F401 (hooks)

from hearts.course import catalogue
from hearts.locales import speaking

os.environ["HEARTS_LANG"] = "en"  # For the commands and kernels that tests start.
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def english():
    with speaking("en"):
        yield


@pytest.fixture(autouse=True)
def only_our_exercises():
    """A teacher's exercise that one test adds must not be there for the next."""
    yield
    catalogue.entries.cache_clear()
