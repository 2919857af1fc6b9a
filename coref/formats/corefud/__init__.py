"""CorefUD: CoNLL-U with coreference in the MISC column.

- `Entity=(e1-person-2` opens a mention and `Entity=e1)` closes the one of e1 opened last. The
  `global.Entity` comment names the fields between the hyphens.
- The parts of a discontinuous mention are `e1[1/2]` and `e1[2/2]`. The head counts words
  across all the parts.
- A zero mention sits on an empty node. It is an empty span after the word before that node.
- `SplitAnte=e1<e3,e2<e3` makes e1 and e2 members of e3.
- CorefUD has no canonical mentions, so Paatra marks them `canonical:yes` in the `other` field.
- Entity ids are unique in the whole file, and a mention stays within one sentence.

GUM's earlier brackets, CorefUD 0.x and Stanza's chains are read too, each by its own module.
"""

from coref.formats.conversion.capabilities import EVERYTHING, Holds
from coref.formats.corefud.reader import read
from coref.formats.corefud.writer import write

__all__ = ["HOLDS", "read", "write"]

# The writer fits mentions itself, as it must keep the rows of an imported file.
HOLDS = EVERYTHING & ~(Holds.KINDS | Holds.DECISIONS)
