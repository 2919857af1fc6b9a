"""Where each entity of a text is mentioned, in which words, and whom it meets and speaks with."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import permutations

from coref.annotation import Annotation, Kind, Spans
from coref.languages import Language
from coref.languages.kinds import kind_of
from coref.languages.names import entity_name
from coref.text import wording

# A sentence with more entities than this is a list, and its pairs would swamp all others.
MOST_TOGETHER = 30
FEWEST_FOR_MAJOR = 3

# The number of a sentence, from 0, and spans that start in it.
Place = tuple[int, Spans]
# A mention's kind and words, and its attributes with those of its entity.
Wording = tuple[Kind, str, tuple[tuple[str, str], ...]]


@dataclass
class Actor:
    """An entity. `sentences` has the sentence of each of its mentions.

    `together` has the sentences that it shares with each other entity, by that one's id.
    `spoke` and `heard` have the speeches between them.
    """

    entity: str
    name: str
    type: str | None
    plural: bool
    sentences: list[int] = field(default_factory=list)
    wordings: dict[Wording, list[Place]] = field(default_factory=dict)
    together: dict[str, list[int]] = field(default_factory=dict)
    spoke: dict[str, list[Place]] = field(default_factory=dict)
    heard: dict[str, list[Place]] = field(default_factory=dict)

    @property
    def is_major(self) -> bool:
        """Says whether it is worth drawing even without a name. A group of others is not."""
        often = len(self.sentences) >= FEWEST_FOR_MAJOR and not self.plural
        return often or bool(self.spoke or self.heard)


def actors_in(
    annotation: Annotation, content: str, starts: Sequence[int], language: Language
) -> list[Actor]:
    """`starts` has the offset at which each sentence starts."""

    def place(spans: Spans) -> Place:
        return max(0, bisect_right(starts, spans[0].start) - 1), spans

    actors = {
        one.id: Actor(
            one.id, entity_name(annotation, one.id, content, language), one.type, bool(one.members)
        )
        for one in annotation.entities
    }
    present: dict[int, dict[str, None]] = defaultdict(dict)
    for mention in annotation.mentions:
        actor, here = actors[mention.entity], place(mention.spans)
        attributes = {*annotation.entity[actor.entity].attributes.items()}
        attributes.update(mention.attributes.items())
        kind, words = kind_of(mention, content, language), wording(content, mention.spans)
        actor.wordings.setdefault((kind, words, tuple(sorted(attributes))), []).append(here)
        actor.sentences.append(here[0])
        present[here[0]][actor.entity] = None
    for sentence, entities in present.items():
        for one, other in permutations(entities, 2) if len(entities) <= MOST_TOGETHER else ():
            actors[one].together.setdefault(other, []).append(sentence)
    for speech in annotation.speeches:
        if speech.speaker and speech.addressee and speech.speaker != speech.addressee:
            here = place(speech.spans)
            actors[speech.speaker].spoke.setdefault(speech.addressee, []).append(here)
            actors[speech.addressee].heard.setdefault(speech.speaker, []).append(here)
    return list(actors.values())
