"""An invented county's sales, as a file with its map."""

import csv
import datetime
import io
import random

HEADERS = ["Parcel Number", "Sale Date", "Sale Price", "Living Area", "Acres", "Seller", "Buyer", "Remarks", "Validity"]
ROLES = ("parcel", "date", "price", "sqft", "acres", "grantor", "grantee")
MAP = {
    "state": "MI",
    "county": "Cass",
    "columns": {**dict(zip(ROLES, HEADERS)), "remarks": ["Remarks"], "label": "Validity"},
    "valid_labels": ["Qualified"],
}


def sample():
    rng, sales = random.Random(7), []
    for number in range(80):
        sqft, kind = rng.randrange(1400, 1800), rng.choices(["valid", "told", "silent"], [8, 1, 1])[0]
        date = datetime.date(2024, 1, 3) + datetime.timedelta(4 * number)
        remark = "Family sale, Zygmunt's | deed" if kind == "told" else ""
        label = "Qualified" if kind == "valid" else "REJECT-9"
        sales.append(
            [
                f"14-{number:03d}",
                date,
                sqft * 150 + number,
                sqft,
                0.25,
                "Zygmunt Quux",
                "Wilhelmina Ørsted",
                remark,
                label,
            ]
        )
    return sales


def written(sales, date=str, price=str, acres=str, headers=HEADERS, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(
        [headers, *([s[0], date(s[1]), price(s[2]), s[3], acres(s[4]), *s[5:]] for s in sales)]
    )
    return text.getvalue()


def written_columns(cells_by_header):
    text = io.StringIO()
    csv.writer(text).writerows([cells_by_header, *zip(*cells_by_header.values())])
    return text.getvalue()
