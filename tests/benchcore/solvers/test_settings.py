"""A model's settings reach the wire, are recorded, and tell its runs apart."""

import pytest
from fake_api import KEY, PROVIDERS, Fail, solved
from helpers import snapshot

SYSTEM = "Be careful. <b>Très</b> careful."
SENT = {
    "anthropic": {"system": SYSTEM, "temperature": 0, "max_tokens": 900, "output_config": {"effort": "low"}},
    "openai": {"instructions": SYSTEM, "temperature": 0, "max_output_tokens": 900, "reasoning": {"effort": "low"}},
    "local": {"temperature": 0, "max_tokens": 900, "reasoning_effort": "low"},
    "gemini": {
        "systemInstruction": {"parts": [{"text": SYSTEM}]},
        "generationConfig": {"temperature": 0, "maxOutputTokens": 900, "thinkingConfig": {"thinkingLevel": "LOW"}},
    },
}


@pytest.fixture
def system(workspace):
    (workspace / "careful.txt").write_bytes(f"\ufeff{SYSTEM}\r\n".encode())
    return workspace / "careful.txt"


@pytest.mark.parametrize("provider", PROVIDERS)
def test_the_command_line_and_the_config_give_the_same_run(workspace, api, system, provider):
    run = f"run --solver {provider}:m --split public --limit 1"
    flags = "--temperature 0 --effort low --max-output-tokens 900 --set metadata.team=7"
    report = workspace.json(f"{run} {flags} --system", system)
    body = api.requests[0].body
    assert {name: body[name] for name in SENT[provider]} == SENT[provider] and body["metadata"] == {"team": 7}
    assert provider != "local" or body["messages"][0] == {"role": "system", "content": SYSTEM}
    assert set(report["settings"]) == {"temperature", "effort", "max_output_tokens", "set.metadata.team", "system"}

    settings = {"temperature": 0, "effort": "low", "max_output_tokens": 900, "set": {"metadata.team": 7}}
    workspace.configure(models={"*": {**settings, "system": "careful.txt"}})
    assert workspace.json(run)["run"] == report["run"]
    assert workspace.json(f"{run} --temperature 1")["run"] != report["run"]


def test_a_temperature_goes_to_the_version_of_anthropics_api_that_takes_it(workspace, api):
    rejection = Fail(400, {"error": {"message": "temperature: Extra inputs are not permitted"}})
    api.respond = lambda request: solved(request) if request.headers["anthropic-version"] < "2026" else rejection
    workspace.ok("run --solver anthropic:m --split public --limit 2 --concurrency 1 --temperature 0.5")
    assert [request.body["temperature"] for request in api.requests] == [0.5] * 3


def test_a_name_and_a_system_prompt_are_published_and_bound(workspace, api, system):
    run = "run --solver local:m --split public --name careful"
    workspace.ok(run, "--system", system)
    assert "stands for local:m (system=" in workspace.refused(run)
    workspace.ok("leaderboard")
    (page,) = (workspace / "site/models").iterdir()
    assert "&lt;b&gt;Très" in page.read_text("utf-8") and ">careful<" in (workspace / "site/index.html").read_text(
        "utf-8"
    )
    workspace.rechain([{**row, "system": "Other."} if "system" in row else row for row in workspace.receipts()])
    assert "system prompt" in workspace.refused("verify", status=1)


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        ("--temperature nan", "outside 0 to 2"),
        ("--set tier=flex", "not JSON"),
        ("--set messages=[]", "the benchmark fills it"),
        (f"""--set 'user="{KEY}"'""", "holds a secret"),
        ("--system missing.txt", "missing.txt"),
        ("--name openai:best", "no colon"),
        ("--solver local:other --name both", "only one solver"),
        ("--split pubic", "Did you mean 'public'"),
        ("--solver nosuch", "no such baseline"),
    ],
)
def test_a_bad_setting_is_refused_before_anything_is_bought(workspace, api, flags, said):
    refusal = workspace.refused(f"run --solver local:m --split public {flags}")
    assert said in refusal and KEY not in refusal and not api.requests and not workspace.receipts("run_start")


def test_every_solver_runs_on_every_split_without_a_generate_first(empty, api):
    line = "run --solver local:m --solver rules --split public --split public_hard --limit 2 --temperature 1"
    assert [each["calls"] for each in empty.json(line, "--dry-run")["runs"]] == [2, 2, 0, 0] and not snapshot(
        empty.root
    )
    pairs = [(each["solver"], each["split"]) for each in empty.json(line)["runs"]]
    assert pairs == [(solver, split) for solver in ("local:m", "rules") for split in ("public", "public_hard")]
    assert "no such data set" in empty.refused("run --solver rules --split holdout")
    empty.ok("verify")
