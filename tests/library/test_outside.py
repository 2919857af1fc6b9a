"""Suggestions from an annotation that was made outside."""

from dataclasses import replace
from types import SimpleNamespace

from coref.annotation import Annotation, Rejection
from coref.suggesters import SUGGESTERS
from coref.suggesters.outside import Outside
from coref.suggestions import Options, Progress
from tests.support import marked

GIVEN = marked(
    "[मीरा|P:a] आई। [वह|P:a] बैठी। [सीता|P:a] आई। [वह|P:a] हँसी। [सीता|P:a] गई। [मीरा|P:a] रुकी।"
)
NO_ANALYSES = SimpleNamespace(parse=lambda: None, embed=lambda encoder: None)


def suggest(given, decisions):
    suggester = Outside("other.conllu", given.annotation, SUGGESTERS["mln"])
    blank = replace(given, annotation=Annotation())
    prepared = suggester.prepare(blank, NO_ANALYSES, Options(finds_mentions=True))
    return prepared.suggest(decisions, Progress(), None)


def entities_for(markup, given=GIVEN):
    decisions = marked(markup).annotation
    said = suggest(given, decisions)
    return [decisions.mention[one.candidates[0].other].entity for one in said.mentions]


def test_an_untagged_text_gets_the_outside_chains_with_no_probability():
    said = suggest(GIVEN, Annotation())
    assert [(one.span,) for one in said.mentions] == [m.spans for m in GIVEN.annotation.mentions]
    assert (set(said.labels), {one.probability for one in said.mentions}) == ({0}, {None})


def test_a_name_follows_the_entity_that_a_person_gave_it():
    decided = "[मीरा|P:x] आई। [वह|P:x] बैठी। [सीता|P:y] आई। वह हँसी। सीता गई। मीरा रुकी।"
    assert entities_for(decided) == ["x", "y", "x"]


def test_a_corrected_pronoun_does_not_take_its_chain_along():
    given = marked("[गोपाल|P:g] आया। [वह|P:m] बैठा। [मीरा|P:m] आई। [वह|P:m] हँसी।")
    decisions = marked("[गोपाल|P:g] आया। [वह|P:g] बैठा। मीरा आई। वह हँसी।").annotation
    meera, she = suggest(given, decisions).mentions
    assert (meera.candidates, she.candidates[0].other) == ([], meera.span)


def test_entities_are_offered_as_one_unless_a_person_kept_them_apart():
    decisions = marked(
        "[मीरा|P:x] आई। वह बैठी। [सीता|P:y] आई। वह हँसी। सीता गई। मीरा रुकी।"
    ).annotation
    assert [link[:3] for link in suggest(GIVEN, decisions).links] == [("m2", "m1", None)]
    assert suggest(GIVEN, decisions.updated(rejections=[Rejection("m2")])).links == []


def test_a_mention_is_doubtful_where_the_shipped_model_differs():
    given = marked("[राजा|P:a] ने [रोटी|P] खाई। [राजा|P:a] सोया। [राजा|P] उठा।")
    doubts = [[one.code for one in said.doubts] for said in suggest(given, Annotation()).mentions]
    assert doubts == [[], ["doubt.not_found"], [], ["doubt.other_actor"]]
