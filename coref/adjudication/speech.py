"""The last stages: which words are direct speech, and then who speaks them, and to whom."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial

from coref.adjudication.links import Group, name_of
from coref.adjudication.mentions import Label
from coref.adjudication.questions import Adjudication, Option, Question, key_of
from coref.annotation import Annotation, Speech
from coref.metrics.counterparts import Spans, speech_counterparts
from coref.metrics.differences import Topic
from coref.text.excerpts import abridged
from coref.translation import gettext, gettext_noop

_PROMPTS = {
    "speaker": gettext_noop("Who says this?"),
    "addressee": gettext_noop("To whom is this said?"),
}


# The annotators' versions of one speech, by their number, under the key of its question.
Spoken = dict[str, dict[int, Speech]]


def spoken_in(annotations: Sequence[Annotation]) -> Spoken:
    return {
        key_of("speech", *((who, speech.id) for who, speech in marked.items())): marked
        for marked in speech_counterparts(annotations)
    }


def merge_speech(
    adjudication: Adjudication, groups: list[Group], spoken: Spoken
) -> Iterator[Speech]:
    homes = _homes(groups) if spoken else {}
    by_id = {one.id: one for one in groups}

    def shown(key: str | None) -> tuple[str, tuple[Spans, ...]]:
        if key is None:
            return gettext("Not known"), ()
        return name_of(adjudication, by_id[key]), (by_id[key].spans[0],)

    kept = []
    for key, marked in spoken.items():
        if spans := _settle_words(adjudication, key, marked):
            kept.append((key, spans, marked))
    adjudication.next_stage()
    for key, spans, marked in kept:
        speaker, addressee = (
            adjudication.choose(
                partial(_about_role, key, role, spans),
                [(who, homes.get((who, getattr(one, role)))) for who, one in marked.items()],
                shown,
            )
            for role in _PROMPTS
        )
        yield Speech(f"s{key}", spans, speaker, addressee)


def _about_role(key: str, role: str, spans: Spans) -> Question:
    return Question(key_of(key, role), Topic.SPEAKER, gettext(_PROMPTS[role]), (spans,))


def _homes(groups: list[Group]) -> dict[Label, str]:
    """Gives the group that has most of the mentions of each annotator's entity."""
    shares = Counter({(label, one.id): n for one in groups for label, n in one.shares.items()})
    return dict(reversed([pair for pair, _count in shares.most_common()]))


def _settle_words(adjudication: Adjudication, key: str, marked: dict[int, Speech]) -> Spans | None:
    holders = {
        one.spans: tuple(who for who, other in marked.items() if other.spans == one.spans)
        for one in marked.values()
    }
    absent = tuple(who for who in range(len(adjudication.annotations)) if who not in marked)
    first = next(iter(holders))
    if len(holders) == 1 and not absent:
        return first
    offered = {key_of(by): spans for spans, by in holders.items()}
    if len(holders) == 1:
        prompt, refusal = gettext("Is this direct speech?"), gettext("No")
        options = [Option(key_of(holders[first]), gettext("Yes"), holders[first])]
    else:
        prompt, refusal = gettext("Which words are spoken?"), gettext("It is not speech")
        options = [
            Option(option, f"“{abridged(adjudication.content, spans)}”", holders[spans], (spans,))
            for option, spans in offered.items()
        ]
    options.append(Option("no", refusal, absent))
    question = Question(key, Topic.SPEECH, prompt, (first,), tuple(options))
    return offered.get(adjudication.settle(question))
