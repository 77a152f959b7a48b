"""A second verifier of the chain, written from docs/audit.md. It imports nothing of the project.

Usage: python3 independent_checker.py WORKSPACE. Prints the checkpoint.
"""

import base64
import hashlib
import json
import sys
from pathlib import Path


def sha256(data):
    return hashlib.sha256(data).digest()


def root(leaves):
    if len(leaves) == 1:
        return leaves[0]
    split = 1 << (len(leaves) - 1).bit_length() - 1
    return sha256(b"\x01" + root(leaves[:split]) + root(leaves[split:]))


def check(workspace):
    *lines, rest = (workspace / "receipts/ledger.jsonl").read_bytes().split(b"\n")
    assert lines and not rest
    leaves, sets, commitments, replies = [], {}, {}, {}
    for seq, line in enumerate(lines):
        record = json.loads(line)
        assert json.dumps(record, sort_keys=True, separators=(",", ":")).encode() == line
        assert (record["seq"], record["prev"]) == (seq, (leaves or [bytes(32)])[-1].hex()), seq
        leaves.append(sha256(b"\x00" + line))
        if record["type"] == "dataset":
            sets[record["id"]] = record
        elif record["type"] == "commit":
            commitments[record["dataset"]] = record["key_commitment"]
        elif record["type"] == "reveal":
            fields = [sets[record["dataset"]][name] for name in ("id", "items_sha256", "key_sha256")]
            text = "\n".join(["prbench key commitment 1", record["opening"], *fields, ""])
            assert sha256(text.encode()).hex() == commitments[record["dataset"]], seq
        elif record["type"] == "answer":
            replies.setdefault(workspace / f"results/{record['run']:06d}/replies.jsonl", []).append(record["sha256"])
    for path, hashes in replies.items():
        assert not path.exists() or [sha256(row).hex() for row in path.read_bytes().split(b"\n")[:-1]] == hashes, path
    return f"{json.loads(lines[0])['origin']}\n{len(leaves)}\n{base64.b64encode(root(leaves)).decode()}"


if __name__ == "__main__":
    print(check(Path(sys.argv[1])))
