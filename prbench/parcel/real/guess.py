"""A first guess at a column map, for a person to check and complete."""

from __future__ import annotations

import re
from collections.abc import Sequence

from benchcore.base import jsontext
from benchcore.schema import JsonObject
from benchcore.scoring.spelling import fold, squash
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


# What the words of a terse header, such as SALE_PRC1 or TOT_LVG_AREA, stand for.
_ABBREVIATIONS = {
    "act": "actual", "amt": "amount", "ar": "area", "bld": "building", "blt": "built", "cd": "code", "dt": "date",
    "eff": "effective", "jv": "justvalue", "liv": "living", "lnd": "land", "lvg": "living", "mo": "month",
    "nbhd": "neighborhood", "nbrhd": "neighborhood", "nghbd": "neighborhood", "own": "owner", "pr": "price",
    "prc": "price", "sl": "sale", "sqfoot": "sqft", "tot": "total", "twp": "township", "uc": "usecode", "yr": "year",
}  # fmt: skip
_OF_A_PARTY = "mail|own|buyer|seller|grant|taxpayer|billing|fidu"


def _spelled_out(header: str) -> str:
    """Its letters and digits, with whole words for abbreviations."""
    parts = re.findall(r"[^\W\d_]+|\d+", fold(header))
    return "".join(_ABBREVIATIONS.get(part, part) for part in parts)


class _FreeHeaders:
    """A header is given to one role only. Patterns are matched against its letters and digits, the best first."""

    def __init__(self, headers: Sequence[str]) -> None:
        self._free = list(headers)

    def take(self, *patterns: str, unless: str = "") -> str:
        for pattern in patterns:
            for header in self._free:
                name = _spelled_out(header)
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
        date=take(
            "sales?date", "conveyancedate", "dateofsale", "daterecorded", "(?<!up)(?<!vali)date", unless="inspect"
        ),
        year=take("(yr|year)sold", "sales?(yr|year)"),
        month=take("(mo|month)sold", "sales?(mo|month)"),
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
        built=take("(yr|year)(built|blt)", "^built(year)?$", "actualyear", unless="eff|remod|renov"),
        acres=take("acre", unless="price|value"),
        lot_sqft=take(f"(lot|land){_SQFT}", f"{_SQFT}.*(lot|land)", unless="price|value|acre"),
        county=take("^county(name)?$", "^town$"),
        area=take("neighbou?rhood", "township", "(?<!capa)(?<!electri)city", unless=_OF_A_PARTY),
        latitude=take("^lat(itude)?$"),
        longitude=take("^(lon|lng|long|longitude)$"),
        kind=take("bldgtype", "residentialtype", "prop(erty)?(class|type)", "usecode"),
        parcel=_parcel(free),
        deed=take("^(deed|instrument)(type)?$", "saletype"),
        grantor=_party(free, "(grantor|seller)"),
        grantee=_party(free, "(grantee|buyer)"),
        remarks=tuple(header for header in headers if _REMARKS_HEADER.search(squash(header))),
        instrument=_instrument(free),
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


def _instrument(free: _FreeHeaders) -> tuple[str, ...]:
    """What identifies the recorded deed."""
    number = (
        "^(sale|deed)?(instr(ument)?|doc(ument)?|deed|clerk|recording|reception|excise(tax)?)(num(ber)?|nbr|no|id)1?$"
    )
    return free.take_each(number) or free.take_each("(book|liber)(num(ber)?|no)?1?$", "page(num(ber)?|no)?1?$")


def _party(free: _FreeHeaders, party: str) -> tuple[str, ...]:
    return (
        free.take_each(f"{party}.*first", f"{party}.*(last|surname)")
        or free.take_each(f"^{party}(name)?1(name)?$", f"^{party}(name)?2(name)?$")
        or free.take_each(f"{party}s?(name)?$", unless=_PLACE)
        or free.take_each(f"(?=grant){party}", unless=_PLACE)
    )


def proposed_map(columns: Columns, labels: Sequence[str], building_parcel: Sequence[str] = ()) -> str:
    """The text of a map file, with blanks to fill in."""
    proposal: JsonObject = {"state": ""}
    if not columns.county:
        proposal["county"] = ""
    proposal["columns"] = {"price": "", "label": ""}
    for role, headers in columns.headers_by_role.items():
        is_a_list = role == "remarks" or len(headers) > 1
        proposal["columns"][role] = list(headers) if is_a_list else headers[0]
    proposal["valid_labels"] = _guess_valid_labels(columns.label[0], labels) if columns.label else []
    if building_parcel:
        proposal["building_parcel"] = list(building_parcel)
    return jsontext.pretty(proposal)


def _guess_valid_labels(header: str, labels: Sequence[str]) -> list[str]:
    """Some counties label only the sales that they reject, so a blank is valid where no label says so."""
    if _HEADER_OF_REJECTIONS.search(squash(header)):
        return [label for label in labels if _NO_REJECTION.fullmatch(code(label))]
    likely = [label for label in labels if _VALID_LABEL.fullmatch(code(label))]
    return likely or [label for label in labels if not label]
