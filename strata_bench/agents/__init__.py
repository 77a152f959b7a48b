"""Reference agents, which are STRATA's baselines.

`reading` turns a corpus into notes, `estimates` makes rows and estimates of those, and `charts` draws rows. `honest`
answers each task, and `roster` names the agents.

They read only what any agent may read. So of `strata_bench` they import `world.quarters` alone, and never a world's
facts, its register or the scorer.
"""
