"""The value of the daily job's secret: what it holds, how large it may be, and where it may go."""

import base64
import io
import os
import subprocess
import sys
import tarfile

import pytest
from helpers import REPOSITORY

from prbench.commands import pack_keys


def unpacked(secret):
    with tarfile.open(fileobj=io.BytesIO(base64.b64decode(secret)), mode="r:gz") as archive:
        return {entry.name: archive.extractfile(entry).read() for entry in archive}


def test_the_secret_holds_the_sealed_keys_and_nothing_else(workspace):
    said = workspace.ok("pack-keys")
    names = ["data/holdout/key.jsonl", "data/holdout_hard/key.jsonl"]
    assert unpacked(said.out) == {name: (workspace / name).read_bytes() for name in names}
    assert f"{len(said.out.strip()):,} bytes" in said.err and "warning" not in said.err
    assert list(unpacked(workspace.json("pack-keys --split holdout")["secret"])) == names[:1]


def test_a_secret_near_the_limit_gets_a_warning_and_one_beyond_it_is_refused(workspace, monkeypatch):
    monkeypatch.setattr(pack_keys, "WARN_FROM_BYTES", 100)
    assert "near the limit" in workspace.ok("pack-keys").err
    workspace.ok("generate --split holdout_frontier --holdout-n 1")
    workspace.commit()
    monkeypatch.setattr(pack_keys, "MOST_BYTES", workspace.json("pack-keys")["bytes"] - 100)
    refused = workspace.run("pack-keys")
    assert (refused.status, refused.out) == (2, "") and "--split" in refused.err
    workspace.ok("pack-keys --split holdout")


def test_only_the_right_key_of_a_sealed_holdout_is_packed(workspace):
    assert "is public" in workspace.refused("pack-keys --split public")
    (workspace / "data/holdout/key.jsonl").write_text("{}\n")
    assert "not the file that the ledger records" in workspace.refused("pack-keys", status=1)


def test_there_is_nothing_to_pack_before_commit(empty):
    assert "no sealed holdout" in empty.refused("pack-keys")
    empty.ok("generate --split holdout --holdout-n 1")
    assert "commit" in empty.refused("pack-keys")


@pytest.mark.skipif(os.name != "posix", reason="it needs a pseudo-terminal")
@pytest.mark.parametrize("output_format", ["text", "json"])
def test_the_keys_never_reach_a_terminal(workspace, output_format):
    screen, terminal = os.openpty()
    words = [sys.executable, "-m", "prbench", "pack-keys", "--root", workspace.root, "--format", output_format]
    done = subprocess.run(words, cwd=REPOSITORY, stdout=terminal, stderr=terminal, timeout=100)
    shown = os.read(screen, 100_000).decode()
    os.close(screen)
    os.close(terminal)
    assert done.returncode == 2 and "| pbcopy" in shown and len(shown.splitlines()) == 1
