"""Drive the command lines as a user does."""

import contextlib
import glob
import importlib
import io
import json
import os
import shlex
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import pytest

REPOSITORY = Path(__file__).resolve().parent.parent
SHARED = REPOSITORY.parent / "shared"
CASES = REPOSITORY / "tests/cases"
SALT = "walrus pickles the ninth harmonica"


@dataclass
class Result:
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)

    @property
    def text(self):
        return self.out + self.err


def call(*words, program="prbench"):
    out, err = io.StringIO(), io.StringIO()
    with contextlib.redirect_stdout(out), contextlib.redirect_stderr(err):
        try:
            status = importlib.import_module(f"{program}.cli").main([str(word) for word in words])
        except SystemExit as stop:
            status = stop.code
    return Result(status, out.getvalue(), err.getvalue())


def process(*words, cwd=REPOSITORY, python=sys.executable, **variables):
    environment = {**os.environ, "PYTHONPATH": str(REPOSITORY), **variables}
    done = subprocess.run([python, *map(str, words)], cwd=cwd, env=environment, capture_output=True, timeout=100)
    return Result(done.returncode, done.stdout.decode(errors="replace"), done.stderr.decode(errors="replace"))


def other_python(version):
    found = glob.glob(os.path.expanduser(f"~/.pyenv/versions/{version}.*/bin/python")) or [
        shutil.which(f"python{version}")
    ]
    if not found[0] or process("-c", "", python=found[0]).status:
        pytest.skip(f"no Python {version} here")
    return found[0]


def outside_data(name):
    """Other people's files are kept out of the repository."""
    path = SHARED / "data" / name
    if not path.is_file():
        pytest.skip(f"{name} is not here")
    return path


def rows(path):
    return [json.loads(line) for line in path.read_bytes().splitlines()]


def write_rows(path, values):
    path.write_bytes(b"".join(json.dumps(value).encode() + b"\n" for value in values))
    return path


def snapshot(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


class Workspace:
    def __init__(self, root):
        self.root = root
        root.mkdir(parents=True, exist_ok=True)

    def __truediv__(self, name):
        return self.root / name

    def run(self, line, *more, program="prbench"):
        return call(*shlex.split(line), *more, "--root", self.root, program=program)

    def ok(self, line, *more, program="prbench"):
        result = self.run(line, *more, program=program)
        assert result.status == 0, result.text
        return result

    def json(self, line, *more, program="prbench"):
        return self.ok(line, *more, "--format", "json", program=program).json

    def refused(self, line, *more, status=2, program="prbench"):
        result = self.run(line, *more, program=program)
        assert result.status == status, result.text
        return result.text

    def commit(self):
        return self.ok("commit --salt", SALT)

    def configure(self, **settings):
        settings.setdefault("network", {"backoff_seconds": 0.001, "attempts": 2})
        (self / "bench.config.json").write_text(json.dumps(settings))

    def copy(self, target):
        shutil.copytree(self.root, target)
        return Workspace(target)

    def receipts(self, kind=None):
        return [row for row in rows(self / "receipts/ledger.jsonl") if kind in (None, row["type"])]

    def replies_file(self, run):
        return self / f"results/{run:06d}/replies.jsonl"

    def rechain(self, receipts):
        """Rewrite the ledger with a valid chain, as someone who holds the files can."""
        from benchcore.receipts.ledger import leaf_hash

        previous, lines = bytes(32), []
        for seq, receipt in enumerate(receipts):
            line = json.dumps({**receipt, "seq": seq, "prev": previous.hex()}, sort_keys=True, separators=(",", ":"))
            previous = leaf_hash(line.encode())
            lines.append(line + "\n")
        (self / "receipts/ledger.jsonl").write_bytes("".join(lines).encode())
