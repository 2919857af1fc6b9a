"""Turns the mentions that a reader finds into a consistent annotation."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from coref.annotation import Annotation, Entity, Kind, Mention, Speech
from coref.formats.conversion.details import entity_with, mention_with
from coref.formats.io import limits
from coref.formats.notes import Notes, on_line, quoted
from coref.languages import language_for
from coref.languages.kinds import default_canonical
from coref.text import Span, wording
from coref.translation import gettext


@dataclass(frozen=True)
class RawMention:
    """A mention as a file gives it."""

    line: int
    spans: tuple[Span, ...]
    entity: str
    type: str | None = None
    canonical: bool = False
    head: Span | None = None
    fields: dict[str, str] = field(default_factory=dict)
    kind: Kind | None = None
    details: dict[str, str] = field(default_factory=dict)

    def where(self, content: str) -> str:
        return on_line(self.line, wording(content, self.spans))


def assemble(
    found: Iterable[RawMention],
    content: str,
    language: str | None,
    notes: Notes,
    members: Mapping[str, list[str]] | None = None,
    speeches: Iterable[Speech] = (),
) -> Annotation:
    """Builds an annotation from a file's mentions. Where they conflict, the first one wins."""
    found = list(found)
    limits.check_length(len(content))
    limits.check_nesting(span for item in found for span in item.spans)
    mentions = []
    chains: dict[str, list[Mention]] = defaultdict(list)
    types: dict[str, str] = {}
    canonical: dict[str, str] = {}
    details: dict[str, list[dict[str, str]]] = defaultdict(list)
    for number, item in enumerate(_one_for_each_span(found, content, notes), start=1):
        mention = Mention(f"m{number}", item.spans, item.entity, item.kind, item.head, item.fields)
        mention = mention_with(mention, item.details)
        details[item.entity].append(item.details)
        mentions.append(mention)
        chains[item.entity].append(mention)
        if item.type and types.setdefault(item.entity, item.type) != item.type:
            notes.add(
                gettext("A mention took its entity's type, as an entity has only one"),
                gettext(
                    "%(mention)s was %(old)s and is %(new)s",
                    mention=item.where(content),
                    old=item.type,
                    new=types[item.entity],
                ),
            )
        if item.canonical:
            canonical.setdefault(item.entity, mention.id)

    if len(chains) == len(mentions):
        _note_shared_fields(mentions, notes)
    entities = []
    for key, chain in chains.items():
        listed = dict.fromkeys((members or {}).get(key, ()))
        known = tuple(member for member in listed if member in chains and member != key)
        if len(known) < len(listed):
            notes.add(
                gettext("A split antecedent was left out, as it is not another entity"), quoted(key)
            )
        chosen = canonical.get(key) or default_canonical(chain, content, language_for(language)).id
        entities.append(
            entity_with(Entity(key, chosen, types.get(key), known), details[key], notes)
        )
    spoken = (one.with_entities(dict.fromkeys(one.entity_ids - chains.keys())) for one in speeches)
    return Annotation.of(mentions, entities, speeches=spoken)


def _note_shared_fields(unlinked: list[Mention], notes: Notes) -> None:
    """Names the fields by which a file with no links may have meant to link its mentions."""
    counts = Counter(pair for mention in unlinked for pair in mention.fields.items())
    for name in dict.fromkeys(name for (name, _), count in counts.items() if count > 1):
        what = gettext("No mentions are linked, and a value that some share was kept as a field")
        notes.add(what, quoted(name))


def _one_for_each_span(found: Sequence[RawMention], content: str, notes: Notes) -> list[RawMention]:
    """Keeps one mention for each span.

    A span stays in its first entity, unless it is alone there and has links in another.
    """
    sizes = Counter(item.entity for item in found)
    chosen: dict[tuple[Span, ...], RawMention] = {}
    for item in found:
        first = chosen.setdefault(item.spans, item)
        if first is item:
            continue
        if first.entity == item.entity:
            notes.add(
                gettext("A mention listed twice in one entity was kept once"), item.where(content)
            )
            continue
        notes.add(
            gettext(
                "A span marked in two entities was kept in only one, as a mention has one entity"
            ),
            item.where(content),
        )
        if sizes[first.entity] == 1 < sizes[item.entity]:
            chosen[item.spans] = item
    left = {item.entity for item in chosen.values()}
    for item in {item.entity: item for item in found if item.entity not in left}.values():
        notes.add(
            gettext("An entity was left out, as all its spans are in others"), item.where(content)
        )
    return list(chosen.values())
