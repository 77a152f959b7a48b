"""A first guess at a column map, for a person to check and complete."""

from __future__ import annotations

import re
from collections.abc import Sequence

from benchcore.base import jsontext
from benchcore.schema import JsonObject
from benchcore.scoring.spelling import squash
from prbench.parcel.real.column_map import Columns
from prbench.parcel.real.labels import code

_REMARKS_HEADER = re.compile(r"remark|comment|specialcircum")
_VALID_LABEL = re.compile(r"normal|y|yes|true|valid|q|qualified|usable|good|0*3?armslength")
# Under such a header, a yes marks a sale that is not valid.
_HEADER_OF_REJECTIONS = re.compile(r"invalid|(dis|un|non|not)(qual|us|valid|arms)|warning|reject|exclu")
_NO_REJECTION = re.compile(r"|n|no|false|0+|none")
# Words that give a header another meaning than the one it seems to have.
_PLACE = "addr|street|situs|location|mail|city|state$|zip"
_PART_OF_THE_VALUE = "land|impr|bldg|building|year|date|ratio"
_NOT_LIVING_AREA = "land|lot|basement|bsmt|garage|unfinished|price"
_SQFT = "(area|size|sf|sqft|squarefe|squarefoot)"


class _FreeHeaders:
    """A header is given to one role only. Patterns are matched against its letters and digits, the best first."""

    def __init__(self, headers: Sequence[str]) -> None:
        self._free = list(headers)

    def take(self, *patterns: str, unless: str = "") -> str:
        for pattern in patterns:
            for header in self._free:
                name = squash(header)
                if re.search(pattern, name) and not (unless and re.search(unless, name)):
                    self._free.remove(header)
                    return header
        return ""

    def take_each(self, *patterns: str, unless: str = "") -> tuple[str, ...]:
        """A header for every pattern, or none at all."""
        trial = _FreeHeaders(self._free)
        headers = tuple(trial.take(pattern, unless=unless) for pattern in patterns)
        if not all(headers):
            return ()
        self._free = trial._free
        return headers


def guess_columns(headers: Sequence[str]) -> Columns:
    free = _FreeHeaders(headers)
    take = free.take
    # The order matters, since a header that fits two roles goes to the first.
    return Columns(
        price=take("sales?(price|amount|amt)", "consideration", "^(sold)?price$", unless="per|sqft|prior|prev"),
        label=_label(free),
        date=take("sales?date", "conveyancedate", "dateofsale", "daterecorded", "(?<!up)(?<!vali)date"),
        year=take("(yr|year)sold", "saleyear"),
        month=take("(mo|month)sold", "salemonth"),
        sqft=take(
            f"liv(ing|able)?{_SQFT}|{_SQFT}.*living|^(gla|sfla)$",
            f"(floor|finished|heated){_SQFT}",
            f"(gross|building|bldg){_SQFT}",
            "^(total)?(sqft|squarefeet|squarefootage)$",
            unless=_NOT_LIVING_AREA,
        ),
        assessed=take(
            "total(av|assess)|assess.*total",
            "assessed|assessment|^sev$",
            "apprais.*(val|total)|totalapprais",
            "(total|market|just)val",
            unless=_PART_OF_THE_VALUE,
        ),
        built=take("(yr|year)(built|blt)", "^built(year)?$"),
        acres=take("acre", unless="price|value"),
        lot_sqft=take(f"(lot|land){_SQFT}", f"{_SQFT}.*(lot|land)", unless="price|value|acre"),
        county=take("^county(name)?$", "^town$"),
        area=take("neighbou?rhood", "township", "(?<!capa)(?<!electri)city", unless="mail|owner|buyer|seller|grant"),
        latitude=take("^lat(itude)?$"),
        longitude=take("^(lon|lng|long|longitude)$"),
        kind=take("bldgtype", "residentialtype", "prop(erty)?(class|type)"),
        parcel=_parcel(free),
        deed=take("^(deed|instrument)(type)?$", "saletype"),
        grantor=_party(free, "(grantor|seller)"),
        grantee=_party(free, "(grantee|buyer)"),
        remarks=tuple(header for header in headers if _REMARKS_HEADER.search(squash(header))),
    )


def _label(free: _FreeHeaders) -> tuple[str, ...]:
    patterns = ("nonus", "salecondition", "validtrending", "termsofsale", "valid", "qualifi|qualcode", "armslength")
    header = free.take(*patterns, "warning", "usable", unless="date(?!d)|complete")
    return (header,) if header else ()


def _parcel(free: _FreeHeaders) -> tuple[str, ...]:
    """Never an address: the packets would show it, and flats share one."""
    header = free.take("parcel(num|nbr|id|no)|^parcel$", "^(pin|apn|pid|parid|bbl|folio)$", unless=_PLACE)
    if header:
        return (header,)
    return (
        free.take_each("^borough$", "^block$", "^lot$")
        or free.take_each("^(map|block)$", "^lot$")
        or free.take_each("^major$", "^minor$")
    )


def _party(free: _FreeHeaders, party: str) -> tuple[str, ...]:
    return (
        free.take_each(f"{party}.*first", f"{party}.*(last|surname)")
        or free.take_each(f"^{party}(name)?1(name)?$", f"^{party}(name)?2(name)?$")
        or free.take_each(f"{party}s?(name)?$", unless=_PLACE)
        or free.take_each(f"(?=grant){party}", unless=_PLACE)
    )


def proposed_map(columns: Columns, labels: Sequence[str]) -> str:
    """The text of a map file, with blanks to fill in."""
    proposal: JsonObject = {"state": ""}
    if not columns.county:
        proposal["county"] = ""
    proposal["columns"] = {"price": "", "label": ""}
    for role, headers in columns.headers_by_role.items():
        is_a_list = role == "remarks" or len(headers) > 1
        proposal["columns"][role] = list(headers) if is_a_list else headers[0]
    proposal["valid_labels"] = _guess_valid_labels(columns.label[0], labels) if columns.label else []
    return jsontext.pretty(proposal)


def _guess_valid_labels(header: str, labels: Sequence[str]) -> list[str]:
    """Some counties label only the sales that they reject, so a blank is valid where no label says so."""
    if _HEADER_OF_REJECTIONS.search(squash(header)):
        return [label for label in labels if _NO_REJECTION.fullmatch(code(label))]
    likely = [label for label in labels if _VALID_LABEL.fullmatch(code(label))]
    return likely or [label for label in labels if not label]
