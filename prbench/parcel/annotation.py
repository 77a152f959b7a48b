"""Which lines of a packet hold a trap or a decoy, for the site to mark."""

from __future__ import annotations

from benchcore.benchmark import Annotation
from prbench.parcel.key import Key
from prbench.parcel.scoring.explain import name_by_comp

COMP_ID_LENGTH = len("C01")


def annotate(key: Key, prompt: str) -> dict[str, Annotation]:
    """The lines that hold a trap or a decoy, each with its label."""
    labels = {comp: Annotation("trap", trap) for comp, trap in name_by_comp(key.trap_comps).items()}
    for comp, decoy in name_by_comp(key.decoys).items():
        labels[comp] = Annotation("decoy", decoy)

    lines = prompt.split("\n")
    annotations = {}
    for line in lines:
        comp, rest = line[:COMP_ID_LENGTH], line[COMP_ID_LENGTH:]
        if comp in labels and (not rest or rest.startswith((" ", "|"))):
            annotations[line] = labels[comp]
    if "jurisdiction_mismatch" in key.traps:
        for line in lines:
            if line.startswith("mailing address"):
                annotations[line] = Annotation("trap", "jurisdiction_mismatch")
    return annotations
