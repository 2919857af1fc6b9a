"""Merges several annotations of one text, and asks only about their differences.

Mentions are settled first, then which belong together, then what describes each entity and
mention, and who speaks. The result is rebuilt from the answers every time, so any answer can be
taken back, and it is a consistent annotation at every point.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from coref.adjudication.entities import merge_attributes, merge_entities
from coref.adjudication.links import merge_links
from coref.adjudication.mentions import Node, merge_mentions
from coref.adjudication.questions import Adjudication, Option, Question
from coref.adjudication.speech import merge_speech
from coref.annotation import Annotation, Mention
from coref.annotation.scheme import PAPER, Scheme
from coref.languages import Language

__all__ = ["Option", "Outcome", "Question", "adjudicate"]


@dataclass(frozen=True)
class Outcome:
    """The state of an adjudication.

    `annotation` takes the first option of each unanswered question.

    `open` questions can be answered now. `later` counts those that wait on them, and may change.

    `agreed` has the mentions that no question is left about, in chains that no answer can divide.
    """

    annotation: Annotation
    answered: list[tuple[Question, Option]]
    open: list[Question]
    later: int
    agreed: list[list[Mention]]


def adjudicate(
    annotations: Sequence[Annotation],
    answers: Mapping[str, str],
    content: str,
    language: Language,
    scheme: Scheme = PAPER,
) -> Outcome:
    """Merges the annotations.

    `answers` maps the keys of questions to those of options. Any that do not fit are ignored.

    Keys are made from ids and not from offsets, so answers outlive a correction of the text.
    """
    adjudication = Adjudication(annotations, answers, content)
    kept = merge_mentions(adjudication)
    adjudication.next_stage()
    groups = merge_links(adjudication, kept)
    adjudication.next_stage()
    entities = merge_entities(adjudication, groups, language, scheme)
    mentions = [_mention(adjudication, node, one.id) for one in groups for node in one.nodes]
    annotation = Annotation.of(mentions, entities, speeches=merge_speech(adjudication, groups))
    agreed = _agreed(annotation, adjudication)
    return Outcome(annotation, adjudication.answered, adjudication.open, adjudication.later, agreed)


def _mention(adjudication: Adjudication, node: Node, entity: str) -> Mention:
    mention, theirs = node.mention, list(node.marked.items())
    attributes = merge_attributes(adjudication, mention.id, (mention.spans,), theirs)
    return replace(mention, entity=entity, attributes=attributes)


def _agreed(annotation: Annotation, adjudication: Adjudication) -> list[list[Mention]]:
    piece = {key: number for number, keys in enumerate(adjudication.unplaced) for key in keys}
    chains = defaultdict(list)
    for mention in annotation.mentions:
        if mention.spans not in adjudication.doubtful:
            chains[mention.entity, piece.get(mention.id)].append(mention)
    return list(chains.values())
