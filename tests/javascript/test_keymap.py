"""The editor leaves to types the keys that a manager can give them."""

import re
from collections import Counter

from annotator.locations import ASSETS
from annotator.schemes.types import KEYS
from tests.javascript.node import run


def test_no_key_has_two_meanings_when_every_key_of_a_type_is_taken():
    bound = Counter(run("keymap.js", [{"name": key, "key": key} for key in KEYS]))
    in_reviews = (ASSETS / "static/js/editor/verifying.js").read_text()
    bound.update(re.findall(r"(?:Shift\+)?Key[A-Z]\b", in_reviews))
    assert {f"{key[:-1]}Key{key[-1]}" for key in KEYS} | {"KeyV", "Digit0"} <= bound.keys()
    assert [chord for chord, times in bound.items() if times > 1] == []
