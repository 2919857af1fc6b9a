"""MMAX2: `story.mmax` names a file of words, and each level of annotation is a file of markables.

- `common_paths.xml` names the folders and the levels' files, with `$` for the document's name.
  Many corpora come without it, and then the levels are the files named `story_*.xml`.
- A markable's span lists words by id: `word_1..word_5,word_7`.
- Each project names its own levels and attributes. A set attribute has values such as `set_4`, and
  a pointer has markables' ids. `empty` is no value, so such a markable is a singleton.
- Direct speech is a level of its own, whose markables point at mentions: `coref:markable_3`.
"""

from coref.formats.conversion.capabilities import DETAILS, Holds
from coref.formats.mmax2.reader import read
from coref.formats.mmax2.writer import write

__all__ = ["HOLDS", "read", "write"]

HOLDS = (
    Holds.GAPS
    | Holds.TYPES
    | Holds.MEMBERS
    | Holds.CANONICAL
    | Holds.HEADS
    | Holds.FIELDS
    | Holds.TOKENS
    | Holds.SPEECH
    | DETAILS
)
