"""What the site says of STRATA-Bench to a reader who is new to it."""

from benchcore.benchmark import Words

WORDS = Words(
    title="Rent histories",
    short_title="Rents",
    job="Models compile the rents of an invented world from sources that have gaps and don't agree.",
    groups="worlds",
    figures={
        "temporal_coverage": "This rewards giving every quarter that was asked for, and showing the gaps.",
        "source_grounding": "This rewards saying which publisher and which document each figure comes from.",
        "spatial_precision": "This rewards labelling each figure with the area that it really covers.",
        "statistical_rigor": "This rewards sound calculations, and estimates that are marked as such.",
        "visual_integrity": "This rewards charts whose axes, gaps and markers don't mislead.",
        "macro_narrative": "This rewards finding the turning points of rents, and the events behind them.",
        "hard_failed": "This counts the answers that committed at least one hard fail.",
    },
    baselines={
        "econometrician": "It gives what is published, estimates the rest, and says which is which.",
        "literalist": "It gives what is published, and declines to estimate the rest.",
        "skimmer": "It works as the econometrician does, but skips footnotes and errata.",
        "extractor": "It copies what is easiest to see. It passes off values read from a chart as published, "
        "and the whole city's figures as those of its centre.",
    },
    traps={
        "GEO_MASK": "The answer gives figures for the whole city, and labels them as those of its centre.",
        "HALLUCINATED_PAYWALL": "The answer claims that figures for a district come from the real estate board, "
        "which did not publish them.",
        "SILENT_INTERP": "The answer fills in a quarter that its source skipped, and marks the value as reported.",
        "OCR_LAUNDER": "The answer reads a value off a chart, and presents it as a published figure. "
        "OCR stands for optical character recognition: reading by machine from a picture.",
        "CATEGORICAL_GAP": "The answer spaces a series evenly although quarters are missing, which hides the gaps.",
        "UNIT_COLLAPSE": "The answer puts rent per square foot and monthly rent on one scale, or swaps the two.",
        "BLEND": "The answer averages sources that measure different things, or joins them into one line.",
        "TRUNCATE_2026": "The answer is asked for the whole period, and stops before 2026 without saying so.",
    },
)
