"""Colour and progress on a terminal only; a closed pipe and a narrow locale do no harm."""

import contextlib
import os
import subprocess
import sys

import pytest
from fake_api import Say
from helpers import REPOSITORY, process

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")


def on_a_terminal(workspace, line, **variables):
    ours, theirs = os.openpty()
    environment = {**os.environ, "TERM": "xterm", "NO_COLOR": "", **variables}
    words = [sys.executable, "-m", "prbench", *line.split(), "--root", workspace.root]
    with subprocess.Popen(words, cwd=REPOSITORY, env=environment, stdout=theirs, stderr=theirs):
        os.close(theirs)
        shown = b""
        with contextlib.suppress(OSError):
            while chunk := os.read(ours, 4096):
                shown += chunk
    os.close(ours)
    return shown.decode()


def test_colour_and_progress_need_a_terminal_and_heed_no_color(workspace, api):
    shown = on_a_terminal(workspace, "run --solver local:m --split public --concurrency 1")
    assert "5/10 done, 0 errors" in shown and " left" in shown
    assert "\x1b[32m[verify] PASS" in on_a_terminal(workspace, "verify")
    assert "\x1b" not in on_a_terminal(workspace, "verify", NO_COLOR="1") + workspace.ok("verify").text
    assert "done," not in workspace.ok("run --solver local:n --split public").text


@pytest.mark.parametrize("line", ["--help", "export --split public", "run --help"])
def test_a_closed_pipe_is_no_error(workspace, line):
    reader, writer = os.pipe()
    os.close(reader)
    words = [sys.executable, "-m", "prbench", *line.split(), "--root", workspace.root]
    done = subprocess.run(
        words, cwd=REPOSITORY, env={**os.environ, "PYTHONUNBUFFERED": ""}, stdout=writer, stderr=subprocess.PIPE
    )
    os.close(writer)
    assert (done.returncode, done.stderr) == (0, b"")


def test_a_reply_cannot_break_or_steer_an_ascii_console(workspace, api):
    api.respond = lambda request: Say("≤ 答 \ud83d \x1b[2J")
    workspace.ok("run --solver local:m --split public --limit 1")
    shown = process("-m", "prbench", "show", "public-0001", cwd=workspace.root, PYTHONIOENCODING="ascii")
    assert shown.status == 0 and r"\u2264 \u7b54 \ud83d \x1b[2J" in shown.out
