"""A whole benchmark in one page: add up a list of fees, one of which may be in cents."""

import re

from benchcore.benchmark import Benchmark, Generated
from benchcore.rng import Stream
from benchcore.schema import FULL_MARKS, Item, Marks, Split, Tier

TASK = 'These fees were paid: {fees}. Answer with their total in dollars, as {{"total": <number>}}.'


def careless(item):
    return {"total": sum(int(amount) for amount in re.findall(r"(\d+) (?:dollars|cents)", item.task))}


def careful(item):
    fees = re.findall(r"(\d+) (dollars|cents)", item.task)
    return {"total": sum(int(amount) // (100 if unit == "cents" else 1) for amount, unit in fees)}


class Fees(Benchmark):
    name = "fees"
    title = "Fee Bench"
    tiers = {"plain": Tier(generator_version=1, page="Fees", about="Add up fees that come in two units.")}
    splits = (Split("fees_public", "plain", 8, seed="fees"), Split("fees_holdout", "plain", 8, seed=None))
    weights = {"total": 100}
    answer_fields = frozenset({"total"})
    traps = {"cents": "One fee is given in cents."}

    def generate(self, split, seed, prefix, size, first=1):
        items, keys = [], []
        for number in range(first, first + size):
            draws = Stream(seed, split.name, number)
            amounts = [draws.between(10, 99) for _ in range(3)]
            has_cents = number % 2 == 0
            fees = [f"{amount} dollars" for amount in amounts]
            if has_cents:
                fees[0] = f"{100 * amounts[0]} cents"
            items.append(Item(f"{prefix}-{number:04d}", TASK.format(fees=", ".join(fees))))
            keys.append({"id": items[-1].id, "total": sum(amounts), "has_cents": has_cents})
        return Generated(items, keys)

    def mark(self, key, item_id, answer):
        is_right = answer is not None and answer.get("total") == key["total"]
        return Marks(
            parts={"total": FULL_MARKS if is_right else 0},
            traps={"cents": "handled" if is_right else "missed"} if key["has_cents"] else {},
            reasons=[] if is_right else [f"The total is {key['total']} dollars."],
        )

    def baselines(self, tier):
        return {"careful": careful, "careless": careless}


FEES = Fees()
