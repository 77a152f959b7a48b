"""The frontier tier: raw extracts that must be joined, with traps, decoys and prices to correct."""
