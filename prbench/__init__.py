"""Parcel Reality Bench, and the operator's front door to both benchmarks."""
