"""Names, characters, attributes and notes, as the named values that other formats give a mention.

An entity's details stand on its canonical mention, and are read from any of its mentions.
"""

from collections.abc import Iterable, Mapping
from dataclasses import replace

import regex

from coref.annotation import Annotation, Entity, Mention
from coref.annotation.scheme import YES
from coref.formats.notes import Notes, quoted
from coref.translation import gettext

NAME, CHARACTER = "entity_name", "entity_character"
NOTE, UNSURE = "mention_note", "mention_unsure"
_OF_ENTITY, _OF_MENTION = "entity_attr_", "mention_attr_"
_DETAIL = regex.compile(rf"(?s){NAME}|{CHARACTER}|{NOTE}|{UNSURE}|(?:{_OF_ENTITY}|{_OF_MENTION}).+")


def details_of(mention: Mention, annotation: Annotation) -> dict[str, str]:
    entity = annotation.entity[mention.entity]
    details = {}
    if entity.canonical == mention.id:
        details = {NAME: entity.name, CHARACTER: entity.character}
        details |= {_OF_ENTITY + name: value for name, value in sorted(entity.attributes.items())}
    details |= {_OF_MENTION + name: value for name, value in sorted(mention.attributes.items())}
    details |= {NOTE: mention.note, UNSURE: YES * mention.unsure}
    return {name: value for name, value in details.items() if value}


def is_detail(name: str) -> bool:
    return bool(_DETAIL.fullmatch(name))


def take_details(values: dict[str, str]) -> dict[str, str]:
    """Takes the details out of a mention's values, so that nothing else is read into them."""
    taken = {name: values.pop(name) for name in list(filter(is_detail, values))}
    return {name: value for name, value in taken.items() if value}


def mention_with(mention: Mention, details: Mapping[str, str]) -> Mention:
    if not details:
        return mention
    return replace(
        mention,
        attributes=_starting(_OF_MENTION, details),
        note=details.get(NOTE, ""),
        unsure=details.get(UNSURE, "").casefold() in (YES, "true"),
    )


def entity_with(entity: Entity, given: Iterable[Mapping[str, str]], notes: Notes) -> Entity:
    """Gives the entity what its mentions say of it. Where they differ, the first stands."""
    details: dict[str, str] = {}
    for name, value in (pair for one in given for pair in one.items()):
        is_own = name in (NAME, CHARACTER) or name.startswith(_OF_ENTITY)
        if is_own and details.setdefault(name, value) != value:
            what = gettext("An entity’s second name, character or attribute value was left out")
            notes.add(what, quoted(value))
    if not details:
        return entity
    attributes = _starting(_OF_ENTITY, details)
    return replace(
        entity, name=details.get(NAME), character=details.get(CHARACTER), attributes=attributes
    )


def _starting(prefix: str, details: Mapping[str, str]) -> dict[str, str]:
    return {k.removeprefix(prefix): v for k, v in details.items() if k.startswith(prefix)}
