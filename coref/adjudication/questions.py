"""The questions of an adjudication, and the answers that have been given."""

import hashlib
from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import TypeVar

from coref.annotation import Annotation
from coref.metrics.counterparts import Spans
from coref.metrics.differences import Topic
from coref.text import wording
from coref.translation import gettext

Opinion = TypeVar("Opinion", bound=Hashable)


@dataclass(frozen=True)
class Option:
    """An answer to a question.

    `by` numbers the annotators whose answer it is. `places` are the mentions that it names.
    """

    key: str
    label: str
    by: tuple[int, ...] = ()
    places: tuple[Spans, ...] = ()


@dataclass(frozen=True)
class Question:
    key: str
    topic: Topic
    prompt: str
    places: tuple[Spans, ...]
    options: tuple[Option, ...] = ()


def key_of(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:12]


class Adjudication:
    """The annotations to merge, and the questions that have come up so far.

    While answers are lacking, `doubtful` has the places that may not be mentions, and `unplaced`
    the pieces that may belong to another entity.
    """

    def __init__(
        self, annotations: Sequence[Annotation], answers: Mapping[str, str], content: str
    ) -> None:
        self.annotations = annotations
        self.content = content
        self.answered: list[tuple[Question, Option]] = []
        self.open: list[Question] = []
        self.later = 0
        self.doubtful: set[Spans] = set()
        self.unplaced: list[list[str]] = []
        self.gettext = cache(
            gettext
        )  # looking a sentence up costs as much as the rest of a question
        self._answers = answers
        self._held_up = False

    def ask(self, question: Question, *, ready: bool = True) -> str | None:
        """Returns the key of the chosen option, if there is one yet."""
        given = self._answers.get(question.key)
        if chosen := next((option for option in question.options if option.key == given), None):
            self.answered.append((question, chosen))
            return chosen.key
        if question.topic in (Topic.MENTION, Topic.BOUNDARY):
            self.doubtful.update(question.places)
        if ready and not self._held_up:
            self.open.append(question)
        else:
            self.later += 1
        return None

    def defer(self, key: str, *, ready: bool) -> bool:
        """Counts a question about links that has to wait, so that it need not be put in words."""
        waits = key not in self._answers and (self._held_up or not ready)
        self.later += waits
        return waits

    def settle(self, question: Question) -> str:
        """Returns the key of the chosen option, or of the first while there is no answer."""
        return self.ask(question) or question.options[0].key

    def choose(
        self,
        asking: Callable[[], Question],
        opinions: list[tuple[int, Opinion]],
        shown: Callable[[Opinion], tuple[str, tuple[Spans, ...]]],
    ) -> Opinion:
        """Settles a question with an option for each opinion, unless everyone holds one.

        Someone whose entities were joined may hold several. `shown` gives a label and its places.
        """
        if all(opinion == opinions[0][1] for _who, opinion in opinions):
            return opinions[0][1]
        holders: dict[Opinion, list[int]] = defaultdict(list)
        for who, opinion in dict.fromkeys(opinions):
            holders[opinion].append(who)
        offered = {key_of(opinion): opinion for opinion in holders}
        options = tuple(
            Option(key, shown(opinion)[0], tuple(holders[opinion]), shown(opinion)[1])
            for key, opinion in offered.items()
        )
        return offered[self.settle(replace(asking(), options=options))]

    def next_stage(self) -> None:
        """Makes all further questions wait until the open ones are answered."""
        self._held_up = bool(self.open)

    def quoted(self, spans: Spans) -> str:
        return f"“{wording(self.content, spans)}”"
