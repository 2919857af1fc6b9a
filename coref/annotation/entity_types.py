"""The entity types that rules and formats know, one row each. A project may list others too."""

from typing import NamedTuple

PERSON, LOCATION, ORGANIZATION = "PERSON", "LOCATION", "ORGANIZATION"


class EntityType(NamedTuple):
    """An entity type. `initial` marks it in inline markup, and `etype` in CorefUD.

    `labels` are what other tools' files call it, and `ner_tags` what Stanza's models do.
    """

    name: str
    initial: str
    etype: str
    labels: tuple[str, ...]
    ner_tags: tuple[str, ...]


ENTITY_TYPES = (
    EntityType(PERSON, "P", "person", ("per", "pers", "person"), ("NEP", "PER", "PERSON")),
    EntityType(LOCATION, "L", "place", ("loc", "location", "place"), ("NEL", "LOC", "GPE")),
    EntityType(
        ORGANIZATION, "O", "organization", ("org", "organization", "organisation"), ("NEO", "ORG")
    ),
)
ACTOR_TYPES = tuple(row.name for row in ENTITY_TYPES)
