"""A county as it truly was, and the honest paperwork that its offices would keep.

`model.py` has the types. `homes.py` builds the place, `trade.py` its sales with their loans and listings, `rolls.py`
the assessor's yearly rolls, and `background.py` the filings that have nothing to do with any sale. It knows no fault.
It may import benchcore, and the county's `numbers.py` and `years.py`.
"""
