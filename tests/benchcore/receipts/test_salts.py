import pytest
from helpers import SALT


@pytest.mark.parametrize(
    "salt",
    [
        "REPLACE-WITH-A-LONG-RANDOM-SECRET",
        "ChangeMeBeforeGoingLive2026",
        "<your salt, which nobody knows>",
        "six or more random words",
        "a long phrase that only you know",
        SALT,
        "fireplace otter quilts seven lanterns",
    ],
)
def test_a_placeholder_salt_gets_the_warning_however_long(empty, salt):
    empty.ok("generate --split holdout --holdout-n 3")
    is_random = salt == SALT or "otter" in salt
    assert ("easy to guess" in empty.ok("commit --salt", salt).err) != is_random
