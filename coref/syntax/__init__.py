"""How mentions stand to each other in a sentence, read from a parse or from surface patterns.

Both analysers take the mentions as ranges of tokens, in reading order, and give a `Structure`.
"""

from coref.syntax.parse import Parse
from coref.syntax.structure import Case, Relation, Structure
from coref.translation import gettext_noop

__all__ = ["SURFACE", "Case", "Parse", "Relation", "Structure"]

SURFACE = gettext_noop("the surface analyser")
