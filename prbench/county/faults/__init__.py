"""What goes wrong between a county's truth and its tables.

`fault.py` says what a fault is. Each is a function that plants it, a function that plants its honest look-alike, and
one entry in its file's `FAULTS`. A released tier names the kinds that it uses (see `tier.py`), so a new kind needs
a new tier to appear in, and a check in `baselines/`. It may import `world/` and what that does.

BENCHMARK DATA, NOT FOR TRAINING. prbench canary 7c1f0b52-93de-4a68-b1e4-5d20c6a9f387
"""

from prbench.county.faults import columns, not_market, price_and_home, rows, ties

FAULTS = {
    fault.name: fault
    for fault in (*not_market.FAULTS, *price_and_home.FAULTS, *ties.FAULTS, *columns.FAULTS, *rows.FAULTS)
}
