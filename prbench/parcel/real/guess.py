"""A first guess at a column map, for a person to check and complete."""

from __future__ import annotations

import re
from collections.abc import Sequence

from benchcore.base import jsontext
from benchcore.schema import JsonObject
from benchcore.scoring.spelling import squash
from prbench.parcel.real.column_map import Columns

_REMARKS_HEADER = re.compile(r"remark|comment|specialcircum")
_VALID_LABEL = re.compile(r"normal|y|yes|valid|q|qualified|usable|good|0*3?armslength")


def guess_columns(headers: Sequence[str]) -> Columns:
    taken: set[str] = set()

    def take(*patterns: str) -> str:
        """The first free header whose letters and digits fit a pattern. The best pattern comes first."""
        for pattern in patterns:
            for header in headers:
                if header not in taken and re.search(pattern, squash(header)):
                    taken.add(header)
                    return header
        return ""

    # The order matters, since a header that fits two roles goes to the first.
    return Columns(
        price=take("sales?(price|amount)", "consideration", "^price$"),
        label=take("nonuse", "salecondition", "validtrending", "termsofsale", "valid", "qualifi"),
        date=take("saledate", "conveyancedate", "dateofsale", "daterecorded", "date"),
        year=take("(yr|year)sold", "saleyear"),
        month=take("(mo|month)sold", "salemonth"),
        sqft=take("liv(ing)?area", "floorarea", "finished(area|sq)", "^(sqft|squarefeet)$"),
        assessed=take("assessedvalue", "totalav", "assessed", "^sev$"),
        built=take("(yr|year)built", "^built$"),
        acres=take("acre"),
        lot_sqft=take("lot(area|size|sqft)"),
        county=take("^county(name)?$", "^town$"),
        area=take("neighbou?rhood", "township", "city"),
        latitude=take("^lat(itude)?$"),
        longitude=take("^(lon|lng|long|longitude)$"),
        kind=take("bldgtype", "residentialtype", "prop(erty)?(class|type)"),
        parcel=take("parcel(number|id|no)|^parcel$", "^(pin|apn)$", "address"),
        deed=take("^(deed|instrument)(type)?$", "saletype"),
        grantor=take("grantor|seller(name)?$"),
        grantee=take("grantee|buyer(name)?$"),
        remarks=tuple(header for header in headers if _REMARKS_HEADER.search(squash(header))),
    )


def proposed_map(columns: Columns, labels: Sequence[str]) -> str:
    """The text of a map file, with blanks to fill in."""
    proposal: JsonObject = {"state": ""}
    if not columns.county:
        proposal["county"] = ""
    proposal["columns"] = {"price": "", "label": "", **columns.single_headers}
    if columns.remarks:
        proposal["columns"]["remarks"] = list(columns.remarks)
    proposal["valid_labels"] = _guess_valid_labels(labels)
    return jsontext.pretty(proposal)


def _guess_valid_labels(labels: Sequence[str]) -> list[str]:
    """Some counties label only the sales that they reject, so a blank is valid where no label says so."""
    likely = [label for label in labels if not squash(label) or _VALID_LABEL.fullmatch(squash(label))]
    not_blank = [label for label in likely if label]
    return not_blank or likely
