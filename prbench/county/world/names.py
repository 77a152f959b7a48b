"""Invented people, companies and places. Whoever plays a part in a fault is named like everyone else."""

from __future__ import annotations

from typing import Callable

from prbench.county.world.draws import Draws

# These lists are part of the released tier's bytes, and never change.
_START_WORDS = (
    "AL AN BAR BEL BRA CAL COR DAL DOR EL FAL FEN GAL GOR HAL HOL IS JAR KEL KOR LAN LOM MAR MOR NEL NOR OL PAR PEL "
    "QUIN RAD ROS SAL SOR TAL TOR UL VAL VER WAL WIN YAR ZEL"
)
_END_WORDS = (
    "BECK BERRY BROOK BY COTT DANE DELL FORD GARD HAM HOLT KIN LAND LEY LOW MERE MONT NER RICK ROW SKI SON STAD "
    "STON TER VIK WELL WICK WOOD WORTH"
)
_GIVEN_WORDS = (
    "ADA ALAN ALMA AMOS ANN ARLO BEA BEN BETH CARL CORA DALE DANA DEAN DORA EARL EDNA ELI EVA FAYE FRED GAIL GLEN GUS "
    "HANK HOPE IDA IRA IVAN JANE JOEL JUNE KARL KATE LEAH LEON LOIS LUIS MAE MARK MIRA NEIL NINA NOAH OMAR OPAL OTTO "
    "PAUL PIA RAY RITA ROSA ROY RUTH SAM SARA SETH TESS TOM UMA VERA VIC WADE ZOE"
)
_STARTS = _START_WORDS.split()
_ENDS = _END_WORDS.split()
_GIVEN = _GIVEN_WORDS.split()
_INITIALS = "ABCDEFGHJKLMNPRSTVW"
_STREET_KINDS = ("ST", "AVE", "DR", "LN", "CT", "RD", "WAY")
_COMPANY_WORDS = ("HOLDINGS", "PROPERTIES", "HOMES", "VENTURES", "GROUP", "PARTNERS", "REALTY", "CAPITAL")


class Names:
    """No two parties of a county share a name, so that a join on names is sound."""

    def __init__(self, draws: Draws) -> None:
        self._draws = draws
        self._taken: set[str] = set()

    def _fresh(self, make: Callable[[], str]) -> str:
        name = make()
        while name in self._taken:
            name = make()
        self._taken.add(name)
        return name

    def word(self) -> str:
        return self._draws.choice(_STARTS) + self._draws.choice(_ENDS)

    def person(self, surname: str = "") -> str:
        draws = self._draws
        return self._fresh(lambda: f"{surname or self.word()}, {draws.choice(_GIVEN)} {draws.choice(_INITIALS)}")

    def company(self) -> str:
        return self._fresh(lambda: f"{self.word()} {self.word()} {self._draws.choice(_COMPANY_WORDS)} LLC")

    def institution(self, kind: str) -> str:
        return self._fresh(lambda: f"{self.word()} {kind}")

    def street(self) -> str:
        return self._fresh(lambda: f"{self.word()} {self._draws.choice(_STREET_KINDS)}")

    def address(self) -> str:
        draws = self._draws
        return f"{draws.between(100, 9999)} {self.word()} {draws.choice(_STREET_KINDS)}"
