import re
from pathlib import Path

import pytest

import coref
from coref import translation
from coref.languages import Series
from coref.messages import joined, message
from coref.messages.catalogue import CATALOGUE
from coref.resolvers.bart.features import COLUMNS
from coref.resolvers.link import rules as link
from coref.resolvers.paper import rules as paper

ROOT = Path(coref.__file__).parents[1]


class Shouting:
    def gettext(self, sentence):
        return sentence.replace("Undone", "UNDONE").replace("Removed", "REMOVED")

    def ngettext(self, singular, plural, number):
        return plural.replace("Tagged", "TAGGED")


def test_a_message_is_put_into_words_only_when_it_is_read(monkeypatch):
    steps = [message("edit.removed", words="100%"), message("batch.add_mention", count=1)]
    undone = message("edit.undone", step=joined(steps))
    assert str(undone) == "Undone: Removed “100%”. Tagged 1 mention."
    monkeypatch.setattr(translation, "_translator", Shouting())
    assert str(undone) == "UNDONE: REMOVED “100%”. TAGGED 1 mentions."


def test_every_code_in_the_source_has_a_sentence():
    sources = [
        path.read_text() for top in ("coref", "annotator") for path in (ROOT / top).rglob("*.py")
    ]
    codes = {code for text in sources for code in re.findall(r'\bmessage\(\s*"([\w.]+)"', text)}
    assert len(codes) > 50
    assert codes - CATALOGUE.keys() == set()
    with pytest.raises(KeyError):
        message("no.such_code")


def test_every_rule_and_pronoun_has_a_sentence():
    codes = {rule.code for rule in link.RULES} - {"rule.new: any"}
    assert codes == {code for code in CATALOGUE if code.startswith("rule.")}
    codes = {f"paper.{rule.name}" for rule in paper.RULES}
    codes |= {column.reason for column in COLUMNS.values() if column.reason}
    codes |= {f"mention.pronoun.{series.name.lower()}" for series in Series}
    assert codes - CATALOGUE.keys() == set()
