"""A build that is killed, or that meets another, harms no site and leaves nothing for good."""

import threading

import pytest
from helpers import process, snapshot

from prbench.site import build

# Runs `leaderboard`, and dies without any clean-up at the third time that it does one thing to a file.
DIES = """
import os, sys
from prbench.cli import main

event, root = sys.argv[1:]
seen = []

def die(name, details):
    if name == event and (name == "os.remove" or "._site-" in str(details[0])):
        seen.append(name)
        if len(seen) == 3:
            os._exit(9)

sys.addaudithook(die)
main(["leaderboard", "--root", root])
"""


@pytest.mark.parametrize("event", ["open", "os.remove"])
def test_a_killed_build_leaves_a_whole_site_and_the_next_clears_up(season, event):
    season.ok("leaderboard")
    site = snapshot(season / "site")
    assert process("-c", DIES, event, season.root).status == 9
    assert snapshot(season / "site") == site and list(season.root.glob("._site-*"))
    season.ok("leaderboard")
    assert not list(season.root.glob("._site-*"))


def test_a_second_build_spares_the_scratch_folder_of_the_first(season, monkeypatch):
    site_files = build.site_files
    others = []

    def meet_another_build(publication):
        monkeypatch.setattr(build, "site_files", site_files)
        first_file, *rest = site_files(publication)
        yield first_file
        others.append(threading.Thread(target=build.build, args=(season.root, publication)))
        others[0].start()
        others[0].join(0.3)
        assert list(season.root.glob(f"._site-*/new/{first_file[0]}"))
        yield from rest

    monkeypatch.setattr(build, "site_files", meet_another_build)
    season.ok("leaderboard")
    others[0].join()
    assert "site: matches" in season.ok("verify").out and not list(season.root.glob("._site-*"))


def test_a_file_called_site_is_kept(season):
    (season / "site").write_text("notes")
    season.ok("leaderboard")
    assert list(snapshot(season / "unrecorded").values()) == [b"notes"]
