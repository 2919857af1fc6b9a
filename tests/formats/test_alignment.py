import pytest

from coref.errors import InputError
from coref.formats.conversion.alignment import moved
from coref.formats.notes import Notes
from tests.support import marked


@pytest.mark.parametrize(
    ("file", "document", "in_file", "in_document"),
    [
        ("वह अपनी गली में", "वह अपनो गली में", "“अपनी गली में”", "“अपनो गली में”"),
        ("वह रामू से मिला", "वह राम से मिला", "“रामू से मिला”", "“राम से मिला”"),
        ("वह राम से मिला", "वह  रामू से मिला", "“राम से मिला”", "“रामू से मिला”"),
        ("वह राम", "वह रामू", "“राम”", "“रामू”"),
        ("वह घर", "वह घर गया", "nothing more", "“गया”"),
    ],
)
def test_other_words_are_quoted_from_the_word_that_differs(file, document, in_file, in_document):
    with pytest.raises(InputError, match=f"has {in_file} where the document has {in_document}"):
        moved(marked(file), document, Notes())
