"""Resolvers link given mentions. None changes what a person has decided."""

from coref.resolvers.evidence import Evidence
from coref.resolvers.resolution import Resolution

__all__ = ["Evidence", "Resolution"]
