"""The heads' place in the suggester, on the tiny encoder. `test_shipped_model` has their skill."""

import json
from base64 import b64encode
from dataclasses import replace
from pathlib import Path
from random import Random

import numpy as np
import pytest

from coref import encoder, learning
from coref.annotation import Annotation, Rejection
from coref.encoder import SHIPPED, Embedding
from coref.errors import InputError
from coref.heads.model import HEADS, SHIPPED_FILE, Heads, heads_of, shipped_heads
from coref.heads.variations import excerpts
from coref.mentions.titles import with_titles_apart
from coref.messages import message
from coref.resolvers.link.model import LINKS, shipped
from coref.resolvers.partitions import unlinked
from coref.suggesters import PARTS, SUGGESTERS
from coref.suggesters.resolution import _Analyses, resolve
from coref.suggestions import Options, Progress, SuggestedMention
from coref.suggestions.model import Model
from coref.text import wording
from tests.support import chains, marked, story_markup

pytestmark = pytest.mark.usefixtures("tiny_shipped")

NAMES = sorted(path.stem for path in Path(__file__).parents[1].glob("stories/hi-*"))
STORIES = [marked(story_markup(name)) for name in NAMES]
STORY = STORIES[0]


def suggest(document, decisions, finds_mentions=True, words=None):
    vectors = encoder.embed(document.text, SHIPPED).vectors[:words]
    analyses = _Analyses(document, None, [Embedding(SHIPPED, vectors)], lambda done: None)
    prepared = SUGGESTERS["mln"].prepare(document, analyses, Options(finds_mentions=finds_mentions))
    return prepared.suggest(decisions, Progress(), None)


def codes(said):
    return {reason.code for link in said.links for reason in link.reasons}


def test_the_heads_fit_in_the_package():
    assert SHIPPED_FILE.stat().st_size < 25e6


def test_the_learned_score_points_to_the_mention_that_it_matched():
    said = resolve(STORY)[1]
    content, mention = STORY.text.content, STORY.annotation.mention
    learned = [link for link in said.links if link.reasons[0].code == "link.learned"]
    assert learned
    for link in learned:
        ends = (wording(content, mention[key].spans) for key in (link.mention, link.antecedent))
        assert list(link.reasons[0].parameters.values()) == list(ends)
    assert any(code.startswith("rule.") for code in codes(said))


@pytest.mark.parametrize("seed", range(8))
def test_no_suggestion_goes_against_a_decision(seed):
    random, gold = Random(seed), STORY.annotation
    kept = gold.with_mentions(m for m in gold.mentions if random.random() < 0.6)
    pairs = [random.sample(kept.mentions, 2) for _ in range(12)]
    apart = [(a, b) for a, b in pairs if a.entity != b.entity]
    decided = replace(kept, rejections=tuple(Rejection(a.id, b.id) for a, b in apart))
    said = suggest(STORY, decided)
    spans = sorted(
        [m.spans[0] for m in kept.mentions] + [one.span for one in said.mentions],
        key=lambda span: (span.start, -span.end),
    )
    label = dict(zip(spans, said.labels, strict=True))
    assert all(len({label[m.spans[0]] for m in chain}) == 1 for chain in kept.chains.values())
    assert all(label[a.spans[0]] != label[b.spans[0]] for a, b in apart)
    refused = {frozenset((a.entity, b.entity)) for a, b in apart}
    for link in said.links:
        one, other = kept.mention[link.mention], kept.mention[link.antecedent]
        assert one.entity != other.entity
        assert {one.entity, other.entity} not in refused
        assert kept.type_of(one) == kept.type_of(other)


def test_a_suggested_mention_has_the_probability_of_its_best_answer():
    mentions = suggest(STORY, Annotation()).mentions
    assert any(one.candidates for one in mentions)
    for one in mentions:
        answers = [candidate.probability for candidate in one.candidates]
        assert answers == sorted(answers, reverse=True)
        assert 1 >= one.probability >= max(answers, default=0)
        assert sum(answers) <= 1.01


def test_a_suggested_mention_points_to_a_tagged_one_where_its_entity_has_one():
    document = marked("[मोहन|P] आया। मोहन बैठा। मोहन हँसा। मोहन चला गया।")
    mentions = suggest(document, document.annotation).mentions
    names = [one for one in mentions if one.span.of(document.text.content) == "मोहन"]
    assert [one.candidates[0].other for one in names] == [*document.annotation.mention] * 3


def test_the_first_suggestion_of_an_actor_points_to_a_mention_that_is_tagged_later():
    document = marked("मोहन आया। मोहन बैठा। मोहन हँसा। [मोहन|P] चला गया।")
    first = suggest(document, document.annotation).mentions[0]
    assert (first.span.start, first.candidates[0].other) == (0, *document.annotation.mention)
    assert first.probability == first.candidates[0].probability


def test_only_the_embedded_words_get_suggestions():
    gold, words = unlinked(STORY).annotation, len(STORY.text.tokens) // 2
    end = STORY.text.tokens[words - 1].end
    said = suggest(STORY, gold.with_mentions(gold.mentions[::2]), words=words)
    assert said.links
    assert all(gold.mention[link.mention].spans[0].end <= end for link in said.links)
    assert 0 < max(one.span.end for one in said.mentions) <= end


@pytest.mark.parametrize("content", ["।", "वह", "[वह|P]", "“[मैं|P] आया।”", "शब्द " * 700])
def test_an_odd_text_is_resolved(content):
    document = marked(content)
    for finds_mentions in (False, True):
        assert resolve(document, options=Options(finds_mentions=finds_mentions))[0].checked()


def test_a_model_without_heads_keeps_its_own_rules():
    model = Model("hi", {LINKS: shipped("hi")})
    assert SUGGESTERS["mln"].encoder(Options(model), "hi") is None
    assert "link.learned" not in codes(resolve(STORY, options=Options(model))[1])
    assert heads_of(Model(), "und") is None


def test_training_starts_from_the_shipped_heads_and_can_be_stored():
    embeddings = [encoder.embed(document.text, SHIPPED) for document in STORIES]
    before = {name: array.copy() for name, array in shipped_heads().arrays.items()}
    model = learning.train(STORIES, "hi", embeddings=embeddings)
    moved = [np.abs(model.get(HEADS).arrays[name] - array).max() for name, array in before.items()]
    assert 0 < max(moved) < 0.1
    assert all((shipped_heads().arrays[name] == array).all() for name, array in before.items())
    loaded = Model.loads(model.dumps(), PARTS)
    said = [resolve(STORY, options=Options(one, True))[1] for one in (model, loaded, Model())]
    assert said[0] == said[1] != said[2]


@pytest.mark.parametrize("damage", ["cut", "shape", "nan", "version"])
def test_damaged_heads_are_refused(damage):
    arrays = dict(shipped_heads().arrays)
    arrays["mean"] = {"shape": arrays["mean"][:3], "nan": arrays["mean"] * np.nan}.get(
        damage, arrays["mean"]
    )
    file = json.loads(Model("hi", {HEADS: Heads(arrays)}).dumps())
    if damage == "cut":
        file["parts"]["heads"]["weights"] = b64encode(Heads(arrays).dumps()[:999]).decode()
    file["parts"]["heads"]["version"] += damage == "version"
    with pytest.raises(InputError, match=r"damaged|version"):
        Model.loads(json.dumps(file).encode(), PARTS)


@pytest.mark.parametrize(
    ("found", "wanted"),
    [
        ("[देश|L] के [मंत्री रामलाल|P] आए।", ["देश", "मंत्री", "रामलाल"]),
        ("[देश|L] के [[मंत्री|P] रामलाल|P] आए।", ["देश", "मंत्री", "रामलाल"]),
        ("[मंत्री रामलाल|P] आए।", ["मंत्री रामलाल"]),
        ("[उसका|P] [छोटा भाई|P] आया।", ["उसका", "छोटा भाई"]),
    ],
)
def test_a_title_that_a_genitive_modifies_is_cut_from_its_name(found, wanted):
    document = marked(found)
    given, reason = document.annotation, message("mention.learned")
    mentions = [SuggestedMention(m.spans[0], given.type_of(m), 0.9, reason) for m in given.mentions]
    cut = with_titles_apart(replace(document, annotation=Annotation()), mentions)
    assert [one.span.of(document.text.content) for one in sorted(cut)] == wanted


def test_an_excerpt_keeps_its_mentions_and_their_links():
    document = marked("बारिश हुई। [मोहन|P:a] ने [अपनी|P:a] [माँ|P] को देखा।")
    cut = excerpts(document, 2, Random(0))
    assert cut
    assert all(chains(one.checked()) == [["मोहन", "अपनी"], ["माँ"]] for one in cut)
