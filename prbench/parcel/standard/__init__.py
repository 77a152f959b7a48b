"""The standard and hard tiers."""
