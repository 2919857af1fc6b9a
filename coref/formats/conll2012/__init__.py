"""CoNLL-2012: a token a line, with coreference brackets in the last column.

- A document lies between `#begin document (name); part 000` and `#end document`. Paatra calls a
  later part `name-part1`, and writes that back as a part. A title that cannot be a name
  follows the end: `#end document; title दो भाई`.
- The tenth of twelve columns is the speaker. There is none for an addressee.
- `(3` opens a mention of entity 3, and `3)` closes the one of that entity that was opened last.
- The reference scorer takes a token's opening brackets before its closing ones, in whatever order
  they stand. So two mentions of one entity can nest, but cannot cross, even by a single token.
"""

from coref.formats.conll2012.reader import read
from coref.formats.conll2012.writer import write
from coref.formats.conversion.capabilities import Holds

__all__ = ["HOLDS", "read", "write"]

HOLDS = Holds.TOKENS | Holds.SPEECH
