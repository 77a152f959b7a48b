"""`prbench.problem()`, the `root` of the public functions, and the page that describes them."""

import pickle
import re

import pytest
from helpers import REPOSITORY, process
from tiny_counties import use_tiny_counties

import prbench
import strata_bench
from benchcore.workspace.training_items import GROUPS_KEPT
from prbench.benchmarks import CATALOG

FAR = 10**12
# The baseline that does the work, for each split that is quick to build.
ABLE_BASELINES = {
    "public": "rules",
    "public_hard": "rules",
    "public_frontier": "expert",
    "strata_classic": "literalist",
    "strata_public": "literalist",
    "strata_frontier": "econometrician",
}
DIGEST = "b5add8e58e1de899bb1f26d8a110f21a3890a91b8d59bd6612d8f896f9e14be2"
PRINT_DIGEST = f"""
import hashlib, prbench
problems = [prbench.problem(split, seed="é", index={FAR}) for split in {list(ABLE_BASELINES)}]
print(hashlib.sha256("".join(each.item.id + each.item.prompt for each in problems).encode()).hexdigest())
"""


@pytest.fixture(autouse=True)
def no_workspace(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def counties_built(monkeypatch):
    return use_tiny_counties(monkeypatch)


@pytest.mark.parametrize("split", ABLE_BASELINES)
def test_a_far_problem_rewards_the_work_survives_a_pickle_and_writes_nothing(split, tmp_path):
    benchmark, recipe = CATALOG.recipe(split)
    problem = prbench.problem(split, seed=7, index=FAR)
    answer = benchmark.baselines(recipe.tier)[ABLE_BASELINES[split]](problem.item)
    score = problem.grade(answer)
    assert isinstance(problem, prbench.Problem) and isinstance(score, prbench.Score)
    assert score.composite > 70 and problem.grade("No idea.").composite == 0
    copy = pickle.loads(pickle.dumps(problem))
    assert copy == problem and copy.item == problem.item and copy.grade(answer) == score
    assert prbench.problem(split, seed="7", index=FAR).item == problem.item
    assert prbench.problem(split, seed=8, index=FAR).item.id != problem.item.id
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("split", ABLE_BASELINES)
def test_the_published_seed_gives_no_test_item_and_no_canary(split):
    def content(item):
        return item.prompt.replace(item.id, "")

    test_items = prbench.load_items(split)
    seed = CATALOG.splits[split].seed
    items = [prbench.problem(split, seed=seed, index=index).item for index in range(40)]
    assert len({item.id for item in items}) == len(set(map(content, items))) == 40
    assert not {item.id for item in items} & {item.id for item in test_items}
    assert not set(map(content, items)) & set(map(content, test_items))
    assert not [item for item in items if "canary" in item.prompt]


def test_indices_walk_through_the_tasks_of_a_world():
    ids = [prbench.problem("strata_classic", seed=1, index=index).item.id.split("/") for index in range(37)]
    tasks = [item.id.split("/")[1] for item in prbench.load_items("strata_classic")]
    assert [task for _, task in ids] == [*tasks, tasks[0]]
    assert ids[0][0] == ids[35][0] != ids[36][0]


def test_a_county_is_built_once_and_only_a_few_are_kept(counties_built):
    problems = [prbench.problem("county_public", seed="kept", index=index) for index in range(3 * GROUPS_KEPT)]
    tables = [problem.item.files["sales.csv"] for problem in problems]
    assert counties_built == [8, 4, 0, 6]
    assert tables[0] == tables[2] != tables[3]
    assert problems[0].grade({"estimate": 1.5}).composite > problems[0].grade({"estimate": 3}).composite

    prbench.problem("county_public", seed="kept", index=FAR)
    assert problems[0].item.files["sales.csv"] == tables[0]
    assert len(counties_built) == GROUPS_KEPT + 2


def test_the_published_counties_load_without_a_workspace_and_are_no_problems(counties_built):
    published = {item.files["sales.csv"] for item in prbench.load_items("county_public")}
    problem = prbench.problem("county_public", seed=CATALOG.splits["county_public"].seed, index=0)
    assert len(published) == 6 and problem.item.files["sales.csv"] not in published


def test_problems_never_change():
    """The suite runs on several Pythons, and each must give this digest."""
    assert process("-c", PRINT_DIGEST).out.strip() == DIGEST


@pytest.mark.parametrize(
    ("split", "seed", "index", "said"),
    [
        ("holdout_hard", 1, 0, "Use 'public_hard'"),
        ("strata_holdout", 1, 0, "Use 'strata_public'"),
        ("strata_holdout_frontier", 1, 0, "Use 'strata_frontier'"),
        ("county_holdout", 1, 0, "Use 'county_public'"),
        ("pubic_hard", 1, 0, "Did you mean 'public_hard'"),
        ("public", None, 0, "seed=None"),
        ("public", 1.5, 0, "seed=1.5"),
        ("public", 1, -1, "index=-1"),
        ("public", 1, "3", "index='3'"),
    ],
)
def test_bad_arguments_are_refused_with_a_remedy(split, seed, index, said):
    with pytest.raises(prbench.BenchError, match=said):
        prbench.problem(split, seed=seed, index=index)


def test_a_root_that_does_not_exist_is_refused(tmp_path):
    (tmp_path / "empty").mkdir()
    calls = [
        lambda **where: prbench.load_items("public", **where),
        lambda **where: prbench.grade("public", "public-0001", "", **where),
        lambda **where: strata_bench.evaluate_submission(REPOSITORY / "submissions/examples/literalist.json", **where),
    ]
    for call in calls:
        assert call() == call(root="empty")
        with pytest.raises(prbench.BenchError, match="no such folder"):
            call(root="typo")


def test_the_documented_python_runs_and_prints_what_the_page_shows(tmp_path, capsys):
    page = (REPOSITORY / "docs/python-api.md").read_text("utf-8")
    first, *others = re.findall(r"```python\n(.*?)```", page, re.DOTALL)
    exec(first, {})
    assert f"```text\n{capsys.readouterr().out}```" in page
    for example in others:
        exec(example, {})
    assert (tmp_path / "trial/results").is_dir()
