"""What a site says of its own making in results.json, and whether that can be true."""

from __future__ import annotations

import re
from dataclasses import dataclass

from benchcore import __version__
from benchcore.base import codec
from benchcore.base.errors import BenchError, excerpt
from benchcore.receipts.checkpoint import Checkpoint
from benchcore.receipts.history import History
from benchcore.schema import JsonObject
from benchcore.workspace.config import WEB_ADDRESS
from prbench.site.build import SITE
from prbench.site.downloads.data import RESULTS
from prbench.site.publication import Settings

PLACE = f"{SITE}/{RESULTS}"
FIRST_RELEASE = "1.0.0"
# Each with its scorers. A new release adds the one before it.
EARLIER_RELEASES = {"1.0.0": {"parcel": 1, "strata": 1}, "1.1.0": {"parcel": 2, "strata": 2, "county": 1}}
_RELEASE = re.compile(r"[0-9]{1,9}\.[0-9]{1,9}\.[0-9]{1,9}")  # 1.10.0


class VerifierIsOlder(BenchError):
    """Building the site anew is no remedy here: that would replace a newer site with an older one."""


@dataclass(frozen=True)
class Origin:
    checkpoint: Checkpoint
    settings: Settings


def read_origin(results: JsonObject, todays_scorers: dict[str, int]) -> Origin:
    # The release comes first, as a newer one may have settings that this one can't decode.
    stored_settings = results.get("settings")
    if isinstance(stored_settings, dict):
        _require_known_release(stored_settings.get("release"))
    origin = codec.decode(Origin, {"checkpoint": results.get("checkpoint"), "settings": stored_settings}, PLACE)

    for benchmark, scorer in origin.settings.scorers.items():
        if scorer > todays_scorers.get(benchmark, 0):
            raise _verifier_is_older(f"scorer {scorer} of {excerpt(benchmark)}")
    if not 0 <= origin.settings.saturation_threshold <= 100:
        raise _untrue("its saturation threshold is no percentage")
    if origin.settings.bundle_url and not WEB_ADDRESS.fullmatch(origin.settings.bundle_url):
        raise _untrue("the address of its bundle is no web address")
    return origin


def _require_known_release(release: object) -> None:
    if isinstance(release, str) and _RELEASE.fullmatch(release) and _numbers(release) > _numbers(__version__):
        raise _verifier_is_older(f"release {release}")
    if release not in (*EARLIER_RELEASES, __version__):
        raise _untrue(f"names {excerpt(release)}, which is no release")


def require_possible_release(settings: Settings, history: History) -> None:
    """An older release's pages are not checked, so naming one would be a way to forge them."""
    if EARLIER_RELEASES.get(settings.release, settings.scorers) != settings.scorers:
        raise _untrue(f"names scorers that release {settings.release} did not have")
    for release in sorted({run.start.release for run in history.runs.values()}):
        if _RELEASE.fullmatch(release) and _numbers(release) > _numbers(settings.release):
            raise _untrue(f"names release {settings.release}, though the ledger shows {release} in use by then")


def has_tracks(release: str) -> bool:
    return _numbers(release) >= [1, 2]


def _numbers(release: str) -> list[int]:
    return [int(number) for number in release.split(".")]


def require_possible_scorers(settings: Settings, history: History, todays_scorers: dict[str, int]) -> None:
    """Only runs of the site's scorer are ranked, so naming another would be a way to leave rivals out."""
    recorded = {(run.dataset.record.benchmark, each.scorer) for run in history.runs.values() for each in run.scores}
    for benchmark, scorer in sorted(recorded):
        if settings.scorers.get(benchmark, 0) < scorer:
            raise _untrue(f"names an older scorer of {benchmark} than the ledger had by then")

    if settings.release != __version__ or settings.scorers == todays_scorers:
        return
    scored_benchmarks = {benchmark for benchmark, _ in recorded}
    others = set(settings.scorers.items()) - set(todays_scorers.items())
    others_in_use = {(benchmark, scorer) for benchmark, scorer in others if benchmark in scored_benchmarks}
    if not others_in_use or not others_in_use <= recorded:
        raise _untrue("names scorers that neither this release nor the ledger has")


def _untrue(cause: str) -> BenchError:
    return BenchError(PLACE, cause)


def _verifier_is_older(named: str) -> BenchError:
    cause = f"names {named}, so this verifier ({__version__}) is older than the site"
    return VerifierIsOlder(PLACE, cause, "a newer prbench can check it")
