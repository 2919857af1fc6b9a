"""brat standoff: `story.ann` points into `story.txt` by code points, or by UTF-16 units.

- `T1<tab>Person 0 4;9 12<tab>words` is a span, here of two fragments. No fragment crosses a line.
- Mentions are joined by a relation, `R1<tab>Coreference Arg1:T2 Arg2:T1`, by an equivalence,
  `*<tab>Coreference T1 T2`, or by an attribute such as `A1<tab>Cluster T1 7`.
- An attribute's value is one word. Free text is a comment: `#1<tab>AnnotatorNotes T1<tab>text`.
- LitBank lists a span twice: as `NOM_PER`, and with its entity as the label, `The_Abbey-9`.
"""

from coref.formats.brat.reader import read
from coref.formats.brat.writer import write
from coref.formats.conversion.capabilities import EVERYTHING, Holds

__all__ = ["HOLDS", "read", "write"]

HOLDS = EVERYTHING & ~(
    Holds.HEADS | Holds.KINDS | Holds.DECISIONS | Holds.TOKENS | Holds.METADATA | Holds.TREEBANK
)
