"""Finds the names that a text spells in several ways."""

from coref.corrections.variants import Variant, variant_groups
from coref.languages import Language, has_ending
from coref.mentions.names import find_names
from coref.mentions.words import Pos, Words
from coref.text import Text

_DETERMINERS = (Pos.QUANTIFIER, Pos.DEMONSTRATIVE, Pos.ADJECTIVE)


def name_variants(text: Text, language: Language) -> list[list[Variant]]:
    """Returns the groups of likely variants in which one spelling, or all together, is a name."""
    words = Words(text, language, None)
    named = {token for name in find_names(words) for token in name.tokens}
    possible = [
        token
        for token, pos in enumerate(words.listed)
        if (pos is Pos.UNKNOWN or token in named)
        and words.forms[token] not in language.titles
        and not has_ending(words.forms[token], language.plural_endings)
    ]
    found = []
    for group in variant_groups(text, language, possible):
        tokens = [text.tokens_in(place)[0] for variant in group for place in variant.places]
        if not named.isdisjoint(tokens) or _acts_as_name(words, tokens):
            found.append(group)
    return found


def _acts_as_name(words: Words, tokens: list[int]) -> bool:
    """Says whether a word mostly opens a clause or takes a case, and has no determiner."""
    language = words.language
    if any(words.pos_at(token, -1) in _DETERMINERS for token in tokens):
        return False
    opening = {token for token in tokens if words.pos_at(token, -1) in (None, Pos.SYMBOL)}
    cases = language.genitives | language.datives
    marked = {token for token in tokens if words.form_at(token, 1) in cases}
    return (len(opening) >= 2 or len(marked) >= 3) and 2 * len(opening | marked) > len(tokens)
