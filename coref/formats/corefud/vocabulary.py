"""The names that the reader and the writer must agree on."""

from coref.annotation.entity_types import ENTITY_TYPES

FIELDS = ("eid", "etype", "head", "other")
CANONICAL = "canonical:yes"
META = "meta::"
ETYPES = {row.name: row.etype for row in ENTITY_TYPES}
