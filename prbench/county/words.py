"""What the site says of the county study to a reader who is new to it."""

from benchcore.benchmark import ABOUT_ESTIMATES, Words

WORDS = Words(
    title="County records",
    short_title="County",
    job="Models answer one plain question from a whole county's raw tables.",
    groups="counties",
    figures={
        "estimate": "This rewards a figure that is near the true one. One that is 5% off earns nothing.",
        "interval": "The answer also gives a range that should hold the true figure 8 times in 10. "
        "A narrow range that holds it earns the most.",
        "faults": "This rewards pointing to records that show each fault that matters, and to no honest ones.",
        **ABOUT_ESTIMATES,
    },
    baselines={
        "expert": "It knows what kinds of fault exist, and must find which are present, where, and how large they are.",
        "tidy": "It drops token prices, duplicates and outliers, and sets each price against the home's appraisal.",
        "hedged": "It takes every row at face value, and gives a wide range. That is what doubt earns without work.",
        "naive": "It takes every row at face value.",
    },
)
