"""An auditor downloads the bundle from the site."""

import html
import re
import subprocess
import sys
import zipfile

import pytest
from helpers import SALT

from prbench import release_files
from prbench.site.downloads import bundle


def audit_page(workspace):
    return (workspace / "site/audit.html").read_text("utf-8")


def contents(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


@pytest.fixture
def small_product(monkeypatch, tmp_path):
    readme = tmp_path / "README.md"
    readme.write_text("Another copy's words.")
    monkeypatch.setattr(release_files, "product_files", lambda: {"README.md": readme})


def test_the_commands_on_the_page_pass_on_the_download(season, tmp_path):
    season.configure(site={"title": "Private words"})
    season.ok("leaderboard")
    downloads = tmp_path / "downloads"
    downloads.mkdir()
    for name in ("prbench.zip", "checkpoint.txt"):
        assert f'href="{name}"' in audit_page(season)
        (downloads / name).write_bytes((season / "site" / name).read_bytes())

    commands = html.unescape(re.search(r"<pre>\s*(python3 -m zipfile.*?)</pre>", audit_page(season), re.DOTALL)[1])
    unpack, change_folder, verify = (line.split()[1:] for line in commands.splitlines())
    subprocess.run([sys.executable, *unpack], cwd=downloads, check=True)
    folder = downloads / change_folder[0]
    said = subprocess.run([sys.executable, "-B", *verify], cwd=folder, check=True, capture_output=True, text=True)
    assert "[verify] PASS" in said.stdout

    held = contents(downloads / "prbench.zip")
    assert not [name for name in held if re.search(r"data/holdout|results/000016|bench\.config", name)]
    sealed_key = (season / "data/holdout/key.jsonl").read_bytes().splitlines()[0]
    assert not any(sealed_key in content for content in held.values())


def test_another_verifier_passes_the_bundle_after_its_sets_have_moved(season, small_product, monkeypatch):
    season.ok("leaderboard")
    monkeypatch.setattr(release_files, "product_files", dict)
    season.ok("reveal --salt", SALT)
    season.ok("generate --split public --public-seed other --public-n 2 --replace")
    assert "bundle on the site" in season.ok("verify --strict").out


def test_a_forged_bundle_fails(season, small_product):
    season.ok("leaderboard")
    path = season / "site/prbench.zip"
    honest = contents(path)
    replies = "prbench/results/000004/replies.jsonl"
    forgeries = {
        "is not what the ledger gives": {**honest, replies: b"{}\n"},
        "lacks results/000004": {name: content for name, content in honest.items() if name != replies},
        "data/holdout/key.jsonl": {**honest, "prbench/data/holdout/key.jsonl": b""},
        "no part of a bundle": {**honest, "prbench/docs/../../x": b""},
    }
    for cause, forged in forgeries.items():
        with zipfile.ZipFile(path, "w") as archive:
            for name, content in forged.items():
                archive.writestr(name, content)
        assert cause in season.refused("verify", status=1)
    path.unlink()
    assert "site/prbench.zip: is missing" in season.refused("verify", status=1)


def test_a_large_bundle_comes_in_parts(season, small_product, monkeypatch, tmp_path):
    monkeypatch.setattr(bundle, "PART_BYTES", 20_000)
    season.ok("leaderboard")
    parts = sorted((season / "site").glob("prbench.zip*"))
    assert len(parts) > 1
    assert all(part.stat().st_size <= 20_000 and f'href="{part.name}"' in audit_page(season) for part in parts)
    assert "cat prbench.zip.* &gt; prbench.zip" in audit_page(season)
    (tmp_path / "joined.zip").write_bytes(b"".join(part.read_bytes() for part in parts))
    assert "prbench/receipts/ledger.jsonl" in contents(tmp_path / "joined.zip")
    season.ok("verify")

    parts[-1].unlink()
    assert "is not a whole zip" in season.refused("verify", status=1)


@pytest.mark.parametrize(
    ("settings", "said"),
    [
        ({"publish_splits": ["holdout"]}, "which the operator does not publish"),
        ({"site": {"bundle_url": "https://example.org/b.zip"}}, 'href="https://example.org/b.zip"'),
    ],
)
def test_a_site_without_the_bundle_says_where_to_get_it(season, settings, said):
    season.configure(**settings)
    season.ok("leaderboard")
    assert said in audit_page(season)
    assert not list((season / "site").glob("prbench.zip*"))
    season.ok("verify")


def test_no_bundle_is_offered_while_a_holdout_is_uncommitted(empty):
    empty.ok("generate --split holdout --holdout-n 3")
    empty.ok("leaderboard")
    assert "is not sealed yet" in audit_page(empty)
    assert not (empty / "site/prbench.zip").exists()


def test_the_bundles_address_must_be_a_web_address(season):
    season.configure(site={"bundle_url": "javascript:alert(1)"})
    assert "site.bundle_url" in season.refused("leaderboard")
