"""What every resolver returns."""

from dataclasses import dataclass

from coref.messages import Message
from coref.suggestions import SuggestedLink


@dataclass(frozen=True)
class Resolution:
    """A resolver's result.

    `labels` has a number for each mention in reading order; equal numbers corefer.

    `links` are in reading order too, with the best for each mention first.
    """

    labels: list[int]
    links: list[SuggestedLink]
    notes: tuple[Message, ...] = ()
