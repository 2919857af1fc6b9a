"""A suggester listed in the registry serves the editor, the command and the library."""

import pytest

import coref
from annotator import filecommands
from annotator.layers import selectors
from annotator.suggestions import suggestion_sets
from annotator.suggestions.services import request_suggestions
from coref.messages import verbatim
from coref.suggesters import SUGGESTERS
from coref.suggestions import SuggestedMention, Suggestions
from tests.cast import STORY, tag
from tests.support import chains, marked


class Gopal:
    """It takes every गोपाल for one person."""

    title, required_part = "Gopal", None

    def __init__(self):
        self.prepared = 0

    def encoder(self, options, language):
        return None

    def prepare(self, document, analyses, options):
        self.prepared += 1
        self.spans = [t for t in document.text.tokens if t.of(document.text.content) == "गोपाल"]
        return self

    def suggest(self, decisions, progress, near, cast=None):
        tagged = {mention.spans[0] for mention in decisions.mentions}
        new = [
            SuggestedMention(s, "PERSON", 1, verbatim("It is."))
            for s in self.spans
            if s not in tagged
        ]
        return Suggestions([], new, [0] * len(self.spans), "no analyser")


@pytest.fixture
def suggester(monkeypatch):
    monkeypatch.setitem(SUGGESTERS, "gopal", Gopal())
    return SUGGESTERS["gopal"]


def test_the_editor_prepares_a_text_once_and_suggests_after_each_edit(suggester, layer):
    def suggested():
        request_suggestions(layer=layer, user=layer.owner)
        return len(suggestion_sets.mentions(layer, selectors.current(layer)))

    type(layer.document.project).objects.update(resolver="gopal")
    layer.refresh_from_db()
    assert suggested() == 2
    tag(layer, "gopal", "गोपाल")
    assert (suggested(), suggester.prepared) == (1, 1)


def test_the_library_and_the_command_call_it_alike(suggester, tmp_path):
    [resolved] = coref.resolve([marked(STORY)], resolver="gopal", mentions="detect")
    assert chains(resolved) == [["गोपाल", "गोपाल"]]
    (story := tmp_path / "story.txt").write_text(STORY, encoding="utf-8")
    options = ["--language", "hi", "--mentions", "detect", "--resolver", "gopal"]
    filecommands.run("resolve", [str(story), "--output", str(tmp_path / "out.json"), *options])
    assert chains(coref.read(tmp_path / "out.json")[0]) == chains(resolved)
