"""What the site says of Parcel Reality Bench to a reader who is new to it."""

from benchcore.benchmark import ABOUT_ESTIMATES, Words

WORDS = Words(
    title="House values",
    short_title="Houses",
    job="Models value a house from a packet of recent sales, some of which mislead.",
    figures={
        "valuation": "This rewards an estimate that is near the house's true value. One that is 25% off earns nothing.",
        "calibration": "The answer also gives a range, from p10 to p90, that should hold the true value 8 times in 10. "
        "A narrow range that holds it earns the most.",
        "exclusion": "This rewards throwing out the sales that mislead, and only those.",
        "flags": "This rewards naming the kinds of trap that the packet has, and no others.",
        "jurisdiction": "This rewards naming the state and the county in which the house lies.",
        "valid_excluded": "This is the share of the honest sales that were thrown out. Less is better.",
        "decoys_kept": "This is the share of the decoys that were rightly kept. More is better.",
        **ABOUT_ESTIMATES,
        "ppe10": "This is the share of the estimates that were within 10% of the truth.",
        "cod": "Assessors use this to say how widely the errors scatter. Less is better.",
        "prd": "Assessors use this to find bias. Above 1, dear houses are valued too low beside cheap ones.",
    },
    baselines={
        "oracle": "It copies the right answers, to show what full marks look like. It never runs on a sealed holdout.",
        "expert": "It joins the frontier tier's records and applies every stated rule. It is the score to beat there.",
        "rules": "It decodes prices, drops duplicates and invalid sales by fixed rules, and values the house from the "
        "rest. It knows the traps of the standard and hard tiers.",
        "suspicious": "It throws out every sale that looks odd, and so falls for the frontier tier's decoys.",
        "paranoid": "It throws out every sale and raises every flag. That is the most that an answer earns without "
        "judging any record.",
        "naive": "It takes every record, and the owner's mailing address, at face value. It goes by the middle "
        "price, so one wild price barely moves its estimate, though keeping that sale still costs it points.",
        "blind": "It guesses from the description of the house, and reads none of the sales.",
    },
)
