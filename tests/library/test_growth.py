"""Four times the work takes about four times the calls."""

import cProfile

import pytest

from coref.adjudication import adjudicate
from coref.annotation import Annotation, Entity, Mention
from coref.editing import Context, Delta, apply
from coref.editing import commands as c
from coref.editing.provenance import links_made
from coref.editing.speech import AddSpeech
from coref.languages import language_for
from coref.text import Span

HINDI = language_for("hi")


def mention(at, entity="hero"):
    return Mention(f"m{at}", (Span(4 * at, 4 * at + 3),), entity)


def batch(count):
    steps = [c.AddMention(id="m0", spans=mention(0).spans, text="राम")]
    for at in range(1, count):
        words = {"id": f"m{at}", "spans": mention(at).spans, "text": "राम"}
        steps += [
            c.AddMention(**words),
            AddSpeech(**words, speaker=f"em{at}"),
            c.Link(mention=f"m{at}", antecedent="m0"),
        ]
    context = Context("राम " * count, HINDI)
    return lambda: apply(c.Batch(commands=tuple(steps)), Annotation(), context)


def history(count):
    steps = [(Delta(Annotation(), Annotation((mention(at),))), "typed", "") for at in range(count)]
    return lambda: links_made(steps)


def adjudication(count):
    def side(entity_of):
        mentions = [mention(at, entity_of(at)) for at in range(count)]
        first = {one.entity: one.id for one in reversed(mentions)}
        return Annotation.of(mentions, (Entity(*pair) for pair in first.items()))

    sides = [side(lambda at: "hero"), side(lambda at: f"e{at}" if at % 2 else "hero")]
    return lambda: adjudicate(sides, {}, "राम " * count, HINDI).agreed


def calls(work):
    with cProfile.Profile() as profile:
        work()
    return sum(entry.callcount for entry in profile.getstats())


@pytest.mark.parametrize("work", [batch, history, adjudication])
def test_calls_grow_no_faster_than_the_work(work):
    work(2)()
    assert calls(work(200)) < 4.5 * calls(work(50))
