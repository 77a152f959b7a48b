"""How county extracts write dates and parcel numbers."""

from __future__ import annotations

import datetime


def us_date(date: datetime.date) -> str:
    return f"{date.month:02d}/{date.day:02d}/{date.year}"


def bare_parcel(parcel: str) -> str:
    return parcel.replace("-", "").replace(".", "")
