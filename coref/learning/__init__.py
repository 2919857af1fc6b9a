"""Models that are trained on a team's gold: training and scoring them."""

from coref.learning.training import train
from coref.learning.validation import FOLDS, CrossValidation, Scores, cross_validate, require_enough

__all__ = [
    "FOLDS",
    "CrossValidation",
    "Scores",
    "cross_validate",
    "require_enough",
    "train",
]
