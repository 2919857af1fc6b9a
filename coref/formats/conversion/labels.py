"""What other tools' labels mean. brat, WebAnno and MMAX2 let each project choose its own."""

from collections.abc import Iterable, Mapping
from enum import Enum, auto
from functools import lru_cache

import regex

from coref.annotation.entity_types import ENTITY_TYPES

_TYPES = {label: row.name for row in ENTITY_TYPES for label in row.labels}
# Flags are here too, as the mentions that share "yes" are no entity.
_UNSET = regex.compile(
    r"(?i)[-_]?|empty|none|nil|null|not_set|unmarked|singleton|true|false|yes|no"
)
_TYPE_ATTRIBUTES = ("entity type", "etype")
_CHAIN_ATTRIBUTE = regex.compile(
    r"(?:[ck]o ?ref(?:eren(?:ce|t|z))?|cluster|chain)"
    r"(?: ?(?:id|class|set|chain|cluster|group|number))?"
    r"|(?:entity|referent) ?id|eid"
)
_IDENTIFIER = regex.compile(
    r"identifier|reference|(?:kb|wiki(?:data|pedia)?|entity) ?(?:id|link|identifier|item)"
    r"|kb|wikidata|qid|[iu]ri"
)
_ADDRESS = regex.compile(r"https?://\S+")
_ABOUT_CLASS = regex.compile(r"type|class|categ|kind|concept|source|role|gender")
_NO_TYPE = ("mention", "markable", "entity")


class Relation(Enum):
    IDENTITY = auto()
    PREDICATION = auto()  # an apposition, or the two sides of a copula
    PRESUMED = auto()  # identity by where it stands, although its name does not say so
    SPLIT_ANTECEDENT = auto()
    OTHER = auto()
    UNKNOWN = auto()


# The first that matches wins, so "bridging anaphor" is not identity.
_RELATIONS = {
    Relation.SPLIT_ANTECEDENT: r"\b(?:split|aggr)",
    Relation.OTHER: r"\b(?:bridg|assoc|part(?:of|whole)?\b|whole|subset|superset|member|element"
    r"|meron|poss|near|quasi|non|not\b|no\b|other|compar|indirect|related)",
    Relation.PREDICATION: r"\b(?:appos|pred|cop(?:ula\w*)?\b)",
    Relation.IDENTITY: r"[ck]o ?ref|\b(?:ident|ana(?:ph|\b)|cata(?:ph|\b)|ante|equiv|equal|same"
    r"|alias|ref(?:ers?|erence|erent)?\b|prono|bound\b|disc\b|chain)",
}


@lru_cache(maxsize=1 << 10)
def relation_of(label: str) -> Relation:
    words = _words(label)
    matching = (meaning for meaning, pattern in _RELATIONS.items() if regex.search(pattern, words))
    return next(matching, Relation.UNKNOWN)


def meaning_of(labels: Iterable[str], unlabelled: Relation) -> Relation:
    """Returns what a relation with these labels means. Any that denies identity prevails."""
    said = set(map(relation_of, labels)) or {unlabelled}
    return next(
        one for one in (Relation.SPLIT_ANTECEDENT, Relation.OTHER, *Relation) if one in said
    )


def span_type(label: str) -> str | None:
    """Returns the type that a span's label gives, unless it says only that this is a mention."""
    return None if label.casefold() in _NO_TYPE else entity_type(label)


def names_entity(label: str, linked: bool) -> bool:
    """Says whether a span's label is its entity's name, which is less likely if there are links."""
    return bool(regex.search(r"-\d+$" if linked else r"\d$", label))


def entity_type(label: str | None) -> str | None:
    """Returns Paatra's name for a type that it knows, and any other label as it is."""
    label = (label or "").strip()
    return _TYPES.get(label.casefold(), label) or None


def is_actor_type(label: str) -> bool:
    return label.casefold() in _TYPES


def names_chain(attribute: str) -> bool:
    """Says whether mentions that share a value of this attribute are one entity."""
    return bool(_CHAIN_ATTRIBUTE.fullmatch(_words(attribute)))


def identifies(attribute: str, value: str) -> bool:
    """Says whether this is the referent's entry in a knowledge base."""
    words = _words(attribute)
    if _ADDRESS.fullmatch(value):
        return not _ABOUT_CLASS.search(words)
    # A bare word under "reference" is more likely a kind of reference.
    named = _IDENTIFIER.fullmatch(words) and (words != "reference" or ":" in value)
    return bool(named) and not is_unset(value.rpartition(":")[2])


def is_unset(value: str) -> bool:
    """Says whether a chain attribute or a pointer with this value joins its mention to nothing."""
    return bool(_UNSET.fullmatch(value))


def type_attribute(mentions: Iterable[Mapping[str, str]]) -> str | None:
    """Finds the attribute that holds the entity types, by its name or else its values."""
    pairs = dict.fromkeys(pair for attributes in mentions for pair in attributes.items())
    names = dict.fromkeys(name for name, _ in pairs)
    named = (name for name in names if _words(name) in _TYPE_ATTRIBUTES)
    return next(named, None) or next((name for name, value in pairs if is_actor_type(value)), None)


def _words(label: str) -> str:
    """Splits a label into lowercase words: CorefClass and coref_class give "coref class"."""
    return " ".join(regex.findall(r"\p{Lu}+(?!\p{Ll})|\p{Lu}?[\p{Ll}\p{Lo}\p{M}]+", label)).lower()
