"""Parcel packets that come with small tables and the `sql` tool, which is quicker than building counties."""

import dataclasses

from fake_api import Say

from benchcore.base import files
from prbench.county.sql.tool import TOOLKIT
from prbench.parcel.benchmark import PARCEL

TABLES = {
    "sales.csv": "sale_id,pin,price,buyer,book\n"
    + 'S1,1001,90000,"DOE, JO",007\nS2,1002,100000.5,,12\nS3,1002,,ACME LLC,13\nS4,1003,250000,ACME LLC,14\n',
    "rolls.csv": "pin,yr,av\n" + "".join(f"{1000 + row // 5},{2020 + row % 5},{row}\n" for row in range(2000)),
}


def add_tables(monkeypatch):
    """Gives a list that gets the id of each packet whose tables are made."""
    generate = PARCEL.generate
    made = []

    def with_tables(*arguments):
        generated = generate(*arguments)
        hashes = {
            f"{item.id}/{name}": files.sha256(text.encode())
            for item in generated.items
            for name, text in TABLES.items()
        }
        return dataclasses.replace(generated, on_demand=hashes)

    def make_files(key):
        made.append(key.id)
        return TABLES

    monkeypatch.setattr(PARCEL, "generate", with_tables)
    monkeypatch.setattr(PARCEL, "make_files", make_files)
    monkeypatch.setattr(PARCEL, "toolkit", TOOLKIT)
    return made


def asking(*queries):
    return Say(calls=[("sql", {"query": query}) for query in queries])
