"""Join a second file, with a row for each building, to a file of sales."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence

from benchcore.base.errors import BenchError
from benchcore.scoring.spelling import squash
from prbench.parcel.real import guess
from prbench.parcel.real.column_map import BETWEEN_CELLS, ColumnMap, Role
from prbench.parcel.real.table import Table

Cells = dict[Role, str]


def parcel_key(parts: Sequence[str]) -> tuple[str, ...]:
    """Punctuation drifts, so it is left out. But block 1, lot 23 is not block 12, lot 3."""
    return tuple((squash(part) or part).lstrip("0") for part in parts)


class Buildings:
    """The cells of the `roles` whose columns the file of sales lacks, by parcel."""

    def __init__(self, table: Table, sales: Table, mapping: ColumnMap) -> None:
        headers_by_role = mapping.columns.headers_by_role
        if "parcel" not in headers_by_role:
            raise BenchError(table.path, "two files are joined on the parcel", "Add columns.parcel to the map.")
        places: dict[Role, list[int]] = {
            role: [table.position(header) for header in headers]
            for role, headers in headers_by_role.items()
            if role != "parcel" and not all(map(sales.has, headers))
        }
        self.roles = frozenset(places)
        self._by_parcel: dict[tuple[str, ...], list[Cells]] = defaultdict(list)
        key_places = [
            table.position(header)
            for header in mapping.building_parcel or parcel_headers(table, mapping.columns.parcel)
        ]
        for _, record in table.rows():
            record += [""] * (len(table.headers) - len(record))
            cells = {role: BETWEEN_CELLS.join(record[place] for place in each) for role, each in places.items()}
            found = self._by_parcel[parcel_key([record[place] for place in key_places])]
            if cells not in found:
                found.append(cells)

    def on(self, parcel: str) -> list[Cells]:
        """One for each different row of the parcel, as a sale's row gives it."""
        key = parcel_key(parcel.split(BETWEEN_CELLS))
        return self._by_parcel.get(key, []) if any(key) else []


def parcel_headers(table: Table, named: Sequence[str]) -> Sequence[str]:
    """Those that are named, unless the file calls its parcel something else that is plain to see."""
    return named if all(map(table.has, named)) else guess.guess_columns(table.headers).parcel or named
