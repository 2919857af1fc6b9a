"""The names that the reader and the writer must agree on."""

import regex

from coref.annotation.entity_types import ENTITY_TYPES

FIELDS = ("eid", "etype", "head", "other")
CANONICAL = "canonical:yes"
META = "meta::"
NEWDOC = regex.compile(r"newdoc\b\s*(?:id\s*=\s*(.*))?")
TITLE = "document_title"  # a comment, where the id cannot be the title
ETYPES = {row.name: row.etype for row in ENTITY_TYPES}
