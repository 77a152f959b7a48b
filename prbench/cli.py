"""Every `prbench` command and its flags."""

from __future__ import annotations

from benchcore.cli import Command, Program, count, generate_command, run_command

_IN, _CORE = "prbench.commands.", "benchcore.commands."
_SPLIT = "a split's name or a data set's id"
_SALT = "a long phrase that only you know (default: $PRBENCH_SALT, or a prompt)"

COMMANDS = [
    Command("demo", _IN + "demo:demo", "do the whole job offline, in a folder of its own", "")
    .add("folder", "default: demo", nargs="?", default="demo", metavar="DIR"),
    Command("doctor", _IN + "doctor:doctor", "say what state the workspace is in, and what to run next", ""),
    generate_command("--split public --public-n 100"),
    Command("commit", _IN + "seal:commit", "seal every uncommitted holdout", '--salt "six or more random words"')
    .add("--salt", _SALT, metavar="S"),
    run_command("--solver rules --split public_hard"),
    Command("score", _IN + "score:score", "grade a file of answers; records nothing", "answers.jsonl --split public")
    .add("answers", 'one line per item: {"id": "...", "response": "..."}', metavar="ANSWERS.jsonl")
    .add("--split", _SPLIT, metavar="NAME")
    .add("--key", "a key file, instead of --split", metavar="KEY.jsonl")
    .switch("--explain", "say why each point was lost, unless the set is sealed"),
    Command(
        "export", _CORE + "exchange:export", "write a split's prompts, to be answered elsewhere",
        "--split public -o prompts.jsonl", "jsonl openai-batch json",
    )
    .add("--split", _SPLIT, required=True, metavar="NAME")
    .add("-o --output", "default: standard output", metavar="FILE")
    .add("--model", "the model that a batch is for", metavar="ID")
    .switch("--sealed", "allow a sealed holdout; this leaves a receipt"),
    Command("submit", _CORE + "exchange:submit", "record answers made elsewhere", "a.jsonl --split public --name mine")
    .add("files", "plain answers, batch output or STRATA submissions", nargs="+", metavar="FILE")
    .add("--split", _SPLIT, required=True, metavar="NAME")
    .add("--name", "the name to publish; later parts use the same", required=True, metavar="N")
    .switch("--again", "repeat a finished run; a repeat is listed and never ranked"),
    Command("import", _IN + "import_sales:import_sales", "make a split of county sales", "a.csv --map a.json --name a")
    .add("extract", "a delimited text file", metavar="EXTRACT.csv")
    .add("--map", "what the columns mean; without it, a map is proposed", metavar="MAP.json")
    .add("--name", "the new split's name", metavar="NAME")
    .add("--n", "at most this many packets (default: 200)", type=count, default=200, metavar="N")
    .add("--seed", "for the draw of subjects", default="real-sales", metavar="S")
    .switch("--plant", "add the mechanical traps to the real rows")
    .switch("--replace", "retire an earlier import of this name"),
    Command("show", _IN + "show:show", "print an item, its key, a reply and the points lost", "public-0003")
    .add("item", "an item's id or, with --split, its position", metavar="ITEM")
    .add("--split", _SPLIT, metavar="NAME")
    .add("--solver", "show this solver's reply", metavar="S")
    .add("--run", "show this run's reply", type=count, metavar="N")
    .switch("--sealed", "allow an item of a sealed holdout"),
    Command("compare", _IN + "compare:compare", "say whether the data separate two solvers", "rules naive")
    .add("first", "a solver, or a run's number", metavar="A")
    .add("second", "another", metavar="B")
    .add("--split", "only this split", metavar="NAME"),
    Command("leaderboard", _IN + "leaderboard:leaderboard", "verify, then build site/", ""),
    Command("auto", _IN + "auto:auto", "benchmark new and pinned models, verify, build site/ and drafts/", "--dry-run")
    .switch("--dry-run", "only report the queue and its cost")
    .switch("--bootstrap", "mark every model that is listed today as seen"),
    Command("verify", _IN + "verify:verify", "check every receipt and re-score every reply", "--strict")
    .add("--checkpoint", "prove that the ledger extends this one; may be repeated", action="append", metavar="FILE")
    .add("--signers", "check the checkpoint's FILE.sig against this allowed-signers file", metavar="FILE")
    .switch("--strict", "fail on anything that can't be checked")
    .switch("--reproduce", "also make the data sets again from their seeds, and re-run the baselines"),
    Command("checkpoint", _IN + "verify:checkpoint", "print the ledger's checkpoint, for others to keep", "-o cp.txt")
    .add("-o --output", "also write it to this file", metavar="FILE")
    .add("--sign", "write FILE.sig with this private SSH key", metavar="KEY"),
    Command("bundle", _IN + "bundle:bundle", "zip all that an auditor needs, and nothing sealed", "-o audit.zip")
    .add("-o --output", "default: prbench.zip", default="prbench.zip", metavar="FILE.zip"),
    Command("reveal", _IN + "seal:reveal", "end the season: open the sealed holdouts for good", '--salt "your words"')
    .add("--salt", "the one that `commit` was given (default: $PRBENCH_SALT, or a prompt)", metavar="S")
    .add("--split", "only this split; may be repeated", action="append", metavar="NAME"),
    Command("rescore", _IN + "correct:rescore", "grade the runs of an older scorer anew", ""),
    Command("retract", _IN + "correct:retract", "take a run out of the ranking", '412 --reason "wrong endpoint"')
    .add("run", "the run's number", type=count, metavar="RUN")
    .add("--reason", "published beside the run", required=True, metavar="TEXT"),
]  # fmt: skip

PROGRAM = Program(
    "prbench",
    "Test whether a model knows what a number in a public record is, with scores that anyone can check.",
    "prbench.benchmarks:CATALOG",
    COMMANDS,
    "New here? Try `{0} demo`. `{0} doctor` says what to run next.",
)


def main(argv: list[str] | None = None) -> int:
    return PROGRAM.main(argv)
