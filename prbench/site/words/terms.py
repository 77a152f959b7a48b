"""What the site's words mean, and links from a sentence to their explanations."""

from __future__ import annotations

import re
from dataclasses import dataclass

from benchcore.base.markup import Content, Html, tag
from prbench.site import links


@dataclass(frozen=True)
class Term:
    """`forms` are its other spellings in a sentence, beside the plural in -s."""

    name: str
    meaning: str
    forms: tuple[str, ...] = ()

    @property
    def anchor(self) -> str:
        return self.name.replace(" ", "-")

    @property
    def spellings(self) -> tuple[str, ...]:
        return (self.name, f"{self.name}s", *self.forms)


TERMS_BY_TOPIC = {
    "The questions": (
        Term("item", "An item is one question that a solver answers. Its right answer is kept apart, in the key."),
        Term("task", "A task is one of the 36 questions that are asked about each world. It is then one item."),
        Term(
            "packet",
            "A packet is one question about a house's value. It describes the house, and lists recent sales "
            "as the county's records show them.",
        ),
        Term("comp", "A comp, or comparable sale, is one of the sales in a packet. The house is valued from them."),
        Term(
            "world",
            "A world is an invented city with its own history of rents, and the scattered documents that report it. "
            "STRATA-Bench asks several questions about each world.",
        ),
        Term(
            "county",
            "A county is the local government that records sales of land in the United States. "
            "In the county study, a county is a whole invented set of raw tables, such as sales, deeds and owners. "
            "They are too large to read, so a model queries them to answer a few questions.",
            ("counties",),
        ),
        Term(
            "trap",
            "A trap is a record that misleads whoever takes it at face value, such as the price of a sale within a "
            "family. The evidence that gives it away is always there. The county study calls its traps faults.",
            ("fault", "faults"),
        ),
        Term("decoy", "A decoy is an honest record that looks like a trap. Throwing it out is a mistake too."),
        Term(
            "tier",
            "A tier is one way of making a benchmark's questions, and sets how hard they are. "
            "Standard is the easiest, and frontier is the hardest.",
        ),
        Term("level", "A county's level says how many kinds of fault were planted in it. Level 0 is clean."),
        Term(
            "split",
            "A split is the name that commands use for a kind of data set, such as public_hard. It says which "
            "benchmark and tier the questions come from, and whether they are public or a holdout.",
        ),
        Term(
            "sealed holdout",
            "A holdout is a data set whose questions are kept secret, so that no model can have been trained on them. "
            "It is sealed when a fingerprint of its answers goes into the ledger before any run, so that they can't "
            "be changed later. Until it is revealed, the site shows only rounded totals for it.",
            ("holdout", "holdouts", "sealed"),
        ),
        Term(
            "season",
            "A season is the time for which one set of holdouts stays sealed. At its end they are revealed, "
            "so that anyone can check their scores, and fresh ones take their place.",
        ),
    ),
    "The answers": (
        Term("solver", "A solver is whatever answers the questions: an AI model, a program or a baseline."),
        Term(
            "baseline",
            "A baseline is a fixed program that comes with the benchmark. It shows what a careless or a careful "
            "method scores, and it takes no place in the ranking.",
        ),
        Term(
            "run",
            "A run is one pass of one solver through one data set. Only a solver's first complete run with given "
            "settings is ranked, so nobody can repeat a run until the score is good.",
        ),
        Term(
            "track",
            "A track holds the solvers that had the same means, and only those are ranked together. In the county "
            "study, each budget of queries is a track, and so is having the files themselves.",
        ),
        Term(
            "budget",
            "A model reads a county's tables by asking queries in SQL, the language of databases. Its budget is how "
            "many it may ask for one item. It is fixed with the data set, before any model has run.",
            ("queries",),
        ),
        Term(
            "settings",
            "Settings are what a model was run with, and stand in small type below its name. max_output_tokens is the "
            "longest reply allowed, temperature adds randomness, and effort says how much to reason. system is a "
            "fingerprint of an extra instruction, which the model's page shows in full. "
            "One model with different settings is ranked once for each, and a badge may give them a short name.",
        ),
        Term(
            "custom endpoint",
            "The model bears a vendor's name, but was called at another address than that vendor's own, "
            "such as a proxy. Nothing shows that the vendor's model gave the replies.",
        ),
        Term(
            "try",
            "Each time that a solver is started on a data set is a try, whatever its settings, and whether or not it "
            "finishes. Rankings show the number, since the best of many tries flatters a model.",
            ("tries",),
        ),
        Term(
            "sample",
            "A model may answer differently each time, so the operator can announce several runs in advance. "
            "Each is a sample. Together they count as one try, and their mean is ranked.",
        ),
        Term(
            "retracted run",
            "The operator can withdraw a run, and must give a reason. It stays in the ledger, "
            "and the run that takes its place is marked.",
        ),
        Term(
            "resumed",
            "A run that stopped or was killed can be started again, and goes on with the items that have no reply. "
            "Each restart is counted, since stopping at every bad reply would flatter a model.",
        ),
        Term(
            "adopted",
            "After a crash, a reply that was stored without its receipt is taken in, so that it is not paid for twice. "
            "Nothing shows that the model wrote it. A crash leaves at most one for each call that was under way.",
        ),
        Term("unconfined", "The solver is code that could have read the answers. It is listed last, without a rank."),
        Term(
            "submitted",
            "The answers were made elsewhere, and nothing shows how. They are listed last, without a rank.",
        ),
        Term("cut off", "A reply is cut off when it reaches the limit on its length before the answer. It scores 0."),
        Term("unparsed", "A reply is unparsed when no answer in the required form can be found in it. It scores 0."),
        Term("refused", "A reply counts as refused when the model declines to answer. It scores 0."),
        Term("rejected", "An item counts as rejected when the provider won't accept its prompt. It scores 0."),
        Term(
            "hard fail",
            "A hard fail is a misleading act in a STRATA-Bench answer, such as passing off an estimate as a published "
            "figure. It costs the answer 45% of what it would have earned otherwise. "
            "The wrong rows behind it cost points too, and often all of them. Hard fails are that benchmark's traps.",
        ),
        Term("false alarm", "A false alarm is a solver's report of a trap in an item that doesn't have it."),
    ),
    "The figures": (
        Term(
            "interval",
            "A score depends on which questions happened to be drawn. Its 95% interval is the range in which "
            "the score on endlessly many such questions is likely to lie. Fewer questions give a wider interval.",
        ),
        Term(
            "tie",
            "Two models are tied when the 95% interval of the difference between their scores includes zero. "
            "Ties can overlap: A may be tied with B, and B with C, while A is clearly ahead of C.",
            ("tied",),
        ),
        Term(
            "rank",
            "A rank is the range of places that the data allow. A model ranked 2–4 is clearly behind one model and "
            "tied with two, so it could be second, third or fourth. A model without ties has a single place.",
        ),
        Term(
            "cost",
            "A cost is the price in US dollars of the tokens for one run through the whole data set. For samples it "
            "is their mean. It is unknown where no price was set, or where the server reported no tokens.",
        ),
        Term(
            "failure map",
            "A failure map shows how often each solver handled each trap. Red cells were mostly missed, "
            "and blue cells were mostly handled. For rent histories it counts hard fails, and red means many.",
        ),
        Term(
            "separation",
            "The front page leads with the data set that has the most pairs of models that are not tied. "
            "Among equals, it takes the one with more models, then the one with the most intervals that don't overlap, "
            "counting baselines too, then a sealed one, and then the first in the menu.",
            ("separates",),
        ),
        Term(
            "saturation",
            "A test is saturated when it has become too easy to tell models apart. A trap is saturated when every "
            "model nearly always handles it. A data set is saturating when its best model reaches the bar, "
            "which is set a little below full marks, or below the expert baseline's score where there is one.",
            ("saturated", "saturating"),
        ),
        Term(
            "contamination",
            "A model is contaminated when the public questions were in its training data. "
            "The sign of it is a clearly higher score on them than on the holdout. "
            "Its public score is then listed last, without a rank.",
            ("contaminated",),
        ),
    ),
    "The record": (
        Term(
            "ledger",
            "The ledger is the list of all that was done: each data set, run and score is a line in it, called a "
            "receipt. Each receipt holds a fingerprint of the one before, so none can be changed unnoticed.",
            ("receipt", "receipts"),
        ),
        Term(
            "checkpoint",
            "A checkpoint is a short fingerprint of the whole ledger up to one receipt. If you keep today's, "
            "you can check later that the ledger has only grown, and that its past was not rewritten.",
        ),
        Term(
            "bundle",
            "The bundle is a zip file with the ledger, the public questions and replies, "
            "and a program that checks the scores without a network.",
        ),
        Term("scorer", "The scorer is the program that grades replies. Its number goes up when it is mended."),
        Term(
            "seed",
            "A seed is the text from which all the random choices in a data set follow. "
            "Whoever has it can make the same questions again, so a holdout's seed is secret.",
        ),
        Term(
            "correction",
            "When a mistake in the scoring is mended, the stored replies are scored again. A correction shows "
            "the recorded figure beside today's. The ledger keeps the old one, and rankings use the new.",
            ("corrected",),
        ),
    ),
}
_BY_SPELLING = {spelling: term for terms in TERMS_BY_TOPIC.values() for term in terms for spelling in term.spellings}
# The longest spelling is tried first. A word within a name, such as holdout-1a2b, is no term.
_ANY_SPELLING = "|".join(sorted(_BY_SPELLING, key=len, reverse=True))
_TERM_IN_TEXT = re.compile(rf"(?<![\w-])({_ANY_SPELLING})(?![\w-])", re.IGNORECASE | re.ASCII)


def link(word: str, up: str = "", text: str = "") -> Html:
    """`word` is any spelling of a term. `up` leads from the page that has the link to the root."""
    return tag("a.term", text or word, href=f"{up}{links.TERMS_PAGE}#{_BY_SPELLING[word.lower()].anchor}")


def linked(text: str, up: str = "") -> list[Content]:
    """The text, in which the first mention of each term leads to its explanation."""
    pieces: list[Content] = []
    mentioned = set()
    for piece in _TERM_IN_TEXT.split(text):
        term = _BY_SPELLING.get(piece.lower())
        pieces.append(link(piece, up) if term and term not in mentioned else piece)
        mentioned.add(term)
    return pieces


def note(text: str) -> Html:
    """A paragraph in small type, for a page at the root of the site."""
    return tag("p.soft", linked(text))
