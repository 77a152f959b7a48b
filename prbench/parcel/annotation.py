"""What the site marks in a packet, and what it adds to an answer's verdict on each trap."""

from __future__ import annotations

from benchcore.benchmark import Annotation
from prbench.parcel.frontier.evidence import evidence
from prbench.parcel.key import Key
from prbench.parcel.scoring import score
from prbench.parcel.scoring.answer import Answer
from prbench.parcel.scoring.explain import name_by_comp

COMP_ID_LENGTH = len("C01")


def annotate(key: Key, prompt: str) -> dict[str, Annotation]:
    """The lines that hold a trap, its evidence or a decoy, each with its label."""
    traps = name_by_comp(key.trap_comps)
    labels = {comp: Annotation("trap", trap) for comp, trap in traps.items()}
    for comp, decoy in name_by_comp(key.decoys).items():
        labels[comp] = Annotation("decoy", decoy)

    lines = prompt.split("\n")
    annotations: dict[str, Annotation] = {}
    for line, comp in evidence(prompt, traps):
        about = f"{annotations[line].about} and {comp}" if line in annotations else comp
        annotations[line] = Annotation("evidence", traps[comp], about)
    for line in lines:
        comp, rest = line[:COMP_ID_LENGTH], line[COMP_ID_LENGTH:]
        if comp in labels and (not rest or rest.startswith((" ", "|"))):
            annotations[line] = labels[comp]
    if "jurisdiction_mismatch" in key.traps:
        for line in lines:
            if line.startswith("mailing address"):
                annotations[line] = Annotation("trap", "jurisdiction_mismatch")
    return annotations


def remarks(key: Key, answer: Answer) -> dict[str, str]:
    """A trap counts as handled by what was done with its comps. Its flag earns points of its own."""
    raised = score.raised_flags(key, answer)
    results = score.mark(key, answer).traps
    found = {}
    for trap in key.traps:
        if results[trap] == "handled" and trap not in raised:
            found[trap] = "but its flag was not raised"
        elif results[trap] == "missed" and trap in raised:
            found[trap] = "though its flag was raised"
    return found
