"""The installed kit's table in Firefox."""

import pytest
from firefox import firefox  # noqa: F401 (a fixture)

pytestmark = [pytest.mark.slow, pytest.mark.browser]


def test_a_round_is_played(lab, firefox):  # noqa: F811
    name = lab.write("a.ipynb", "import hearts.table", "hearts.table.play(pause=0, seed=1)")
    firefox.open(f"{lab.url}lab/tree/{name}?token={lab.token}")
    firefox.run_cell(0)
    firefox.run_cell(1)
    assert firefox.play_round() == 13
