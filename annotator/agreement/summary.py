"""Sums the tallies of many documents into figures."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from annotator.accounts.models import Project, User
from annotator.agreement.models import Tally
from annotator.corpus.models import Document
from annotator.layers.access import blind_to
from annotator.layers.models import Operation
from coref.editing.fixes import ChangeKind
from coref.errors import InputError
from coref.metrics.agreement import Counts, Figure, figures, summed

SUBSETS = {
    "blind": {"tally__blind": True},
    "assisted": {"tally__assisted": True},
    "unassisted": {"tally__assisted": False},
}


class Row(NamedTuple):
    """Holds the columns of a tally. Model instances would take longer to make than the figures."""

    document: int
    title: str
    annotators: int
    not_blind: int
    blind: bool
    assisted: bool | None
    together: Counts
    pairs: list[tuple[int, int, Counts | None]]
    figures: dict[str, float | None]
    links: Counts
    verification: Counts


@dataclass(frozen=True)
class Pooled:
    documents: int
    figures: dict[str, Figure]

    @classmethod
    def of(cls, counts: list[Counts], *, intervals: bool = True) -> "Pooled":
        return cls(len(counts), figures(counts, intervals=intervals))


@dataclass(frozen=True)
class Links:
    """Counts the links of one origin.

    Of those `made`, `checked` are in documents with gold, which lacks those `overturned`.
    """

    made: int
    checked: int
    overturned: int

    @property
    def overturned_share(self) -> float | None:
        return self.overturned / self.checked if self.checked else None


@dataclass(frozen=True)
class Condition:
    """Holds the layers that were made with suggestions, or those without.

    The links that were `accepted` are the sum of the two fields after it.
    """

    layers: int
    agreement: Pooled
    typed: Links
    accepted: Links
    accepted_singly: Links
    confirmed_with_sentence: Links


@dataclass(frozen=True)
class Verification:
    """Counts what verifiers changed.

    A verifier sees the author's work, so this is not agreement.
    """

    documents: int
    mentions: int
    unchanged: int
    disputes: int
    hard_cases: int
    changes: dict[str, int]

    @property
    def unchanged_share(self) -> float | None:
        return self.unchanged / self.mentions if self.mentions else None


class Summary:
    def __init__(self, rows: list[Row]) -> None:
        self._rows = rows
        self.compared = [row for row in rows if row.annotators > 1]
        self.blind_documents = sum(row.blind for row in self.compared)
        self.layers_not_blind = sum(
            row.not_blind for row in rows if row.annotators + row.not_blind > 1
        )
        self._links = summed([row.links for row in rows])

    @cached_property
    def agreement(self) -> Pooled:
        return Pooled.of([row.together for row in self.compared])

    @cached_property
    def pairs(self) -> dict[tuple[str, str], Pooled]:
        """Returns each pair's figures, by their two usernames in order."""
        counts = defaultdict(list)
        for row in self.compared:
            for one, other, own in row.pairs:
                counts[one, other].append(own or row.together)
        people = User.objects.filter(pk__in={pk for pair in counts for pk in pair})
        name = dict(people.values_list("pk", "username"))
        return {
            (min(name[a], name[b]), max(name[a], name[b])): Pooled.of(shared, intervals=False)
            for (a, b), shared in counts.items()
        }

    @cached_property
    def conditions(self) -> dict[str, Condition]:
        return {name: self._condition(name) for name in ("assisted", "unassisted")}

    @cached_property
    def verification(self) -> Verification:
        total = defaultdict(float, summed([row.verification for row in self._rows]))
        names = ("documents", "mentions", "unchanged", "disputes", "hard_cases")
        changes = {change.value: int(total[change]) for change in ChangeKind}
        return Verification(**{name: int(total[name]) for name in names}, changes=changes)

    @property
    def suggested_share(self) -> float | None:
        """Returns of the gold's links, those that someone accepted from a suggestion."""
        return self._share_of_gold("gold.suggested")

    @property
    def sentence_share(self) -> float | None:
        """Returns of the gold's links, the suggested ones that nobody accepted singly."""
        return self._share_of_gold("gold.sentence")

    @property
    def suggesters(self) -> dict[str, int]:
        """Counts the gold's accepted links by their suggester, where that was recorded."""
        named = sorted(key for key in self._links if key.startswith("gold.by."))
        return {key.removeprefix("gold.by."): int(self._links[key]) for key in named}

    def _share_of_gold(self, count: str) -> float | None:
        links = self._links.get("gold.links")
        return self._links.get(count, 0) / links if links else None

    def _condition(self, name: str) -> Condition:
        def links(*origins: str) -> Links:
            def total(part: str) -> int:
                return sum(int(self._links.get(f"{name}.{one}.{part}", 0)) for one in origins)

            return Links(total("made"), total("checked"), total("overturned"))

        alike = [row.together for row in self.compared if row.assisted == (name == "assisted")]
        return Condition(
            int(self._links.get(f"{name}.layers", 0)),
            self.agreement if len(alike) == len(self.compared) else Pooled.of(alike),
            links(Operation.Origin.TYPED),
            links(*Operation.SUGGESTED),
            links(Operation.Origin.SUGGESTION),
            links(Operation.Origin.SENTENCE),
        )


def counted_for(user: User, project: Project, only: str = "") -> QuerySet[Document]:
    """Returns the documents that the user is not blind to, or `only` one of the `SUBSETS`."""
    if only and only not in SUBSETS:
        raise InputError(
            _("There is no subset “%(name)s”. Choose from %(subsets)s.")
            % {"name": only, "subsets": ", ".join(SUBSETS)}
        )
    documents = project.documents.filter(~blind_to(user, "pk"), archived=False, practice=False)
    return documents.filter(**SUBSETS.get(only, {}))


def for_documents(documents: QuerySet[Document] | Collection[Document]) -> Summary:
    tallies = Tally.objects.filter(document__in=documents).order_by("document")
    columns = ("document", "document__title", *Row._fields[2:])
    return Summary(list(map(Row._make, tallies.values_list(*columns))))
