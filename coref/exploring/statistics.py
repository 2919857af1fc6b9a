"""The statistics that papers give for a corpus. Each document is counted, and the counts summed."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise

from coref.annotation import Annotation, Kind
from coref.annotation.scheme import Scheme
from coref.exploring.actors import Actor
from coref.exploring.tables import Cell, Table, ratio
from coref.translation import gettext

# By what is counted, and then by a type or a range. They are stored, so keep the names and ranges.
Counts = Mapping[str, Mapping[str, int]]

TABLES = ("size", "mentions", "chains", "distances")
# The largest number in each range but the last.
_LENGTHS = (1, 2, 5, 10, 20, 50, 100)
_DISTANCES = (0, 1, 2, 5, 10, 20)


def kind_labels() -> dict[str, str]:
    return {
        Kind.NAME: gettext("Names"),
        Kind.GENERIC: gettext("Noun phrases"),
        Kind.PRONOUN: gettext("Pronouns"),
    }


def count(annotation: Annotation, actors: Sequence[Actor], sentences: int, words: int) -> Counts:
    """A mention's antecedent is the one before it in its entity."""
    size = Counter(
        documents=1,
        sentences=sentences,
        words=words,
        plurals=sum(actor.plural for actor in actors),
        speeches=len(annotation.speeches),
    )
    counts: dict[str, Counter[str]] = {"size": size}

    def add(name: str, key: object, amount: int = 1) -> None:
        counts.setdefault(name, Counter())[str(key)] += amount

    for actor in actors:
        length = len(actor.sentences)
        add("entities", actor.type or "")
        add("chains", bisect_left(_LENGTHS, length))
        add("chained", bisect_left(_LENGTHS, length), length)
        chain = sorted(
            (sentence, spans[0].start, -spans[-1].end, kind)
            for (kind, _words, _attributes), places in actor.wordings.items()
            for sentence, spans in places
        )
        for *_, kind in chain:
            add(f"mentions.{kind}", actor.type or "")
        for (before, *_), (sentence, *_, kind) in pairwise(chain):
            add(f"distances.{kind}", bisect_left(_DISTANCES, sentence - before))
            add("distance", kind, sentence - before)
    return counts


def tables(documents: Iterable[Counts], scheme: Scheme) -> list[Table]:
    total = _Total()
    for counts in documents:
        for name, numbers in counts.items():
            summed = total[name]
            for key, number in numbers.items():
                summed[key] += number
    return [_size(total), _mentions(total, scheme), _chains(total), _distances(total)]


class _Total(dict[str, Counter[str]]):
    def __missing__(self, name: str) -> Counter[str]:
        return self.setdefault(name, Counter())


def _size(total: _Total) -> Table:
    size, mentions, entities = total["size"], total["chained"].total(), total["chains"].total()
    singletons = total["chains"]["0"]
    rows: list[tuple[Cell, ...]] = [
        (gettext("Documents"), size["documents"]),
        (gettext("Sentences"), size["sentences"]),
        (gettext("Words"), size["words"]),
        (gettext("Mentions"), mentions),
        (gettext("Entities"), entities),
        (gettext("Entities with one mention"), singletons),
        (gettext("Entities with members"), size["plurals"]),
        (gettext("Speeches"), size["speeches"]),
        (gettext("Mentions per 1,000 words"), ratio(1000 * mentions, size["words"])),
        (gettext("Mean chain length"), ratio(mentions, entities)),
        (
            gettext("Mean chain length, without single mentions"),
            ratio(mentions - singletons, entities - singletons),
        ),
    ]
    return Table("size", gettext("Size"), (gettext("Measure"), gettext("Value")), rows)


def _mentions(total: _Total, scheme: Scheme) -> Table:
    def row(label: str, types: Sequence[str]) -> tuple[Cell, ...]:
        by_kind = [sum(total[f"mentions.{kind}"][one] for one in types) for kind in Kind]
        return label, *by_kind, sum(by_kind), sum(total["entities"][one] for one in types)

    alike: dict[str | None, list[str]] = {}
    for name, _number in total["entities"].most_common():
        alike.setdefault(scheme.in_force(name or None), []).append(name)
    rows = [row(scheme.title(t) if t else gettext("No type"), old) for t, old in alike.items()]
    return Table(
        "mentions",
        gettext("Mentions by type and kind"),
        (gettext("Type"), *kind_labels().values(), gettext("Mentions"), gettext("Entities")),
        [*rows, row(gettext("All"), list(total["entities"]))],
    )


def _chains(total: _Total) -> Table:
    def share(name: str, key: str) -> tuple[Cell, Cell]:
        return total[name][key], ratio(100 * total[name][key], total[name].total())

    columns = (gettext("Entities"), gettext("Entities, in percent"))
    return Table(
        "chains",
        gettext("Chain lengths"),
        (gettext("Length"), *columns, gettext("Mentions"), gettext("Mentions, in percent")),
        [(label, *share("chains", k), *share("chained", k)) for k, label in _ranges(1, _LENGTHS)],
    )


def _distances(total: _Total) -> Table:
    columns = [total[f"distances.{kind}"] for kind in Kind]
    columns.append(sum(columns, Counter()))
    sums = [*(total["distance"][kind] for kind in Kind), total["distance"].total()]
    means = (ratio(summed, column.total()) for summed, column in zip(sums, columns, strict=True))
    rows: list[tuple[Cell, ...]] = [
        (label, *(column[key] for column in columns)) for key, label in _ranges(0, _DISTANCES)
    ]
    return Table(
        "distances",
        gettext("Distance to the antecedent"),
        (gettext("Sentences back"), *kind_labels().values(), gettext("All")),
        [*rows, (gettext("Mean distance"), *means)],
    )


def _ranges(least: int, limits: Sequence[int]) -> list[tuple[str, str]]:
    """Gives each range's key and label. Excel would take "3–5" for a date."""
    lows = [least, *(limit + 1 for limit in limits)]
    labels = [
        str(low) if low == high else gettext("%(low)s to %(high)s", low=low, high=high)
        for low, high in zip(lows, limits, strict=False)
    ]
    labels.append(gettext("over %(limit)s", limit=limits[-1]))
    return [(str(at), label) for at, label in enumerate(labels)]
