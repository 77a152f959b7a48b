import gc
import os

import pytest
from fake_api import FakeApi
from helpers import Workspace

gc.set_threshold(200_000)  # Collecting less often makes the tests quicker.
PROVIDER_URLS = ("ANTHROPIC_BASE_URL", "OPENAI_BASE_URL", "GOOGLE_GEMINI_BASE_URL", "LOCAL_BASE_URL")
# Which traps a tiny holdout has depends on its seed, and no test may pass or fail by luck.
HOLDOUT_SEED = "quince harbour velvet orbit maple"


@pytest.fixture(autouse=True)
def offline(monkeypatch):
    """No test sees a real key, and every provider points at a loopback port that is never open."""
    for name in list(os.environ):
        if name.startswith(("ANTHROPIC_", "OPENAI_", "GOOGLE_", "GEMINI_", "LOCAL_", "PRBENCH_", "HOLDOUT_")):
            monkeypatch.delenv(name)
    for name in PROVIDER_URLS:
        monkeypatch.setenv(name, "http://127.0.0.1:0")


@pytest.fixture(scope="session", autouse=True)
def cached_bytecode():
    """Tests start many processes, and compiling would take most of their time."""
    with pytest.MonkeyPatch.context() as patch:
        patch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
        yield


@pytest.fixture
def empty(tmp_path):
    return Workspace(tmp_path / "workspace")


@pytest.fixture(scope="session")
def sealed_template(tmp_path_factory):
    workspace = Workspace(tmp_path_factory.mktemp("template") / "workspace")
    workspace.ok("generate --public-n 10 --holdout-n 6 --holdout-seed", HOLDOUT_SEED)
    workspace.commit()
    return workspace


@pytest.fixture
def workspace(sealed_template, tmp_path):
    """Two public splits of 10 packets and two sealed holdouts of 6, with no run yet."""
    return sealed_template.copy(tmp_path / "workspace")


@pytest.fixture
def api(offline, monkeypatch):
    """Every provider, on loopback, answering as `rules` would."""
    server = FakeApi()
    for name, value in server.environment.items():
        monkeypatch.setenv(name, value)
    yield server
    server.shutdown()
    server.server_close()


@pytest.fixture(scope="session")
def season_template(tmp_path_factory):
    workspace = Workspace(tmp_path_factory.mktemp("season") / "workspace")
    workspace.ok("generate --split public --split holdout --public-n 4 --holdout-n 3 --holdout-seed", HOLDOUT_SEED)
    workspace.commit()
    for solver, split in (("rules", "public"), ("naive", "public"), ("rules", "holdout")):
        workspace.ok(f"run --solver {solver} --split {split}")
    return workspace


@pytest.fixture
def season(season_template, tmp_path):
    """Runs 4 (rules) and 10 (naive) on 4 public packets, and run 16 (rules) on a sealed holdout of 3."""
    return season_template.copy(tmp_path / "season")
