"""Counts and describes what a release holds beyond the paper's scheme, where it holds any."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from annotator.characters import table
from annotator.releases.markdown import Section, Table, counted
from coref.annotation import Annotation
from coref.annotation.entity_types import ACTOR_TYPES
from coref.annotation.scheme import Holder, Scheme
from coref.formats.io.cast import FILENAME as CAST_TABLE

_FORMS = {"choice": "a choice", "yes_no": "yes or no", "text": "free text"}


@dataclass(frozen=True)
class Uses:
    """`values` counts each attribute's values, by its holder, its name and the value."""

    counts: Counter[str] = field(default_factory=Counter)
    values: Counter[tuple[Holder, str, str]] = field(default_factory=Counter)

    def add(self, annotation: Annotation) -> None:
        mentions, speeches = annotation.mentions, annotation.speeches
        self.counts.update(
            zeros=sum(all(span.start == span.end for span in m.spans) for m in mentions),
            unsure=sum(mention.unsure for mention in mentions),
            notes=sum(bool(mention.note) for mention in mentions),
            named=sum(bool(entity.name) for entity in annotation.entities),
            speeches=len(speeches),
            speakers=sum(bool(speech.speaker) for speech in speeches),
            addressees=sum(bool(speech.addressee) for speech in speeches),
        )
        for of, records in ((Holder.ENTITY, annotation.entities), (Holder.MENTION, mentions)):
            self.values.update((of, *pair) for one in records for pair in one.attributes.items())


def about_mentions(uses: Uses, scheme: Scheme, labels: Sequence[str]) -> Iterator[str]:
    """Yields sentences on the types with these labels, and on uncommon mentions."""
    for one in scheme.types:
        if one.label in labels and not one.replaced:
            if one.name not in ACTOR_TYPES:
                like = (
                    f", which suggestions treat like {scheme.label(one.like)}" if one.like else ""
                )
                yield f"{one.label} is a type of this project’s own{like}."
            elif one.label != one.name:
                yield f"{one.label} is this project’s name for {one.name}."
    if count := uses.counts["zeros"]:
        yield f"The corpus has {counted(count, 'zero mention')}: dropped pronouns have no words."
    if count := uses.counts["unsure"]:
        yield f"Annotators marked {counted(count, 'mention')} as unsure."
    if count := uses.counts["named"]:
        yield f"Annotators gave a name to {counted(count, 'entity', 'entities')}."
    if count := uses.counts["notes"]:
        yield f"Working notes on {counted(count, 'mention')} are private, and were left out."


def sections_of(uses: Uses, scheme: Scheme, cast: table.Table) -> Iterator[Section]:
    if uses.values:
        yield _attributes(uses, scheme)
    if count := uses.counts["speeches"]:
        rows = [
            ["All", f"{count:,}"],
            ["With a speaker", f"{uses.counts['speakers']:,}"],
            ["With an addressee", f"{uses.counts['addressees']:,}"],
        ]
        said = "Direct speech is a span of the text. Its speaker and its addressee are entities."
        yield Section("Speech", [said], [Table(["Speech", "Spans"], rows)])
    if cast:
        yield _characters(cast)


def _attributes(uses: Uses, scheme: Scheme) -> Section:
    """Lists the values of a choice, and only counts any others."""
    counts = Counter[tuple[str, str, str, str]]()
    for (of, name, value), count in uses.values.items():
        defined = scheme.attribute.get(name)
        form = _FORMS[defined.form] if defined else "as imported"
        counts[name, of.value, form, value if defined and defined.values else "any"] += count
    rows = [[*labels, f"{count:,}"] for labels, count in sorted(counts.items())]
    head = ["Attribute", "Of each", "Takes", "Value", "Count"]
    return Section("Attributes", tables=[Table(head, rows, labels=4)])


def _characters(cast: table.Table) -> Section:
    found = cast.characters.values()
    recurring = sum(len({place.document for place in places}) > 1 for places in found)
    said = (
        f"The cast has {counted(len(cast), 'character')}, with "
        f"{counted(sum(map(len, found)), 'entity', 'entities')}. More than one document has "
        f"{recurring:,} of them. {CAST_TABLE} describes each, and lists its entities. Its key "
        "is on those entities in every format that has a place for it: in CorefUD, as identity."
    )
    return Section("Characters", [said])
