"""The registry of suggesters, and of the parts that their models have."""

from coref.heads.model import HEADS
from coref.mentions.detector import DETECTOR
from coref.resolvers import paper
from coref.resolvers.bart import decoder
from coref.resolvers.bart.tree import BASELINE_TREE, TREE
from coref.resolvers.link import inference
from coref.resolvers.link.model import LINKS
from coref.suggesters.learned import Learned
from coref.suggesters.pipeline import Pipeline
from coref.suggestions import Suggester
from coref.suggestions.model import TEXTS
from coref.translation import gettext_noop

SUGGESTERS: dict[str, Suggester] = {
    "mln": Learned(gettext_noop("The link model, with fitted weights"), inference.resolve),
    "mln-paper": Pipeline(gettext_noop("The Hindi paper’s Markov logic network"), paper.resolve),
    "b1": Pipeline(
        gettext_noop("Baseline 1: similar wording and closest antecedent"), paper.first_baseline
    ),
    "b2": Pipeline(
        gettext_noop("Baseline 2: the paper’s rules within a sentence"), paper.second_baseline
    ),
    "bart": Pipeline(
        gettext_noop("The Bengali paper’s decision tree"), decoder.resolve, required_part=TREE
    ),
}
DEFAULT = "mln"

PARTS = (HEADS, LINKS, TREE, BASELINE_TREE, DETECTOR, TEXTS)
