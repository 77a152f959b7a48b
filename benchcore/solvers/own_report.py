"""What a program or a Python function says of its own work on an item: its tokens, and whether it was cut off."""

from __future__ import annotations

from dataclasses import asdict, dataclass
from pathlib import Path

from benchcore.base import codec, jsontext
from benchcore.base.errors import BenchError
from benchcore.base.tokens import Tokens
from benchcore.schema import Reply

# It names the file to which a program may write its report. Neither output is used, so no answer can pass for one.
REPORT_VARIABLE = "PRBENCH_REPORT"
MAX_REPORT_BYTES = 10_000
# Small enough that the total of the largest run is still a number that the ledger can hold.
MAX_TOKENS = 1_000_000_000


@dataclass(frozen=True)
class OwnReport(Tokens):
    cut_off: bool = False

    def reply(self, response: str) -> Reply:
        return Reply(response, "length" if self.cut_off else "stop").billed(Tokens.of(self))


def checked(fields: object, place: str) -> OwnReport:
    report = codec.decode(OwnReport, fields, place)
    for name, count in asdict(Tokens.of(report)).items():
        if not 0 <= count <= MAX_TOKENS:
            raise BenchError(f"{place}: {name}", f"{count} is out of range", f"Use 0 to {MAX_TOKENS:,}.")
    if report.reasoning_tokens > report.output_tokens:
        raise BenchError(place, "reasoning_tokens exceed output_tokens", "Count them in output_tokens too.")
    if report.cache_read_tokens + report.cache_write_tokens > report.input_tokens:
        raise BenchError(place, "the cache's tokens exceed input_tokens", "Count them in input_tokens too.")
    return report


def read(path: Path) -> OwnReport:
    """A program need not write one."""
    if not path.is_file():
        return OwnReport()
    with path.open("rb") as file:
        data = file.read(MAX_REPORT_BYTES + 1)
    if len(data) > MAX_REPORT_BYTES:
        raise BenchError(REPORT_VARIABLE, f"the file has over {MAX_REPORT_BYTES:,} bytes", "Write one JSON object.")
    return checked(jsontext.parse(data.decode("utf-8-sig", "replace"), REPORT_VARIABLE), REPORT_VARIABLE)
