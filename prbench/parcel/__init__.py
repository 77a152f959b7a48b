"""Parcel Reality Bench: packets, traps, the scorer and the baselines. See docs/parcel.md."""
