"""Mentions as the Bengali paper's features see them."""

from dataclasses import dataclass

from coref.annotation import Kind
from coref.languages import Series
from coref.resolvers.evidence import Evidence
from coref.resolvers.link.features import extract_features
from coref.resolvers.link.speech import Party
from coref.resolvers.link.wording import Wording, Wordings
from coref.syntax import Case, Relation


@dataclass(frozen=True)
class Markable:
    number: int
    sentence: int
    words: tuple[str, ...]
    wording: Wording
    kind: Kind
    series: Series | None
    quote: int | None  # which quotation it is in
    speaker: bool
    dative: bool
    plural: bool
    semantic_class: str | int | None
    definite: bool
    demonstrative: bool
    apposed_to: frozenset[int]

    @property
    def person(self) -> int:
        return self.series.person if self.series else 3


def markables(evidence: Evidence) -> list[Markable]:
    wordings, language = Wordings(evidence), evidence.language
    features = extract_features(evidence, wordings)
    apposed: list[set[int]] = [set() for _ in evidence.profiles]
    for earlier, later in evidence.surface.relations[Relation.APPOSITION]:
        apposed[later].add(earlier)
    return [
        Markable(
            number=n,
            sentence=profile.sentence,
            words=profile.words,
            wording=wordings.all[wordings.of_mention[n]],
            kind=profile.kind,
            series=profile.series,
            quote=int(features.turn[n]) if features.spoken[n] else None,
            speaker=bool(features.party[n] == Party.SPEAKER),
            dative=evidence.surface.cases[n] is Case.DATIVE,
            plural=bool(features.plural[n]),
            semantic_class=int(features.likely_type[n]) or profile.type,
            definite=any(map(language.is_definite, profile.words[-1:])),
            demonstrative=profile.definite or profile.series in (Series.NEAR, Series.NEAR_PLURAL),
            apposed_to=frozenset(apposed[n]),
        )
        for n, profile in enumerate(evidence.profiles)
    ]
