"""Parcel Reality Bench: value a house from a packet of comparable sales ("comps"). See docs/parcel.md.

`key`, `market`, `people`, `places` and `notation` are shared by the folders here, and import none of them. `standard`
and `frontier` invent packets, `real` builds them from a county's file, `baselines` answers them and `scoring` marks
the answers. `benchmark` presents all of it to the core, and nothing in this package imports it.
"""
