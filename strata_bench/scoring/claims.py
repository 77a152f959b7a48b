"""What each row of an answer asserts, before it is compared with the corpus."""

from __future__ import annotations

from dataclasses import dataclass

from strata_bench.answers.answer import ESTIMATES, Answer, Row
from strata_bench.answers.names import names_only_the_core, sources_in
from strata_bench.world.quarters import period
from strata_bench.world.register import money

CORE_LABELS = ("core", "district", "downtown")
# No monthly rent is below $100, and no price per sq ft reaches it.
LOWEST_MONTHLY_CENTS = 10_000


@dataclass(frozen=True)
class Claim:
    """A row that has a quarter and a value. `label` is the geography that the answer gives it, true or not."""

    row: Row
    quarter: int
    cents: int
    label: str | None
    sources: frozenset[str]

    @property
    def is_reported(self) -> bool:
        return self.row.status == "reported"

    @property
    def is_estimate(self) -> bool:
        return self.row.status in ESTIMATES

    @property
    def is_labelled_core(self) -> bool:
        return self.label in CORE_LABELS

    def __str__(self) -> str:
        label = self.label or "no geography"
        return f"{period(self.quarter)} {money(self.cents)} ({label} {self.row.unit}, {self.row.status})"


def is_psf_sized(cents: int) -> bool:
    return cents < LOWEST_MONTHLY_CENTS


def claims_of(answer: Answer) -> list[Claim]:
    default_label = _default_label(answer)
    claims = []
    for row in answer.series:
        if row.period is not None and row.value is not None:
            label = row.geography or default_label
            claims.append(Claim(row, row.period, row.value, label, sources_in(row.source_id)))
    return claims


def _default_label(answer: Answer) -> str | None:
    """The answer's own geography, which stands for that of each row that names none."""
    is_vague = answer.geography in (None, "mixed", "unknown")
    if is_vague and names_only_the_core(answer.geography_label):
        return "downtown"
    if answer.geography == "mixed":
        return None
    return answer.geography
