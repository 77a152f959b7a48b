import shutil
import subprocess

import pytest

from benchcore.receipts.checkpoint import merkle_root
from benchcore.receipts.ledger import leaf_hash

# Known answers for the Merkle tree of RFC 6962, from github.com/transparency-dev/merkle at 417fb0c, turned to hex.
# Copyright Google LLC; Apache-2.0. ROOTS[n] is the root of the first n leaves.
LEAVES = ["", "00", "10", "2021", "3031", "40414243", "5051525354555657", "606162636465666768696a6b6c6d6e6f"]
ROOTS = [
    "e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855",
    "6e340b9cffb37a989ca544e6bb780a2c78901d3fb33738768511a30617afa01d",
    "fac54203e7cc696cf0dfcb42c92a1d9dbaf70ad9e621f4bd8d98662f00e3c125",
    "aeb6bcfe274b70a14fb067a5e5578264db0fa9b51af5e0ba159158f329e06e77",
    "d37ee418976dd95753c1c73862b9398fa2a2cf9b4ff0fdfe8b30cd95209614b7",
    "4e3bbb1f7b478dcfe71fb631631519a3bca12c9aefca1612bfce4c13a86264d4",
    "76e67dadbcdf1e10e1b74ddc608abd2f98dfb16fbce75277b5232a127f2087ef",
    "ddb89be403809e325750d3d263cd78929c2942b7942a34b77e122c9594a74c8c",
    "5dc9da79a70659a9ad559cb701ded9a2ab9d823aad2f4960cfe370eff4604328",
]


def test_the_root_matches_the_vectors_of_rfc_6962():
    leaves = [leaf_hash(bytes.fromhex(leaf)) for leaf in LEAVES]
    assert [merkle_root(leaves[:size]).hex() for size in range(len(leaves) + 1)] == ROOTS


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
    assert "input too" in season.refused("checkpoint -o", tmp_path / "operator", "--sign", tmp_path / "operator")
    season.ok("checkpoint -o", tmp_path / "cp", "--sign", tmp_path / "stranger")
    season.refused(*check, status=1)
    season.ok("checkpoint -o", tmp_path / "cp", "--sign", tmp_path / "operator")
    assert "signed by operator" in season.ok(*check).out
    (tmp_path / "signers").write_text('"Jane Doe" ' + (tmp_path / "operator.pub").read_text())
    assert "signed by Jane Doe" in season.ok(*check).out
    season.ok("run --solver blind --split public")
    season.ok("checkpoint -o", tmp_path / "cp")
    season.refused(*check, status=1)
