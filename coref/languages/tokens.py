"""Cuts raw text into tokens, and says which of them are marks that can end a sentence."""

from collections.abc import Iterator, Sequence

import regex

from coref.languages import LANGUAGES, Language
from coref.languages.locales import CHARACTERS
from coref.text import Span
from coref.text.normalization import normalize, words

# A file may be in any language, whatever it is said to be in, so every pack's marks count.
DANDAS = frozenset(end for pack in LANGUAGES.values() for end in pack.sentence_ends)
FULL_STOPS = frozenset(".").union(*(pack.full_stops for pack in LANGUAGES.values()))
TERMINATORS = DANDAS | FULL_STOPS | frozenset(regex.findall(r"\p{Sentence_Terminal}", CHARACTERS))
MARKS = regex.escape("".join(sorted(end for end in DANDAS if len(end) == 1)))
END_MARKS = "".join(sorted(end for end in TERMINATORS if len(end) == 1))  # for a regex's set
_SCRIPTS = "".join(rf"\p{{{pack.script}}}" for pack in LANGUAGES.values() if pack.sentence_ends)
# These scripts put no spaces between words, so a person must be able to choose any letters.
_UNSPACED = r"[[\p{Ideographic}\p{Hiragana}\p{Katakana}\p{Line_Break=SA}]&&\p{L}]"
_TOKEN = regex.compile(
    r"""
      \p{Nd}+ (?: [.,:/٫٬] \p{Nd}+ )+                               # ३.५ and 1,00,000
    | (?&stroke)
    | [\p{L}\p{M}\p{N}--MARKS--UNSPACED]
      (?: [\p{L}\p{M}\p{N}\u200c\u200d\u00ad\u0970--MARKS--UNSPACED--[Il]]++  # joiners and all
        | (?! (?&stroke) ) [Il]
        | \p{Cf}++ (?= [\p{L}\p{M}--MARKS] )                        # what is invisible inside it
      )*
      (?: (?<=\p{Bengali}) ['’] [\p{Bengali}--MARKS]+ )?            # an elided vowel: হ’ল
    | [STOPS]{2,} | -{2,} | \L<doubled>
    | (?= [^\s\p{Cc}\p{Cf}] ) \X
    (?(DEFINE) (?<stroke> (?<=[SCRIPTS]) (?: II? | ll? ) (?! \p{Latin} ) ))  # typed for a danda
    """.replace("MARKS", f"[{MARKS}]")
    .replace("SCRIPTS", _SCRIPTS)
    .replace("UNSPACED", _UNSPACED)
    .replace("STOPS", "".join(sorted(FULL_STOPS))),
    regex.VERBOSE | regex.VERSION1,
    doubled=[end for end in DANDAS if len(end) > 1],
)
_STROKES = frozenset(("I", "II", "l", "ll"))
_NATIVE = regex.compile(rf"[[{_SCRIPTS}]&&\p{{L}}]", regex.VERSION1)
_LATIN = regex.compile(r"\p{Latin}")
_SYLLABLE = regex.compile(r"\p{L}\p{M}*(?:(?<=\p{InSC=Virama})\p{L}\p{M}*)*")
_LATIN_ABBREVIATIONS = words(
    "dr mr mrs ms prof smt st jr sr vs lt col gen capt maj brig adv er engr md rev hon pvt ltd rs"
)
_LONGEST_ABBREVIATION = 3  # syllables


class Tokens:
    """A text's tokens. `words` are normalized, and an index out of range gives an empty one."""

    def __init__(self, content: str, spans: Sequence[Span]) -> None:
        self.content, self.spans = content, spans
        self.written = [span.of(content) for span in spans]
        self._words = list(map(normalize, self.written))

    def word(self, at: int) -> str:
        return self._words[at] if 0 <= at < len(self._words) else ""

    def gap(self, at: int) -> str:
        """Returns what stands before a token. The text's two ends count as blank lines."""
        if not 0 < at < len(self.spans):
            return "\n\n"
        return self.content[self.spans[at - 1].end : self.spans[at].start]

    def joined(self, to_previous: set[int]) -> "Tokens":
        spans: list[Span] = []
        for at, span in enumerate(self.spans):
            spans.append(Span(spans.pop().start, span.end) if at in to_previous else span)
        return Tokens(self.content, spans) if to_previous else self


def tokenize(content: str, language: Language) -> Tokens:
    """Returns the tokens. A colon for a visarga and an abbreviation's stop stay on their word."""
    tokens = Tokens(content, [Span(*match.span()) for match in _TOKEN.finditer(content)])
    tokens = tokens.joined({*_visargas(tokens, language), *_apostrophes(tokens, language)})
    return tokens.joined(_abbreviation_stops(tokens, language))


def terminators(tokens: Tokens, language: Language) -> set[int]:
    """Returns the indices of the marks that end a sentence, unless what follows carries it on."""
    found = {at for at, word in enumerate(tokens.written) if word in TERMINATORS}
    idle = {at for at in found if tokens.word(at) == "." and _is_idle(tokens, at, language)}
    return found - idle | _strokes(tokens, language)


def _is_idle(tokens: Tokens, at: int, language: Language) -> bool:
    """Says whether a stop is in a spaced ellipsis or an address, or apart from its word."""
    before, after = tokens.word(at - 1), tokens.word(at + 1)
    if "." in (before, after) or (after.startswith(".") and tokens.gap(at)):
        return True
    if not (tokens.gap(at) or tokens.gap(at + 1)) and _in_address(tokens.written[at - 1 : at + 2]):
        return True
    return before in language.abbreviations and not language.is_common(before)


def _in_address(written: Sequence[str]) -> bool:
    """Says whether a stop has small letters on both sides, as in example.org."""
    return written[0][-1].islower() and written[-1][0].islower()


def _apostrophes(tokens: Tokens, language: Language) -> Iterator[int]:
    """Where a language has clitics, cuts Ada’s before its apostrophe, and keeps O’Brien whole."""
    for at, word in enumerate(tokens.written if language.clitics else ()):
        between = tokens.word(at - 1).isalpha() and tokens.word(at + 1).isalpha()
        if word in ("'", "’") and between and not (tokens.gap(at) or tokens.gap(at + 1)):
            yield from (at + 1,) if tokens.word(at + 1) in language.clitics else (at, at + 1)


def _visargas(tokens: Tokens, language: Language) -> Iterator[int]:
    orthography = language.orthography
    for at, word in enumerate(tokens.written):
        if word == ":" and not tokens.gap(at):
            before = tokens.word(at - 1)
            inside = not tokens.gap(at + 1) and _NATIVE.match(tokens.word(at + 1))
            if inside and before in orthography.visarga_prefixes:
                yield from (at, at + 1)
            elif before in orthography.visarga_words:
                yield at


def _strokes(tokens: Tokens, language: Language) -> set[int]:
    """Finds each Latin I or l that is typed for a danda.

    One after a verb is. Where those outnumber the dandas, so are the others that number nothing.
    """
    possible = {
        at
        for at, word in enumerate(tokens.written)
        if word in _STROKES
        and _NATIVE.match(tokens.word(at - 1))
        and tokens.word(at - 1) not in language.orthography.numbered_nouns
        and tokens.word(at + 1) not in language.case_markers
        and (not _LATIN.match(tokens.word(at + 1)) or "\n" in tokens.gap(at + 1))
    }
    sure = {at for at in possible if language.ends_clause(tokens.word(at - 1))}
    return possible if len(sure) > sum(word in DANDAS for word in tokens.written) else sure


def _abbreviation_stops(tokens: Tokens, language: Language) -> set[int]:
    """Returns the indices of the full stops that belong to the word before them.

    A text that ends its sentences with dandas has little other use for a full stop, so there an
    unknown word before one is an abbreviation. Elsewhere it takes a list, or a name around it.
    """
    stopped = {
        at - 1: tokens.word(at - 1)
        for at, word in enumerate(tokens.written)
        if word in FULL_STOPS and not tokens.gap(at) and tokens.word(at - 1)[:1].isalpha()
    }
    listed = language.abbreviations | _LATIN_ABBREVIATIONS
    short = {at for at, word in stopped.items() if word in listed or _SYLLABLE.fullmatch(word)}
    ending = sum(language.is_common(word) for word in stopped.values() if word not in listed)
    dandas = sum(word in DANDAS for word in tokens.written) >= max(1, ending)

    def is_initial(at: int) -> bool:
        word = stopped.get(at, "")
        plain = at in short and word not in listed and not language.is_common(word)
        return plain or word in language.letter_names

    def in_name(at: int) -> bool:
        before, after = tokens.word(at - 1), tokens.word(at + 2)
        return (
            is_initial(at - 2)
            or is_initial(at + 2)
            or before in language.titles
            or (at - 2 in stopped and stopped[at - 2] in language.titles)
            or after in language.vocabulary.surnames
        )

    def abbreviated(at: int) -> bool:
        word, before, after = stopped[at], tokens.word(at - 1), tokens.word(at + 2)
        if word in language.orthography.number_abbreviations and after[:1].isdigit():
            return True
        if word in listed:
            doubtful = word in language.orthography.final_words or language.is_verb(word)
            return not doubtful or dandas or in_name(at) or (before, after) == ("(", ")")
        if language.is_common(word) and word not in language.titles:
            return False
        if at in short:
            return dandas or len(word) == 1 or in_name(at) or not before[:1].isalpha()
        return (
            dandas
            and bool(_NATIVE.match(word))
            and len(_SYLLABLE.findall(word)) <= _LONGEST_ABBREVIATION
            and bool(after)
            and after not in language.pronouns
            and after not in language.subordinators
            and tokens.gap(at + 2).count("\n") < 2
        )

    joined = set(filter(abbreviated, stopped))
    if dandas:  # then a full stop between two letters ends nothing, nor the next: बी.कॉम.
        inner = {
            at for at in stopped if not tokens.gap(at + 2) and tokens.word(at + 2)[:1].isalpha()
        }
        joined |= inner | {at + 2 for at in inner & short if at + 2 in stopped}
    return {at + 1 for at in joined}
