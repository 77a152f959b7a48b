"""Words for listings, permits and company names.

These tables belong to the released tier and never change: one more phrase, or another order, would change its draws.
A new trap that needs other words gets a table of its own.
"""

BY_EXHIBIT = "As described in Exhibit A"
FEATURES = (
    "Bright kitchen with a breakfast nook.",
    "Fenced yard and a two-car garage.",
    "A short walk to the schools.",
    "Hardwood under the carpets.",
    "Range and refrigerator stay.",
    "Quiet street with mature trees.",
    "Dry basement, newer furnace.",
    "Room for the whole family.",
    "Screened porch faces west.",
    "Ten minutes from the lake.",
    "Main-floor laundry.",
    "Some updating would go a long way.",
    "Several offers came in.",
    "Buyer came through an out-of-town agent.",
)
CHATTELS = (
    "the furniture",
    "the pontoon boat and trailer",
    "the tractor and shop tools",
    "the furnishings and two boats",
)
RELATIVES = ("niece", "son-in-law", "stepdaughter", "grandson")
PERCENT_OF_SHARE = {"1/2": 50, "one-half": 50, "2/3": 67, "three-fifths": 60}

UPKEEP = ("replace water heater", "re-roof", "new fence", "upgrade electrical panel", "replace furnace", "garden shed")
MINOR_IMPROVEMENTS = ("remodel kitchen", "add deck")
IMPROVEMENTS = ("second-storey addition", "gut remodel to the studs", "rebuild after fire", "rear addition, two rooms")
LOSSES = ("demolish fire-damaged wing", "remove collapsed second storey", "tear down rear half of house")

LENDERS = ("Savings Bank", "Federal Credit Union", "Mortgage Corp")
COMPANIES = ("Holdings LLC", "Properties LLC", "Homes Inc")
