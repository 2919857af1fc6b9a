"""Detectors propose the mentions of a text. None changes what a person has tagged."""

from coref.mentions.detector import Detector
from coref.mentions.encoder import Embedding
from coref.mentions.finder import Finder, with_proposals
from coref.mentions.proposal import Proposal

__all__ = ["Detector", "Embedding", "Finder", "Proposal", "with_proposals"]
