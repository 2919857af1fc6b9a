"""How people write a language down: its abbreviations, and what they type in place of its signs."""

from dataclasses import dataclass, fields

from coref.text.normalization import normalize


def phrases(listing: str) -> frozenset[str]:
    """Returns the normalized forms of a list that is written with commas between its phrases."""
    return frozenset(normalize(" ".join(phrase.split())) for phrase in listing.split(","))


def ending_shapes(listing: str) -> frozenset[tuple[str, ...]]:
    """Parses entries such as "ের/র/য়ের". An ending with one shape is written once."""
    rows = (entry.split("/") for entry in listing.split())
    return frozenset(tuple(row * 3)[:3] for row in rows)


@dataclass(frozen=True)
class Orthography:
    """The words that decide how a text is cut, cleaned and corrected."""

    # A full stop after one of these ends no sentence. Nor does one after a spelled-out letter.
    abbreviations: frozenset[str] = frozenset()
    # These are abbreviations only before a number.
    number_abbreviations: frozenset[str] = frozenset()
    # These look like initials, but end many sentences of people who type a full stop for a danda.
    final_words: frozenset[str] = frozenset()
    # A colon after one of these is a visarga: at the end of the word, or inside it.
    visarga_words: frozenset[str] = frozenset()
    visarga_prefixes: frozenset[str] = frozenset()
    # An I after one of these is a Roman numeral, and not a danda.
    numbered_nouns: frozenset[str] = frozenset()
    # The verbs that say who spoke a quotation, when they follow it.
    speech_tags: frozenset[str] = frozenset()
    # What is written onto a name, in this order, as it is spelled. A case ending has three shapes:
    # after a consonant, after a vowel sign, and after a vowel that is a letter of its own.
    title_endings: frozenset[str] = frozenset()
    case_endings: frozenset[tuple[str, ...]] = frozenset()
    emphatic_endings: frozenset[str] = frozenset()
    # What the language's Wikipedia prints in square brackets.
    edit_links: frozenset[str] = frozenset()
    remarks: frozenset[str] = frozenset()
    note_labels: frozenset[str] = frozenset()
    # The namespaces of wikitext's links to pictures and categories, which are not in the prose.
    namespaces: frozenset[str] = frozenset()
    # How the names of the fonts that draw the script over Latin letters begin, without spaces.
    legacy_fonts: frozenset[str] = frozenset()

    def __or__(self, other: "Orthography") -> "Orthography":
        return Orthography(*(getattr(self, f.name) | getattr(other, f.name) for f in fields(self)))
