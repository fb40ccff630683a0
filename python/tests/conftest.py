"""`make test-python` sets OVERFLY to the command, and puts the package that it built on PYTHONPATH."""
import pytest

from support import SCRIPT, write_json


@pytest.fixture(autouse=True)
def empty_working_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def flight():
    return write_json("flight.json", SCRIPT)


def pytest_sessionfinish(session):
    if session.config.pluginmanager.get_plugin("terminalreporter").stats.get("skipped"):
        session.exitstatus = pytest.ExitCode.TESTS_FAILED
