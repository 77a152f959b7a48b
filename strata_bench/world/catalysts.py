"""What moved the market in each regime, as the board's economist might put it."""

# This table may grow. No world draws from it, so a new catalyst reaches only a new tier that names it.
CATALYSTS = {
    "reopening_demand": "Offices and campuses have reopened, and tenants are coming back with them.",
    "rising_policy_rates": "The central bank's rate increases are keeping would-be buyers in rentals.",
    "in_migration": "Newcomers to the region keep arriving in record numbers.",
    "employer_expansion": "Two large employers are hiring hundreds of staff who need somewhere to live.",
    "short_term_conversions": "Owners have been moving suites from yearly leases to nightly stays.",
    "construction_delays": "Trade shortages have pushed several towers past their opening dates.",
    "completions_wave": "A flood of newly finished buildings has come to market.",
    "rising_vacancy": "More suites are standing empty than a year ago.",
    "concessions": "Landlords are offering a free month to get leases signed.",
    "student_cap": "The limit on study permits has thinned demand near the colleges.",
    "layoffs": "Job cuts at the port and in software have sent some tenants elsewhere.",
    "investor_listings": "Condominium investors who cannot sell are putting their units up for lease.",
    "fewer_starts": "Builders have broken ground on very few projects.",
    "fewer_completions": "The number of buildings being finished has dropped sharply.",
    "transit_opening": "The new light-rail line has begun carrying passengers.",
    "wage_growth": "Pay is now rising faster than prices.",
    "demolitions": "Several older walk-ups have been torn down.",
}

# The rest belongs to the released tiers, and never changes: their worlds draw from these names, in this order.
RISE = (
    "reopening_demand",
    "rising_policy_rates",
    "in_migration",
    "employer_expansion",
    "short_term_conversions",
    "construction_delays",
)
FALL = ("completions_wave", "rising_vacancy", "concessions", "student_cap", "layoffs", "investor_listings")
REBOUND = ("fewer_starts", "fewer_completions", "transit_opening", "wage_growth", "demolitions")

# The prompt of SYN-01 lists these as the causes to choose from.
SENTENCES = {name: CATALYSTS[name] for name in (*RISE, *FALL, *REBOUND)}
