"""Check the decimal figures that stand outside the known tables.

That a figure is somewhere in the ledger is too little, as 100.0 ends many an interval. So it must be a recorded score
of a solver that its passage names or, where that names none, of a run on a data set whose id it has. Notes on
saturation have other figures too, and must have just the series that the ledger gives.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable

from benchcore.running import report
from prbench.site.check.reader import as_read
from prbench.site.publication import Publication
from prbench.standings.saturation import Saturation, saturation

# A release such as 1.0.0 is no figure.
_FIGURE = re.compile(r"(?<!\d)(?<!\d\.)\d+\.\d+(?!\.?\d)")
_BUILDERS_WORDS = ("Python 3.9",)


class Prose:
    def __init__(self, publication: Publication) -> None:
        self._scores_by_solver: dict[str, set[str]] = defaultdict(set)
        self._scores_by_dataset: dict[str, set[str]] = defaultdict(set)
        for standing in publication.standings:
            for run in publication.history.runs_on(standing.state):
                scores = {report.shown(scored.summary.composite, standing.scale) for scored in run.scores}
                self._scores_by_solver[as_read(run.start.solver)] |= scores
                self._scores_by_dataset[standing.state.id] |= scores
        self._names = _any_of([*self._scores_by_solver, *self._scores_by_dataset, *_free_text(publication)])
        self._known_series = _saturation_figures(publication)

    def unfounded_figures(self, text: str) -> list[str]:
        figures = _FIGURE.findall(self._names.sub(" ", text))
        if figures in self._known_series:
            return []
        named = self._names.findall(text)
        scores = [self._scores_by_solver[name] for name in named if name in self._scores_by_solver]
        if not scores:
            scores = [self._scores_by_dataset[name] for name in named if name in self._scores_by_dataset]
        founded = set[str]().union(*scores)
        return [figure for figure in figures if figure not in founded]


def _free_text(publication: Publication) -> list[str]:
    """Words in which a number is no score."""
    texts = [*_BUILDERS_WORDS, publication.settings.title, publication.checkpoint.origin]
    for run in publication.history.runs.values():
        texts += [run.settings_text, run.start.name or ""]
        if run.retraction:
            texts.append(run.retraction.reason)
    return [as_read(text) for text in texts]


def _any_of(texts: Iterable[str]) -> re.Pattern[str]:
    """Finds each text as a whole, so that a solver named `1` takes no digit from a figure."""
    longest_first = sorted(set(texts) - {""}, key=len, reverse=True)
    choices = "|".join(map(re.escape, longest_first))
    return re.compile(rf"(?<!\w)(?<!\d\.)(?:{choices})(?!\w|\.\d)")


def _saturation_figures(publication: Publication) -> list[list[str]]:
    """The figures of each note on saturation, in their order. Those notes name no solver."""
    notes = [saturation(standing, publication.settings.saturation_threshold) for standing in publication.current]
    return [_figures_of_note(note) for note in notes if note]


def _figures_of_note(note: Saturation) -> list[str]:
    best = note.best.summary
    figures = [best.composite, *(report.interval(best) or ()), note.bar]
    if note.ceiling:
        figures.append(note.ceiling.summary.composite)
    return [report.shown(figure, note.standing.scale) for figure in figures]
