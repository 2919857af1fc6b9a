"""Scores of one annotation against another, for evaluation and for agreement alike."""

from itertools import chain

from coref.document import Document
from coref.metrics.alignment import pair_documents, partition
from coref.metrics.matching import Match, entities_of, matches
from coref.metrics.scores import TITLES, Score, Tally

__all__ = ["TITLES", "Match", "Score", "Tally", "compare", "pair_documents"]


def compare(
    key: Document, response: Document, *, singletons: bool = True, match: Match = Match.EXACT
) -> Tally:
    if match is Match.EXACT:
        return Tally.of(
            partition(key.annotation, key.text),
            partition(response.annotation, response.text),
            singletons=singletons,
        )
    ours, theirs = (
        [entity for entity in entities_of(side, match) if singletons or len(entity) > 1]
        for side in (key, response)
    )
    return Tally.of_matched(ours, theirs, matches(chain(*ours), chain(*theirs), match))
