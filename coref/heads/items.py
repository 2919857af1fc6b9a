"""What the linker reads: a text's mentions and roles of speech, each with its candidates.

Every sentence of direct speech has two roles, its speaker and its addressee. They are linked like
mentions, just before the sentence's first "I" or "you", which then follows them.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import chain, islice

import numpy as np
from numpy.typing import NDArray

from coref.annotation.entity_types import ACTOR_TYPES
from coref.heads.speech import sentence_clues
from coref.languages import Series
from coref.resolvers.evidence import Evidence
from coref.resolvers.link.features import Form, MentionFeatures
from coref.resolvers.link.grounding import Grounding, unpacked
from coref.resolvers.link.matches import match
from coref.resolvers.link.rules import RULES, parsed
from coref.resolvers.link.rules.shapes import PairRule
from coref.resolvers.link.speech import Party
from coref.syntax import Case

Integers = NDArray[np.int64]

SPEAKER, ADDRESSEE = len(Form), len(Form) + 1
KINDS = len(Form) + 2
NEW = -1

_RECENT, _RECENT_ROLES, _RECENT_WORDINGS, _AHEAD = 18, 8, 12, 6
_SENTENCE_GAPS = (0, 1, 2, 3, 5, 8, 16, 32)
_ITEM_GAPS = (1, 2, 3, 4, 6, 9, 14, 24, 60)
_PAIR_RULES = [
    n for n, rule in enumerate(RULES) if isinstance(rule, PairRule) and rule not in parsed.RULES
]
_FLAG_NAMES = (
    *("title", "role", "titled_name", "before_conjunction", "recurs", "typed", "subject", "nested"),
    *("plural", "singular", "feminine", "masculine", "definite", "indefinite", "possessed"),
    *("spoken", "answers", "unattributed", "kin"),
)


@dataclass(frozen=True)
class Items:
    """The first arrays have a row for each item, in the order of linking.

    `mention` is its number, or -1 for a role. Those from `later` on have a row for each pair of an
    item and a candidate, `earlier`; `bounds` says where each item's pairs are. A role's candidate
    may come after it, as in “…,” said Mohan. So `through` gives the item whose entity the pair
    speaks for: the candidate itself, or an earlier mention with its words, or else NEW.
    """

    mention: Integers
    kind: Integers
    sentence: Integers
    start: Integers
    stop: Integers
    features: NDArray[np.float32]
    bounds: Integers
    later: Integers
    earlier: Integers
    through: Integers
    pair_features: NDArray[np.bool_]


def build_items(evidence: Evidence, speech: Collection[int]) -> Items:
    """`speech` has the numbers of the sentences of direct speech."""
    grounding, text = evidence.derived(Grounding), evidence.document.text
    known = grounding.features
    mention, kind, sentence = np.array(list(_in_order(known, speech))).reshape(-1, 3).T
    real, item_of = mention >= 0, np.flatnonzero(mention >= 0)
    runs = [text.sentence_tokens[n] for n in sentence.tolist()]
    start, stop = np.array([(run.start, run.stop) for run in runs]).reshape(-1, 2).T
    start[real], stop[real] = known.start, known.stop
    words = np.zeros((3, len(mention)), dtype=np.int64)  # its wording, stems and head, or 0
    wordings = grounding.wordings
    words[:, real] = known.wording, wordings.whole[known.wording], wordings.head[known.wording]

    listed = list(_candidates(mention.tolist(), sentence.tolist(), words, grounding, item_of))
    sizes = list(map(len, listed))
    later = np.repeat(np.arange(len(listed)), sizes)
    earlier, through = (
        np.fromiter(chain.from_iterable(part), dtype=np.int64, count=len(later))
        for part in (listed, (one.values() for one in listed))
    )
    bounds = np.concatenate(([0], np.cumsum(sizes))).astype(np.int64)

    # The named rules were tried on each mention's first candidates.
    tried = np.zeros(len(mention), dtype=np.int64)
    tried[real] = list(map(len, grounding.candidates))
    was_tried = np.arange(len(later)) - bounds[later] < tried[later]
    rules = np.zeros((len(later), len(_PAIR_RULES)), dtype=bool)
    rules[was_tried] = unpacked(chain(*grounding.between))[:, _PAIR_RULES]
    speaking = np.isin(np.arange(len(text.sentences)), list(speech))
    features = _item_features(evidence, known, real, sentence, speaking)
    spoken, turn = speaking[sentence], np.cumsum(speaking)[sentence]
    forms = _forms(evidence, real)
    gap = sentence[later] - sentence[earlier]
    columns = [
        was_tried,
        earlier > later,
        through == NEW,
        gap < 0,
        spoken[later] & spoken[earlier] & (turn[later] - turn[earlier] == gap),  # no narration
        *vars(
            match(wordings, *(words[0, side].astype(np.int32) for side in (later, earlier)))
        ).values(),
        *(gap <= most for most in _SENTENCE_GAPS),
        *(turn[later] - turn[earlier] <= most for most in _SENTENCE_GAPS[:5]),
        *(np.abs(later - earlier) <= most for most in _ITEM_GAPS),
        real[later] & real[earlier] & (forms[later] == forms[earlier]),
    ]
    pair_features = np.concatenate((np.stack(columns, axis=1), rules), axis=1)
    return Items(
        mention,
        kind,
        sentence,
        start,
        stop,
        features,
        bounds,
        later,
        earlier,
        through,
        pair_features,
    )


def _in_order(known: MentionFeatures, speech: Collection[int]) -> Iterator[tuple[int, int, int]]:
    waiting = sorted(speech, reverse=True)
    follows = (
        np.isin(known.form, (Form.FIRST, Form.SECOND))
        | (known.party == Party.HEARER) & known.spoken
    )
    for number, (form, sentence) in enumerate(
        zip(known.form.tolist(), known.sentence.tolist(), strict=True)
    ):
        while waiting and waiting[-1] < sentence + follows[number]:
            yield -1, SPEAKER, waiting[-1]
            yield -1, ADDRESSEE, waiting.pop()
        yield number, form, sentence
    for sentence in reversed(waiting):
        yield from ((-1, role, sentence) for role in (SPEAKER, ADDRESSEE))


def _candidates(
    mention: list[int],
    sentence: list[int],
    words: Integers,
    grounding: Grounding,
    item_of: Integers,
) -> Iterator[dict[int, int]]:
    """Yields, for each item, its candidates with the item that each speaks through."""
    items, stems, heads = item_of.tolist(), words[1].tolist(), words[2].tolist()
    roles: list[int] = []
    by_stems: dict[int, int] = {}  # the latest mention with each wording, the most recent last
    by_head: dict[int, int] = {}
    for item, number in enumerate(mention):
        tried = [items[other] for other in grounding.candidates[number]] if number >= 0 else []
        recent = range(item - 1, max(item - _RECENT, 0) - 1, -1)
        named = islice(reversed(by_stems.values()), _RECENT_WORDINGS)
        found = {other: other for other in chain(tried, recent, roles[-_RECENT_ROLES:], named)}
        if number < 0:
            for other in range(item + 1, min(item + _AHEAD + 2, len(mention))):
                if stems[other] and sentence[other] <= sentence[item] + 1:
                    found[other] = by_stems.get(stems[other], by_head.get(heads[other], NEW))
            roles.append(item)
        elif stems[item]:
            by_stems.pop(stems[item], None)
            by_stems[stems[item]] = by_head[heads[item]] = item
        yield found


def _forms(evidence: Evidence, real: NDArray[np.bool_]) -> Integers:
    """Numbers the mentions so that the same words, or pronouns of one series, have one number."""
    numbers: dict[object, int] = defaultdict(lambda: len(numbers))
    found = np.zeros(len(real), dtype=np.int64)
    found[real] = [numbers[profile.series or profile.words] for profile in evidence.profiles]
    return found


def _item_features(
    evidence: Evidence,
    known: MentionFeatures,
    real: NDArray[np.bool_],
    sentence: Integers,
    speaking: NDArray[np.bool_],
) -> NDArray[np.float32]:
    heads = evidence.derived(Grounding).wordings.head[known.wording]
    times = np.bincount(heads, minlength=1)[heads] * (heads > 0)
    of_mentions = [
        *(getattr(known, name) for name in _FLAG_NAMES),
        *(known.case == case for case in Case),
        *(known.party == party for party in Party),
        *(known.is_likely(name) for name in ACTOR_TYPES),
        *(known.series == number for number in range(1, len(Series) + 1)),
        *(known.stop - known.start > most for most in (1, 2)),
        known.sex,
        known.respect,
        np.log1p(times) / 2,
    ]
    own = np.zeros((len(real), len(of_mentions)), dtype=np.float32)
    own[real] = np.stack(of_mentions, axis=1)
    padded = np.pad(speaking, 1)
    around = [padded[sentence + offset] for offset in range(3)]
    clues = sentence_clues(evidence.document.text, evidence.language)
    context = np.stack([*around, np.full(len(real), known.thorough.any()), sentence < 3], axis=1)
    return np.concatenate(
        (own, context, clues[sentence], np.roll(clues, 1, axis=0)[sentence]),
        axis=1,
        dtype=np.float32,
    )
