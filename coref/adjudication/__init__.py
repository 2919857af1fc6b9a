"""Merges several annotations of one text, and asks only about their differences.

Mentions are settled first, then which belong together, then what describes each entity and
mention, and who speaks. The result is rebuilt from the answers every time, so any answer can be
taken back, and it is a consistent annotation at every point.
"""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property

from coref.adjudication.entities import merge_attributes, merge_entities
from coref.adjudication.links import merge_links
from coref.adjudication.mentions import Marks, Node, merge_mentions
from coref.adjudication.questions import Adjudication, Option, Question
from coref.adjudication.speech import merge_speech, spoken_in
from coref.annotation import Annotation, Mention
from coref.annotation.scheme import PAPER, Scheme
from coref.languages import Language

__all__ = ["Merger", "Option", "Outcome", "Question", "adjudicate"]


class Outcome:
    """The state of an adjudication.

    `open` questions can be answered now. `later` counts those that wait on them, and may change.
    """

    def __init__(self, adjudication: Adjudication, build: Callable[[], Annotation]) -> None:
        self._adjudication, self._build = adjudication, build
        self.answered, self.open = adjudication.answered, adjudication.open
        self.later = adjudication.later

    @cached_property
    def annotation(self) -> Annotation:
        """Takes the first option of each unanswered question."""
        return self._build()

    @cached_property
    def agreed(self) -> list[list[Mention]]:
        """Has the mentions that no question is left about, in chains that no answer can divide."""
        unplaced, doubtful = self._adjudication.unplaced, self._adjudication.doubtful
        piece = {key: number for number, keys in enumerate(unplaced) for key in keys}
        chains = defaultdict(list)
        for mention in self.annotation.mentions:
            if mention.spans not in doubtful:
                chains[mention.entity, piece.get(mention.id)].append(mention)
        return list(chains.values())


class Merger:
    """Compares the annotations once, for any number of outcomes. It holds no translated words."""

    def __init__(self, annotations: Sequence[Annotation], content: str, language: Language) -> None:
        self._annotations, self._content, self._language = annotations, content, language
        self._marks, self._spoken = Marks(annotations), spoken_in(annotations)
        self._merged: dict[str, tuple[Node, Mention]] = {}

    def outcome(self, answers: Mapping[str, str], scheme: Scheme = PAPER) -> Outcome:
        adjudication = Adjudication(self._annotations, answers, self._content)
        kept = merge_mentions(adjudication, self._marks)
        adjudication.next_stage()
        groups = merge_links(adjudication, kept)
        adjudication.next_stage()
        entities = merge_entities(adjudication, groups, self._language, scheme)
        attributes = {
            node.mention.id: _attributes(adjudication, node)
            for one in groups
            for node in one.nodes
            if node.described
        }
        speeches = list(merge_speech(adjudication, groups, self._spoken))

        def build() -> Annotation:
            mentions = (
                self._mention(node, one.id, attributes.get(node.mention.id, {}))
                for one in groups
                for node in one.nodes
            )
            return Annotation.of(mentions, entities, speeches=speeches)

        return Outcome(adjudication, build)

    def _mention(self, node: Node, entity: str, attributes: dict[str, str]) -> Mention:
        """Most are as they were in the outcome before, and need not be made again."""
        source, made = self._merged.get(node.mention.id, (None, node.mention))
        if source is not node or made.entity != entity or made.attributes != attributes:
            made = replace(node.mention, entity=entity, attributes=attributes)
            self._merged[made.id] = node, made
        return made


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
    return Merger(annotations, content, language).outcome(answers, scheme)


def _attributes(adjudication: Adjudication, node: Node) -> dict[str, str]:
    mention, theirs = node.mention, list(node.marked.items())
    return merge_attributes(adjudication, mention.id, (mention.spans,), theirs)
