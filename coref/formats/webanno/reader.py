"""Finds the coreference among a WebAnno file's layers."""

from collections.abc import Hashable

import regex

from coref.document import Document
from coref.errors import InputError
from coref.formats.conversion.assembly import RawMention, assemble
from coref.formats.conversion.details import take_details
from coref.formats.conversion.labels import (
    Relation,
    entity_type,
    identifies,
    is_actor_type,
    meaning_of,
    names_chain,
    relation_of,
    type_attribute,
)
from coref.formats.conversion.links import Links
from coref.formats.conversion.names import restored
from coref.formats.conversion.speakers import Turn, with_turns
from coref.formats.io.source import Source
from coref.formats.notes import Notes, on_line
from coref.formats.webanno.layers import (
    DETAILS_LAYER,
    SLOT,
    SPEECH_LAYER,
    Arc,
    SpanAnnotation,
    arcs_of,
    base_of,
    chains_of,
    spans_of,
)
from coref.formats.webanno.table import Layer, Row, parse
from coref.text import Span
from coref.translation import gettext

# INCEpTION exports a project with a folder for each document, and names the files after people.
_IN_PROJECT_EXPORT = regex.compile(r"(?:^|/)(?:annotation|curation)/([^/]+)\.\w+$")
# Paatra's pages add the status to a file's name, and a browser numbers a second download.
_DOWNLOADED = regex.compile(r"(?<=.)\.(?:gold|unverified)(?: ?\(\d+\))?$")
_TYPE = "entity_type"
_BREAKS_CHAIN = (Relation.OTHER, Relation.SPLIT_ANTECEDENT)

Mentions = dict[tuple[str, Hashable], SpanAnnotation]


def read(source: Source, notes: Notes) -> list[Document]:
    layers, rows, text = parse(source.text())
    own = {
        layer.name: list(spans_of(layer, rows).values())
        for layer in layers
        if layer.name in (DETAILS_LAYER, SPEECH_LAYER)
    }
    layers = [layer for layer in layers if layer.name not in own]
    links = Links(notes)
    mentions: Mentions = {}
    for layer in layers:
        if layer.kind == "CH":
            mentions |= _chains(layer, rows, links)

    spans = {layer.name: spans_of(layer, rows) for layer in layers if layer.kind == "SP"}
    relations = _coreference_relations(layers, rows)
    used = {base_of(layer) for layer, _ in relations}
    used |= {layer.name for layer in layers if any(map(names_chain, layer.columns))}
    identified = {name for name, marked in spans.items() if _has_identifiers(marked)}
    if not used and not mentions:
        used = {name for name, marked in spans.items() if _has_actors(marked)}
    identified -= used
    used |= identified
    for name in spans:
        if name in used:
            mentions |= _spans(name, spans[name], links)
    for layer, arcs in relations:
        _relate(layer, arcs, mentions, links)
    _fold(identified, mentions, links)
    used |= {layer.name for layer, _ in relations}
    for layer in layers:
        if layer.kind != "CH" and layer.name not in used:
            notes.add(gettext("A layer that is not coreference was left out"), layer.title)
        elif any(name.startswith(SLOT) for name in layer.columns):
            notes.add(gettext("The slots of a layer’s link features were left out"), layer.title)

    _add_details(own.get(DETAILS_LAYER, []), mentions, notes)
    found, numbered = [], {}
    for key, marked in sorted(mentions.items(), key=lambda item: item[1].span):
        fields = dict(marked.features)
        given = entity_type(fields.pop(_TYPE, None))
        entity, details = links.entity(key), take_details(fields)
        found.append(
            RawMention(marked.line, (marked.span,), entity, given, fields=fields, details=details)
        )
        if isinstance(key[1], tuple):
            numbered[str(key[1][0])] = entity
    annotation = assemble(found, text.content, source.language, notes, links.members())
    exported = _IN_PROJECT_EXPORT.search(source.folder)
    name = exported[1] if exported else _DOWNLOADED.sub("", source.name)
    document = Document(name, text, annotation, source.language)
    return [with_turns(document, _turns(own.get(SPEECH_LAYER, []), notes), numbered, notes)]


def _add_details(detailed: list[SpanAnnotation], mentions: Mentions, notes: Notes) -> None:
    by_span: dict[Span, SpanAnnotation] = {one.span: one for one in reversed(mentions.values())}
    for marked in detailed:
        if mention := by_span.get(marked.span):
            mention.features |= {restored(name): value for name, value in marked.features.items()}
        else:
            what = gettext("Details were left out, as no mention has their words")
            notes.add(what, on_line(marked.line))


def _turns(spoken: list[SpanAnnotation], notes: Notes) -> list[Turn]:
    turns: list[Turn] = []
    for marked in spoken:
        if marked.span.start == marked.span.end:
            notes.add(gettext("Speech was left out, as it has no words"), on_line(marked.line))
            continue
        speaker, addressee = (marked.features.pop(role, "") for role in ("speaker", "addressee"))
        turns.append(((marked.span,), speaker, addressee))
        for name in marked.features:
            notes.add(gettext("An attribute of speech was left out"), on_line(marked.line, name))
    return turns


def _chains(layer: Layer, rows: list[Row], links: Links) -> Mentions:
    chains = sorted(chains_of(layer, rows).items())
    # Some projects give a link its entity's type, and others such kinds as "pronoun".
    types = {(chain, marked.features.get("referenceType")) for (chain, _), marked in chains}
    named = [chain for chain, given in types if given]
    typed = len(named) == len(set(named)) or any(is_actor_type(t or "") for _, t in types)
    for index, (key, marked) in enumerate(chains):
        if typed and "referenceType" in marked.features:
            marked.features[_TYPE] = marked.features.pop("referenceType")
        if index and (earlier := chains[index - 1])[0][0] == key[0]:
            label = earlier[1].features.get("referenceRelation", "")
            meaning = Relation.OTHER if relation_of(label) in _BREAKS_CHAIN else Relation.IDENTITY
            links.add((layer.name, key), (layer.name, earlier[0]), meaning, label)
    return {(layer.name, key): marked for key, marked in chains}


def _spans(layer: str, spans: dict[str, SpanAnnotation], links: Links) -> Mentions:
    typing = type_attribute(marked.features for marked in spans.values())
    if layer.endswith(".NamedEntity"):
        typing = typing or "value"
    for marked in spans.values():
        if typing in marked.features:
            marked.features[_TYPE] = marked.features.pop(typing)
    links.join_by_attributes({(layer, key): one.features for key, one in spans.items()}, layer)
    return {(layer, key): marked for key, marked in spans.items()}


def _has_identifiers(spans: dict[str, SpanAnnotation]) -> bool:
    return any(identifies(*pair) for marked in spans.values() for pair in marked.features.items())


def _fold(layers: set[str], mentions: Mentions, links: Links) -> None:
    """Makes one mention of a span that is in one of these layers and in the coreference too."""
    others = {marked.span: key for key, marked in mentions.items() if key[0] not in layers}
    for key, marked in list(mentions.items()):
        if key[0] in layers and (twin := others.get(marked.span)):
            links.join(key, twin)
            mentions[twin].features = mentions.pop(key).features | mentions[twin].features


def _has_actors(spans: dict[str, SpanAnnotation]) -> bool:
    return type_attribute(marked.features for marked in spans.values()) is not None


def _coreference_relations(layers: list[Layer], rows: list[Row]) -> list[tuple[Layer, list[Arc]]]:
    """Finds the coreference layers by name or labels, or else takes a lone unlabelled one."""
    candidates = [
        (layer, list(arcs_of(layer, rows)))
        for layer in layers
        if layer.kind == "RL" and layer.title != "Dependency"
    ]
    chosen = [
        (layer, arcs)
        for layer, arcs in candidates
        if relation_of(layer.title) in (Relation.IDENTITY, Relation.SPLIT_ANTECEDENT)
        or any(relation_of(label) is Relation.IDENTITY for arc in arcs for label in arc.labels)
    ]
    if chosen or len(candidates) != 1:
        return chosen
    [(layer, arcs)] = candidates
    unlabelled = arcs and not any(arc.labels for arc in arcs)
    return candidates if unlabelled and relation_of(layer.title) is Relation.UNKNOWN else []


def _relate(layer: Layer, arcs: list[Arc], mentions: Mentions, links: Links) -> None:
    base, by_name = base_of(layer), relation_of(layer.title)
    for arc in arcs:
        source, target = (base, arc.source), (base, arc.target)
        if source not in mentions or target not in mentions:
            raise InputError.at_line(
                arc.line, gettext("a relation names a span that is not there.")
            )
        unlabelled = Relation.PRESUMED if by_name is Relation.UNKNOWN else by_name
        meaning = meaning_of(arc.labels, unlabelled)
        links.add(source, target, meaning, " ".join(arc.labels) or layer.title)
