"""The words of the trade that a reader meets in the questions themselves."""

from __future__ import annotations

ABOUT_WORDS = {
    "parcel": "A parcel is one piece of land, with what stands on it. Its number begins with its county's code.",
    "subject": "The subject is the house that is to be valued.",
    "situs": "The situs is where a parcel lies. Its owner's mail may go somewhere else.",
    "grantor, grantee": "The grantor is the seller, and the grantee is the buyer.",
    "arm's length": "A sale is at arm's length when buyer and seller are unrelated, and neither is forced to deal. "
    "Only such a price shows the market.",
    "deed": "A deed is the paper that transfers land. A warranty deed (WD) is the usual one in a sale. A quitclaim "
    "deed (QC) promises nothing, and is common within families. A sheriff's deed (SD) follows a forced sale.",
    "land contract": "In a land contract the buyer pays the seller over years. The deed comes at the end, "
    "so its price can be years old.",
    "assessed value, AV": "This is the county's own estimate of a parcel's worth, made for taxes. The roll lists them.",
    "implied decimals": "Some exports leave out the decimal point, so that 15620000 means 156,200.00.",
    "source, SDF": "The source is the office or export that a record comes from, such as an assessor, a recorder of "
    "deeds, Michigan's equalization study of sales, or Indiana's sales disclosure form (SDF).",
    "corpus": "The corpus is all the documents of one invented city, from which a rent history is compiled.",
    "metro, core": "In a rent history, metro is the whole city, and the core is its central districts.",
    "the board, MREB": "This is the invented city's real estate board. It publishes figures for metro, "
    "and usually keeps those for districts behind a paywall.",
    "interpolation": "To interpolate is to estimate a missing quarter from the ones around it.",
    "canary": "The canary is the fixed line at the foot of each question's page. "
    "It lets those who train models find these pages and leave them out.",
}
