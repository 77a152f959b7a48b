import json
import shutil
import subprocess

import pytest
from helpers import REPOSITORY, SALT, outside_data, process

from benchcore.receipts.checkpoint import merkle_root
from benchcore.receipts.ledger import leaf_hash


def test_the_root_matches_the_vectors_of_rfc_6962():
    vectors = json.loads(outside_data("rfc6962.json").read_text())
    leaves = [leaf_hash(bytes.fromhex(leaf)) for leaf in vectors["leaves"]]
    assert [merkle_root(leaves[:size]).hex() for size in range(len(leaves) + 1)] == vectors["roots_by_size"]


def test_a_checker_written_from_the_docs_agrees(season):
    def independent():
        return process("-I", REPOSITORY / "tests/independent_checker.py", season.root)

    season.ok("reveal --salt", SALT)
    assert independent().out.split() == season.ok("checkpoint").out.split()
    season.replies_file(4).write_bytes(b"{}\n")
    assert independent().status == 1


def test_a_later_ledger_extends_a_checkpoint_however_it_was_saved(season, workspace, tmp_path):
    (tmp_path / "old").write_bytes(season.ok("checkpoint").out.replace("\n", "\r\n").encode("utf-16"))
    season.ok("run --solver blind --split public")
    assert season.json("verify --checkpoint", tmp_path / "old")["outside_checkpoint"]
    assert "is of the ledger" in workspace.refused("verify --checkpoint", tmp_path / "old", status=1)
    assert "three lines" in season.refused("verify --checkpoint", season / "data/public/meta.json")


@pytest.mark.skipif(not shutil.which("ssh-keygen"), reason="no ssh-keygen here")
def test_a_signature_counts_only_from_a_listed_key_and_for_its_own_checkpoint(season, tmp_path):
    for name in ("operator", "stranger"):
        subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", tmp_path / name], check=True)
    (tmp_path / "signers").write_text("operator " + (tmp_path / "operator.pub").read_text())
    check = ("verify --checkpoint", tmp_path / "cp", "--signers", tmp_path / "signers")
    season.ok("checkpoint -o", tmp_path / "cp", "--sign", tmp_path / "stranger")
    season.refused(*check, status=1)
    season.ok("checkpoint -o", tmp_path / "cp", "--sign", tmp_path / "operator")
    assert "signed by operator" in season.ok(*check).out
    season.ok("run --solver blind --split public")
    season.ok("checkpoint -o", tmp_path / "cp")
    season.refused(*check, status=1)
