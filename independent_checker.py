"""A second opinion on a workspace, written from the formats in docs/audit.md. It imports nothing of the toolkit.

    python3 -I independent_checker.py [WORKSPACE [CHECKPOINT]]

It checks the ledger's chain, the commitments, the hash of every file that the ledger names and, if you give one, an
earlier checkpoint. Then it prints today's checkpoint. It grades no reply: that is what `verify` adds.
"""

from __future__ import annotations

import base64
import hashlib
import json
import sys
from pathlib import Path
from typing import Any

Record = dict[str, Any]
LEDGER = "receipts/ledger.jsonl"


def require(holds: object, place: object, cause: str) -> None:
    if not holds:
        sys.exit(f"FAIL: {place}: {cause}")


def sha256(data: bytes) -> bytes:
    return hashlib.sha256(data).digest()


def read_ledger(workspace: Path) -> tuple[list[Record], list[bytes]]:
    """Its records, and their leaves."""
    *lines, rest = (workspace / LEDGER).read_bytes().split(b"\n")
    require(lines and not rest, LEDGER, "is empty, or ends in half a line")
    records = []
    leaves: list[bytes] = []
    for seq, line in enumerate(lines):
        place = f"{LEDGER}:{seq + 1}"
        record = json.loads(line)
        require(json.dumps(record, sort_keys=True, separators=(",", ":")).encode() == line, place, "is not canonical")
        previous = leaves[-1] if leaves else bytes(32)
        require((record["seq"], record["prev"]) == (seq, previous.hex()), place, "does not follow the line before it")
        records.append(record)
        leaves.append(sha256(b"\x00" + line))
    return records, leaves


def merkle_root(leaves: list[bytes]) -> bytes:
    if len(leaves) == 1:
        return leaves[0]
    split = 1 << ((len(leaves) - 1).bit_length() - 1)
    return sha256(b"\x01" + merkle_root(leaves[:split]) + merkle_root(leaves[split:]))


def checkpoint(origin: str, leaves: list[bytes]) -> list[str]:
    return [origin, str(len(leaves)), base64.b64encode(merkle_root(leaves)).decode()]


def having(records: list[Record], kind: str, **fields: object) -> list[Record]:
    return [each for each in records if each["type"] == kind and fields.items() <= each.items()]


def check_commitment(records: list[Record], dataset: Record) -> None:
    name = dataset["id"]
    commits = having(records, "commit", dataset=name)
    require(len(commits) <= 1, name, "was committed twice")
    for later in having(records, "run_start", dataset=name) + having(records, "reveal", dataset=name):
        require(commits and commits[0]["seq"] < later["seq"], name, "was used before its commitment")
    for reveal in having(records, "reveal", dataset=name):
        lines = [
            "prbench key commitment 1",
            reveal["opening"],
            name,
            dataset["items_sha256"],
            dataset["key_sha256"],
            "",
        ]
        opens = sha256("\n".join(lines).encode()).hex() == commits[0]["key_commitment"]
        require(opens, name, "its reveal does not open its commitment")


def is_here(path: Path, may_be_absent: bool) -> bool:
    if not path.is_file():
        require(may_be_absent, path, "is missing")
        print(f"not checked, as it is secret and not here: {path}", file=sys.stderr)
    return path.is_file()


def check_file(path: Path, expected: str, may_be_absent: bool = False) -> None:
    if is_here(path, may_be_absent):
        require(sha256(path.read_bytes()).hex() == expected, path, "is not the file that the ledger records")


def check_dataset(workspace: Path, records: list[Record], dataset: Record) -> None:
    reveals = having(records, "reveal", dataset=dataset["id"])
    is_secret = dataset["holdout"] and not reveals
    folder = workspace / "data" / dataset["split"]
    if reveals:
        folder = workspace / "data/revealed" / dataset["id"]
    elif having(records, "retire", dataset=dataset["id"]):
        folder = workspace / "data/retired" / dataset["id"]

    check_file(folder / "meta.json", dataset["meta_sha256"], is_secret)
    others = json.loads((folder / "meta.json").read_bytes())["files"] if (folder / "meta.json").is_file() else {}
    for name, expected in {
        **others,
        "items.jsonl": dataset["items_sha256"],
        "key.jsonl": dataset["key_sha256"],
    }.items():
        check_file(folder / name, expected, is_secret)
    if dataset["secret_sha256"]:
        check_file(folder / "secret", dataset["secret_sha256"], is_secret or not reveals[0]["with_secret"])
    for start in having(records, "run_start", dataset=dataset["id"]):
        check_run(workspace / f"results/{start['seq']:06d}", records, start["seq"], is_secret)


def check_run(folder: Path, records: list[Record], run: int, is_secret: bool) -> None:
    replies = folder / "replies.jsonl"
    receipts = [answer["sha256"] for answer in having(records, "answer", run=run)]
    if receipts and is_here(replies, is_secret):
        *rows, rest = replies.read_bytes().split(b"\n")
        require(not rest and [sha256(row).hex() for row in rows] == receipts, replies, "differs from its receipts")
    for scored in having(records, "run_end", run=run) + having(records, "rescore", run=run):
        if scored["grades_sha256"]:
            check_file(folder / f"grades-v{scored['scorer']}.jsonl", scored["grades_sha256"])


def main(workspace: str = ".", earlier_checkpoint: str = "") -> None:
    records, leaves = read_ledger(Path(workspace))
    for dataset in having(records, "dataset"):
        if dataset["holdout"]:
            check_commitment(records, dataset)
        check_dataset(Path(workspace), records, dataset)
    origin = records[0]["origin"]
    if earlier_checkpoint:
        lines = Path(earlier_checkpoint).read_text("utf-8-sig").split()
        size = max(1, int(lines[1]))
        require(lines[:3] == checkpoint(origin, leaves[:size]), earlier_checkpoint, "the ledger does not extend it")
    print("PASS. This is the ledger's checkpoint:", file=sys.stderr)
    print("\n".join(checkpoint(origin, leaves)))


if __name__ == "__main__":
    try:
        main(*sys.argv[1:3])
    except (OSError, ValueError, LookupError, TypeError) as error:
        sys.exit(f"FAIL: a file is missing, or is not in the documented format: {error!r}")
