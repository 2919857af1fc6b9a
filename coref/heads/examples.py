"""Turns a gold document into what each head learns from."""

from collections.abc import Collection
from typing import NamedTuple

import torch
from torch import Tensor

from coref.annotation.entity_types import ACTOR_TYPES
from coref.annotation.speech import by_sentence
from coref.document import Document
from coref.heads.items import ADDRESSEE, NEW, SPEAKER, build_items
from coref.heads.linker import Inputs, read_items
from coref.heads.networks import Networks
from coref.heads.speech import Sentences, find_speech, read_sentences
from coref.heads.tagger import LONGEST_MENTION, UNKNOWN, UNTYPED, Passage, passages, read_words
from coref.heads.walk import Walk
from coref.languages import language_for
from coref.resolvers.evidence import Evidence
from coref.resolvers.link.features import Form
from coref.resolvers.link.grounding import unpacked
from coref.resolvers.partitions import unlinked
from coref.text import Span

Roles = dict[tuple[int, int], str | None]

_PRONOUN_ROLES: dict[int, int] = {Form.FIRST: SPEAKER, Form.SECOND: ADDRESSEE}


def labelled_roles(document: Document) -> Roles:
    """Gives the entity of each sentence's speaker and addressee, where the speaker is known."""
    roles: Roles = {}
    for number, speech in by_sentence(document.annotation, document.text).items():
        if speech.speaker:
            roles[number, SPEAKER], roles[number, ADDRESSEE] = speech.speaker, speech.addressee
    return roles


class TaggerExample(NamedTuple):
    """Labels have a row for each word. `runs` has 0 for no mention, or its type from 1."""

    words: Passage
    runs: Tensor
    places: Tensor


def tagger_examples(document: Document, vectors: Tensor) -> list[TaggerExample]:
    text, annotation = document.text, document.annotation
    runs = torch.zeros(len(vectors), LONGEST_MENTION, dtype=torch.long)
    places = torch.zeros(len(vectors), dtype=torch.long)
    for sentence in text.sentence_tokens:
        for token in sentence[-LONGEST_MENTION:]:
            runs[token, sentence.stop - token :] = UNKNOWN
    for mention in reversed(annotation.mentions):  # so that an outer mention's places stand
        run = text.tokens_in(Span(mention.spans[0].start, mention.spans[-1].end))
        if run and len(mention.spans) == 1:
            own = [2, *[3] * (len(run) - 2), 4] if len(run) > 1 else [1]
            places[run.start : run.stop] = torch.tensor(own)
            if len(run) <= LONGEST_MENTION and runs[run.start, len(run) - 1] != UNKNOWN:
                name = annotation.type_of(mention)
                label = ACTOR_TYPES.index(name) + 1 if name in ACTOR_TYPES else UNTYPED
                runs[run.start, len(run) - 1] = label
    words = read_words(text, language_for(document.language), vectors)
    return [
        TaggerExample(words.part(run), *(rows[run.start : run.stop] for rows in (runs, places)))
        for run in passages(text, len(vectors))
    ]


class SpeechExample(NamedTuple):
    sentences: Sentences
    spoken: Tensor


def speech_example(document: Document, words: Tensor) -> SpeechExample:
    text, labelled = document.text, by_sentence(document.annotation, document.text)
    spoken = torch.tensor([float(n in labelled) for n in range(len(text.sentences))])
    return SpeechExample(read_sentences(text, language_for(document.language), words), spoken)


def find_speech_in(networks: Networks, document: Document, words: Tensor) -> set[int]:
    """Gives the sentences that are labelled as speech, or without labels those that seem so."""
    sentences = read_sentences(document.text, language_for(document.language), words)
    labelled = set(by_sentence(document.annotation, document.text))
    return labelled or find_speech(networks.speech_finders, sentences)


class LinkerExample(NamedTuple):
    """A document, with a row of `item`, `form` and `rules` for each option of each item.

    `option_of_pair` is -1 for a pair whose entity is not open. `new` and `right` are options.
    """

    words: Tensor
    inputs: Inputs
    option_of_pair: Tensor
    item: Tensor
    form: Tensor
    rules: Tensor
    new: Tensor
    right: Tensor
    importance: float


def linker_example(
    document: Document, words: Tensor, speech: Collection[int], importance: float = 1
) -> LinkerExample:
    """`speech` is used where the document has no labels of speech. `words` are standardized."""
    evidence, roles = Evidence(unlinked(document)), labelled_roles(document)
    items = build_items(evidence, by_sentence(document.annotation, document.text) or speech)
    mentions = document.annotation.mentions
    rows = list(
        zip(items.mention.tolist(), items.sentence.tolist(), items.kind.tolist(), strict=True)
    )
    if not roles:  # then "I" and "you" tell some of them
        for mention, sentence, kind in reversed(rows):
            if kind in _PRONOUN_ROLES:
                roles[sentence, _PRONOUN_ROLES[kind]] = mentions[mention].entity
    walk, latest = Walk(evidence, items), dict[str | None, int]()
    option_of_pair: list[int] = []
    options: list[tuple[int, int, int]] = []
    new, right, unknown = [], [], set()
    for item, (mention, sentence, kind) in enumerate(rows):
        entities, open_ones = walk.options()
        gold = mentions[mention].entity if mention >= 0 else roles.get((sentence, kind))
        entity = walk.entity_of[latest[gold]] if gold and gold in latest else NEW
        allowed = (one for one in open_ones if one not in unknown)
        place = {one: len(options) + n for n, one in enumerate(allowed)}
        option_of_pair += [place.get(one, -1) for one in entities]
        options += [(item, kind % len(Form), open_ones[one]) for one in place]
        new.append(place[NEW])
        walk.advance(entity)
        latest[gold] = item
        if mention < 0 and (sentence, kind) not in roles:
            unknown.add(walk.entity_of[item])
        elif entity in place:
            right.append(place[entity])
    of_item, forms, rules = zip(*options, strict=True)
    return LinkerExample(
        words,
        read_items(items, document.text, words),
        option_of_pair=torch.tensor(option_of_pair, dtype=torch.long),
        item=torch.tensor(of_item),
        form=torch.tensor(forms),
        rules=torch.tensor(unpacked(rules)),
        new=torch.tensor(new),
        right=torch.tensor(right, dtype=torch.long),
        importance=importance,
    )
