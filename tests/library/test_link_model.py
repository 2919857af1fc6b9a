import json
from dataclasses import replace

import numpy as np
import pytest

from coref import editing
from coref.annotation import Annotation, Rejection
from coref.annotation.entity_types import ACTOR_TYPES
from coref.editing.commands import Link, RemoveMention, SetType
from coref.errors import InputError
from coref.resolvers import Evidence
from coref.resolvers.evidence import first_mentions
from coref.resolvers.link import features
from coref.resolvers.link.inference import as_reviewed
from coref.resolvers.link.model import LINKS, LinkModel, shipped
from coref.resolvers.link.rules import RULES
from coref.resolvers.link.training import train
from coref.resolvers.partitions import linked, unlinked
from coref.suggestions import Options
from coref.suggestions.model import Model
from tests.support import chains, marked, run_resolver, story_markup

STORY = marked(
    "[मोहन|P:m] ने [गीता|P:g] से कहा, “[मैं|P:m] [तुम्हें|P:g] [शहर|L:s] ले जाऊँगा।” [गीता|P:g] "
    "हँसी। "
    "[उसने|P:g] [अपना|P:g] झोला उठाया। [मोहन|P:m] [शहर|L:s] गया।"
)


def loads(data):
    return Model.loads(data, [LINKS]).get(LINKS)


def run(document, model=None):
    return run_resolver("mln", Evidence(document), Options(Model(parts={LINKS: model})))


def resolved(document, model=None):
    return chains(linked(document, run(document, model).labels))


def best_for(document, mention):
    return next(s for s in run(document).links if s.mention == mention)


def test_a_story_is_resolved():
    assert resolved(unlinked(STORY)) == chains(STORY)


@pytest.mark.parametrize(
    ("text", "language", "reason"),
    [
        ("[भारतीय जनता पार्टी|O] जीती। [सेना|O] लौटी। [भाजपा|O] ख़ुश है।", "hi", "initials"),
        ("[भारत संचार निगम लिमिटेड|O] बढ़ा। [सेना|O] लौटी। [बीएसएनएल|O] ख़ुश है।", "hi", "initials"),
        ("[बिहार|L] में बाढ़ आई। [पटना|L] डूबा। [राज्य|L] परेशान है।", "hi", "says what the other is"),
        ("[सरपंच|P] [हरिराम|P] आए।", "hi", "title or description"),
        ("[मोहन|P] बोला—[मैं|P] आऊँगा।", "hi", "is speaking"),
        ("[किसान|P] आए। [मोहन|P] सोया। [किसानों|P] ने गाया।", "hi", "another form"),
        ("[রতন|] এল। [বাঘ|] গেল। [রতনকে|] ডাকো।", "bn", "another form"),
    ],
)
def test_the_last_mention_is_linked_to_the_first_for_a_reason_in_words(text, language, reason):
    document = marked(text, language)
    suggestion = best_for(document, document.annotation.mentions[-1].id)
    assert suggestion.antecedent == "m1"
    assert any(reason in str(sentence) for sentence in suggestion.reasons)


def test_like_wording_is_one_reason_and_comes_first():
    reasons = [*map(str, best_for(marked("[मोहन|P] आया। [मोहन|P] गया।"), "m2").reasons)]
    assert reasons[0] == "“मोहन” repeats “मोहन”."
    assert not any("same word" in reason or "share" in reason for reason in reasons)


def test_strong_evidence_against_is_told():
    priors = Options(Model("hi", {LINKS: LinkModel.unfitted()}))
    evidence = Evidence(marked("[किसानों|P] ने गाया। [उसने|P] सुना।"))
    [suggestion] = run_resolver("mln", evidence, priors).links
    assert "“उसने” is singular, but this actor has been plural." in map(str, suggestion.doubts)


def test_it_works_without_types():
    text = "[मोहन|] कल सुबह [गाँव|] गया। [उसने|] [वहाँ|] रोटी खाई।"
    assert resolved(marked(text)) == [["मोहन", "उसने"], ["गाँव", "वहाँ"]]


def test_a_name_that_a_person_linked_later_in_the_text_is_evidence():
    text = "[वह|P:a] आया। [गीता|P] आई। [रामदीन|P] बैठा। [सीता|P] गई। [रामदीन|P:{}] उठा।"
    assert ["वह", "रामदीन", "रामदीन"] in resolved(marked(text.format("a")))
    assert ["रामदीन", "रामदीन"] in resolved(marked(text.format("b")))


def test_an_established_entity_stays_a_candidate_however_long_ago_it_was_seen():
    crowd = " ".join("[सिपाही|P:b] सोया।" for _ in range(60))
    document = marked(f"[रानी|P:a] आई। [वह|P:a] बैठी। {crowd} [वह|P] उठ गई।")
    offered = {s.antecedent for s in run(document).links if s.mention == "m63"}
    assert offered & {"m1", "m2"}


def test_a_rejection_also_rules_out_what_the_refused_mention_is_guessed_to_be():
    document = marked("[मोहन|P] आया। [मोहन|P] बैठा। [वह|P] बोला।")
    annotation = replace(document.annotation, rejections=(Rejection("m3", "m2"),))
    assert [s.mention for s in run(replace(document, annotation=annotation)).links] == ["m2"]


def test_the_simulated_reviewer_sees_what_a_real_run_would_show():
    gold, bare = first_mentions(STORY.annotation), unlinked(STORY).annotation
    simulated = list(as_reviewed(Evidence(unlinked(STORY)), shipped("hi"), gold))
    for done in range(1, len(gold)):
        mentions = [
            replace(m, entity=bare.mentions[gold[n]].entity) if n < done else m
            for n, m in enumerate(bare.mentions)
        ]
        new = [Rejection(m.id) for n, m in enumerate(mentions[:done]) if gold[n] == n]
        document = replace(STORY, annotation=Annotation.of(mentions, bare.entities, rejections=new))
        real = [s.probability for s in run(document).links if s.mention == mentions[done].id]
        assert real == pytest.approx([link.probability for link in simulated[done]])


@pytest.mark.parametrize(
    "command",
    [
        Link(mention="m3", antecedent="m2"),
        RemoveMention(mention="m1"),
        SetType(entity="em2", type="LOCATION"),
    ],
)
def test_reusing_earlier_evidence_changes_nothing(command):
    earlier = Evidence(unlinked(STORY))
    before = run_resolver("mln", earlier, Options())
    context = editing.Context(STORY.text.content, earlier.language)
    edited = replace(STORY, annotation=editing.apply(command, earlier.document.annotation, context))
    assert (
        run_resolver("mln", Evidence(edited, earlier=earlier), Options()) == run(edited) != before
    )


def test_training_learns_a_teams_convention():
    text = "[मोहन|P:a] आया। [गोपाल|P:b] बैठा। [वह|P:a] बोला।"
    model = train([marked(text)] * 30, [None] * 30, shipped("hi"))
    assert resolved(unlinked(marked(text))) == [["मोहन"], ["गोपाल", "वह"]]
    assert resolved(unlinked(marked(text)), loads(Model("hi", {LINKS: model}).dumps())) == [
        ["मोहन", "वह"],
        ["गोपाल"],
    ]


def test_training_needs_links():
    with pytest.raises(InputError, match="nothing to learn"):
        train([unlinked(STORY)], [None], shipped("hi"))


@pytest.mark.parametrize("language", ["hi", "bn"])
def test_shipped_weights_cover_every_rule_and_keep_its_sign(language):
    model = shipped(language)
    assert np.all(model.weights * [rule.prior for rule in RULES] >= 0)
    assert all(model.weights[:, n].any() for n, rule in enumerate(RULES) if rule.prior > 1)
    assert len({rule.name for rule in RULES}) == len(RULES)


# Models that users have saved look like this. Never edit it: add the next version beside it.
VERSION_1 = {
    "format": "paatra-model",
    "version": 1,
    "language": "hi",
    "fitted_on": "a test",
    "forms": "name noun third near first second reflexive relative place group".split(),  # noqa: SIM905
    "trust": [1] * 10,
    "links": {"same words": [3] * 10, "new: any": [1] * 10},
}


def test_a_model_opens_though_rules_have_come_and_gone_since():
    links = VERSION_1["links"] | {"a retired rule": [9] * 10}
    model = loads(json.dumps(VERSION_1 | {"links": links}).encode())
    assert model.weights.sum() == (3 + 1) * 10


def test_a_version_1_model_gives_exact_marginals():
    model = loads(json.dumps(VERSION_1).encode())
    first, second = run(marked("[राम|P] [सीता|P] [राम|P]"), model).links[1:]
    total = np.exp(3) + np.exp(1) + 1
    assert (first.probability, second.probability) == pytest.approx((np.exp(3) / total, 1 / total))


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"version": 3}, "version 3"),
        ({"format": "paatra"}, "its format is not"),
        ({"links": {"same words": [0]}}, "needs a number for"),
        ({"links": {"same words": [1e999] * 10}}, "finite"),
    ],
)
def test_a_damaged_model_is_refused_with_the_cause(change, cause):
    with pytest.raises(InputError, match=cause):
        loads(json.dumps(VERSION_1 | change).encode())


def test_a_language_without_weights_gets_the_priors():
    resolution = run(marked("[Ada|P] wrote. [Ada|P] slept.", "ta"))
    assert resolution.labels == [0, 0]
    assert (shipped("ta").weights == LinkModel.unfitted().weights).all()
    assert run(STORY).notes == ()


def test_no_rule_depends_on_the_order_of_the_types(monkeypatch):
    document = unlinked(marked(story_markup("hi-king")))
    before = run(document)
    monkeypatch.setattr(features, "_TYPES", dict(zip(ACTOR_TYPES, (3, 1, 2), strict=True)))
    assert run(document) == before
