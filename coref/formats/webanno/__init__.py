"""WebAnno TSV 3, as WebAnno and INCEpTION export it: one document, and a token a line.

- The header declares span (`#T_SP`), chain (`#T_CH`) and relation (`#T_RL`) layers. Each feature
  is a column, after the token's number, offsets and words. Offsets count UTF-16 units.
- `1-3.1` is a part of token `1-3`, listed for an annotation that ends inside it.
- `|` parts annotations on one token, and `[7]` tells a span from others. `_` is no annotation, and
  `*` one without a value.
- In a chain, `PER[2]` and `label->2-5` mark the fifth link of chain 2. The label is on the arc to
  the next link.
- A relation stands on its target's first token. Its last column, `4-1[7_9]`, gives the token and
  the number of its source, and then the number of its target; 0 is a span that needed none.
- A chain layer takes no features of a project's own. So details are on a span layer over the same
  words, and speech is on another. Each is declared only in a file that uses it.
"""

from coref.formats.conversion.capabilities import DETAILS, Holds
from coref.formats.webanno.reader import read
from coref.formats.webanno.writer import write

__all__ = ["HOLDS", "read", "write"]

HOLDS = (
    Holds.ZEROS
    | Holds.PARTS_OF_WORDS
    | Holds.TYPES
    | Holds.TOKENS
    | Holds.SPACING
    | Holds.SPEECH
    | DETAILS
)
