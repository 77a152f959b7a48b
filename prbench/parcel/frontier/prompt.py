"""The text of a frontier packet: the subject, the extracts, then the assignment.

Its wording belongs to the released tier and never changes.
"""

from __future__ import annotations

from prbench.parcel.frontier.case import Case
from prbench.parcel.frontier.extracts import extracts
from prbench.parcel.frontier.recipes import Recipe
from prbench.parcel.frontier.traps import TRAPS
from prbench.parcel.standard.prompt import answer_format

ASSIGNMENT = """\
ASSIGNMENT
Estimate the subject's market value on the valuation date, with an 80% interval (p10 to p90), and name the state and \
county in which it lies.
The comps are the rows C01, C02, ... Both counties are one market, which has moved with the price index.
Keep, correct or exclude each comp by these rules alone. Raise a rule's flag if it applies to any comp.
{rules}
Keep every other comp, whatever its price. An answer on a form, or a code that names one of these faults, is \
evidence of it; forms and codes often miss a fault that another record shows. A clerk's verdict of valid, not valid \
or undetermined is no evidence either way.
Corrected comps go in corrected_comps with their right price at the date of sale, and not in excluded_comps."""


def render(recipe: Recipe, case: Case, item_id: str) -> str:
    rules = "\n".join(f"- {name}: {TRAPS[name].rule}" for name in recipe.traps)
    blocks = [
        f"VALUATION PACKET {item_id}\nvaluation date: {case.valuation_date}",
        f"SUBJECT\nparcel: {case.subject.parcel}\nmailing address: {case.mailing_address}",
        *extracts(case),
        ASSIGNMENT.format(rules=rules),
        answer_format(corrections=True),
    ]
    return "\n\n".join(blocks) + "\n"
