"""The county study: one plain question about a whole county's raw tables. See docs/county.md.

`generator.py` simulates a county (`world/`) and plants its faults (`faults/`). `tables.py` writes it out as CSV, and
`questions.py` and `effects.py` give the key its figures. `score.py` and `explain.py` judge an answer from the key
alone. `baselines/` read only the tables, and `sql/` is the tool that models get. `building.py` makes whole counties
on all cores. It may import benchcore.
"""
