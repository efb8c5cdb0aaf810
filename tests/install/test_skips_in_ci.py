import sys

import pytest
from installs import ROOT, environment, run

FILES = {
    "test_module.py": "import pytest\npytest.importorskip('absent')",
    "test_inside.py": "import pytest\ndef test_a(): pytest.skip('no Chromium')\n@pytest.mark.skip\ndef test_b(): pass",
}


@pytest.mark.parametrize(("ci", "code", "summary"), [("", 0, "3 skipped"), ("true", 1, "1 failed, 2 errors")])
def test_a_skip_fails_in_ci_and_is_named_elsewhere(tmp_path, ci, code, summary):
    for name, text in FILES.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    variables = environment(tmp_path, CI=ci, PYTHONPATH=str(ROOT / "tests"), PYTEST_DISABLE_PLUGIN_AUTOLOAD="1")
    command = [sys.executable, "-m", "pytest", "-p", "no_skips", "-ra", "--continue-on-collection-errors"]
    output = run(*command, expect=code, cwd=tmp_path, env=variables)
    assert summary in output and "no Chromium" in output
