"""What moved the market in each regime, as the board's economist might put it."""

RISE = {
    "reopening_demand": "Offices and campuses have reopened, and tenants are coming back with them.",
    "rising_policy_rates": "The central bank's rate increases are keeping would-be buyers in rentals.",
    "in_migration": "Newcomers to the region keep arriving in record numbers.",
    "employer_expansion": "Two large employers are hiring hundreds of staff who need somewhere to live.",
    "short_term_conversions": "Owners have been moving suites from yearly leases to nightly stays.",
    "construction_delays": "Trade shortages have pushed several towers past their opening dates.",
}
FALL = {
    "completions_wave": "A flood of newly finished buildings has come to market.",
    "rising_vacancy": "More suites are standing empty than a year ago.",
    "concessions": "Landlords are offering a free month to get leases signed.",
    "student_cap": "The limit on study permits has thinned demand near the colleges.",
    "layoffs": "Job cuts at the port and in software have sent some tenants elsewhere.",
    "investor_listings": "Condominium investors who cannot sell are putting their units up for lease.",
}
REBOUND = {
    "fewer_starts": "Builders have broken ground on very few projects.",
    "fewer_completions": "The number of buildings being finished has dropped sharply.",
    "transit_opening": "The new light-rail line has begun carrying passengers.",
    "wage_growth": "Pay is now rising faster than prices.",
    "demolitions": "Several older walk-ups have been torn down.",
}
SENTENCES = {**RISE, **FALL, **REBOUND}
