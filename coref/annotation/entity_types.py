"""The paper's entity types, which rules and formats know. A project's `Scheme` may have others."""

from typing import NamedTuple

PERSON, LOCATION, ORGANIZATION = "PERSON", "LOCATION", "ORGANIZATION"


class PaperType(NamedTuple):
    """An entity type. `initial` marks it in inline markup, and `etype` in CorefUD.

    `labels` are what other tools' files call it, and `ner_tags` what Stanza's models do.
    """

    name: str
    initial: str
    etype: str
    labels: tuple[str, ...]
    ner_tags: tuple[str, ...]


ENTITY_TYPES = (
    PaperType(PERSON, "P", "person", ("per", "pers", "person"), ("NEP", "PER", "PERSON")),
    PaperType(LOCATION, "L", "place", ("loc", "location", "place"), ("NEL", "LOC", "GPE")),
    PaperType(
        ORGANIZATION, "O", "organization", ("org", "organization", "organisation"), ("NEO", "ORG")
    ),
)
ACTOR_TYPES = tuple(row.name for row in ENTITY_TYPES)
