import tracemalloc

from helpers import write_rows

from benchcore.base.files import MIB


def test_a_tiny_file_takes_little_memory(season, tmp_path):
    answers = write_rows(tmp_path / "answers.jsonl", [{"id": f"public-000{n}", "response": None} for n in range(1, 5)])
    tracemalloc.start()
    try:
        season.ok("score --split public", answers)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < 50 * MIB
