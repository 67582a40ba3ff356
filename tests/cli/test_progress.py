import sys

import pytest

from pomander.cli import progress


def test_quick_work_shows_nothing(capsys):
    with progress.Progress() as show:
        show("Reading pictures", 1, 2)
    assert capsys.readouterr() == ("", "")


@pytest.mark.parametrize(("terminal", "shown"), [(True, "3/8"), (False, "3 of 8")])
def test_long_work_shows_on_stderr(capsys, monkeypatch, terminal, shown):
    monkeypatch.setattr(progress, "QUIET_SECONDS", 0)
    monkeypatch.setattr(progress, "SECONDS_BETWEEN_LINES", 0)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: terminal)
    with progress.Progress() as show:
        show("Reading pictures", 3, 8)
        show.say("a message")
    out, err = capsys.readouterr()
    assert out == ""
    assert all(part in err for part in ("Reading pictures", shown, "a message\n"))
