"""Moves the ends of sentences. No character or token changes."""

from coref.errors import InputError
from coref.text import Text
from coref.translation import gettext


def split(text: Text, at: int) -> Text:
    """Starts a new sentence with the token that starts at this offset."""
    for index, sentence in enumerate(text.sentences):
        for position, token in enumerate(sentence):
            if token.start == at:
                if position == 0:
                    raise InputError(gettext("A sentence already starts there."))
                halves = sentence[:position], sentence[position:]
                before, after = text.sentences[:index], text.sentences[index + 1 :]
                return Text(text.content, (*before, *halves, *after))
    raise InputError(gettext("No word starts at offset %(at)s. Offsets count code points.", at=at))


def join(text: Text, at: int) -> Text:
    """Joins the sentence that starts at this offset to the one before it."""
    for index, sentence in enumerate(text.sentences):
        if sentence[0].start == at:
            if index == 0:
                raise InputError(gettext("The first sentence has none before it to join."))
            before, after = text.sentences[: index - 1], text.sentences[index + 1 :]
            return Text(text.content, (*before, text.sentences[index - 1] + sentence, *after))
    raise InputError(
        gettext("No sentence starts at offset %(at)s. Offsets count code points.", at=at)
    )
