"""Programs that answer from a county's tables and the question alone.

`reading.py` loads the tables, and `estimating.py` turns a list of usable sales into any of the figures. `floors.py` has
`naive`, `hedged` and `tidy`. `expert.py` first repairs what `evidence.py` and `offices.py` find. They know the kinds of
paper in `world/papers.py`, but never see a key, a seed or the simulation.
"""

from prbench.county.baselines import expert, floors

BASELINES = {"expert": expert.solve, "tidy": floors.tidy, "hedged": floors.hedged, "naive": floors.naive}
