"""What each part of a score, and each measure, means to a reader. They go by the names that the scorers use."""

from __future__ import annotations

_ABOUT_ESTIMATES = {
    "coverage": "This says how often the true figure lay in the range that the answer gave. About 80% is honest.",
    "mdape": "Half of the estimates were nearer to the truth than this, and half were further off.",
}
ABOUT_FIGURES = {
    "parcel": {
        "valuation": "This rewards an estimate that is near the house's true value. One that is 25% off earns nothing.",
        "calibration": "The answer also gives a range, from p10 to p90, that should hold the true value 8 times in 10. "
        "A narrow range that holds it earns the most.",
        "exclusion": "This rewards throwing out the sales that mislead, and only those.",
        "flags": "This rewards naming the kinds of trap that the packet has, and no others.",
        "jurisdiction": "This rewards naming the state and the county in which the house lies.",
        "valid_excluded": "This is the share of the honest sales that were thrown out. Less is better.",
        "decoys_kept": "This is the share of the decoys that were rightly kept. More is better.",
        **_ABOUT_ESTIMATES,
        "ppe10": "This is the share of the estimates that were within 10% of the truth.",
        "cod": "Assessors use this to say how widely the errors scatter. Less is better.",
        "prd": "Assessors use this to find bias. Above 1, dear houses are valued too low beside cheap ones.",
    },
    "strata": {
        "temporal_coverage": "This rewards giving every quarter that was asked for, and showing the gaps.",
        "source_grounding": "This rewards saying which publisher and which document each figure comes from.",
        "spatial_precision": "This rewards labelling each figure with the area that it really covers.",
        "statistical_rigor": "This rewards sound calculations, and estimates that are marked as such.",
        "visual_integrity": "This rewards charts whose axes, gaps and markers don't mislead.",
        "macro_narrative": "This rewards finding the turning points of rents, and the events behind them.",
        "hard_failed": "This counts the answers that committed at least one hard fail.",
    },
    "county": {
        "estimate": "This rewards a figure that is near the true one. One that is 5% off earns nothing.",
        "interval": "The answer also gives a range that should hold the true figure 8 times in 10. "
        "A narrow range that holds it earns the most.",
        "faults": "This rewards pointing to records that show each fault that matters, and to no honest ones.",
        **_ABOUT_ESTIMATES,
    },
}
