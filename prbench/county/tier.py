"""What the county's generator and its scorer share: the names of faults and questions, and the form of an answer."""

# The released tier draws from these alone, so that the tables of faults and questions may grow. Faults are planted in
# this order, in which those that suit the fewest sales come first.
FAULT_NAMES = (
    "rerecorded_deed", "assemblage", "withheld_sales", "side_lot", "household", "trade", "contract_payoff",
    "tenant_option", "unrecorded_contract", "partial_interest", "life_estate", "hidden_remodel", "adjoining_owner",
    "co_heirs", "business_partners", "own_company", "family_sale", "distress_sale", "public_taking",
    "seller_financing", "rate_buydown", "personal_property", "seller_credit", "assumed_debt", "unrepaired_damage",
    "gross_prices", "net_prices", "recording_dates", "net_assessment", "sales_chasing", "selection", "uneven_turnover",
)  # fmt: skip
QUESTION_NAMES = ("growth", "median_price", "mean_value", "median_ratio", "value_per_sqft")
MOST_DISTRUSTED = 60
# Of each question's figure.
DECIMALS = {"growth": 4, "median_price": 0, "mean_value": 0, "median_ratio": 4, "value_per_sqft": 2}


def shown(question: str, figure: float) -> str:
    return f"{figure:,.{DECIMALS[question]}f}"
