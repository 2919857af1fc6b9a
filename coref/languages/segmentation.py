"""Cuts raw text into sentences and tokens, without changing a character of it.

A single line break is only a space, because many files are hard-wrapped. The exceptions are
a Markdown heading and a title: a line that starts a sentence and is too short to have been wrapped.
"""

from collections.abc import Sequence
from itertools import pairwise

import regex

from coref.languages import LANGUAGES, Language
from coref.text import Span, Text
from coref.text.normalization import normalize, words

# A file may be in any language, whatever it is said to be in, so every pack's marks count.
_ENDS = sorted({end for pack in LANGUAGES.values() for end in pack.sentence_ends})
_MARKS = regex.escape("".join(end for end in _ENDS if len(end) == 1))
_TERMINATORS = frozenset((*_ENDS, *"?!."))
_TOKEN = regex.compile(
    r"""
      \p{Nd}+ (?: [.,:/] \p{Nd}+ )+                             # ३.५ and 1,00,000
    | [\p{L}\p{M}\p{N}--MARKS]
      [\p{L}\p{M}\p{N}\u200c\u200d\u00ad\u0970--MARKS]*             # a word, joiners and all
      (?: (?<=\p{Bengali}) ['’] [\p{Bengali}--MARKS]+ )?            # an elided vowel: হ’ল
    | \.{2,} | -{2,} | \L<doubled>
    | (?= [^\s\p{Cc}\p{Cf}] ) \X
    """.replace("MARKS", f"[{_MARKS}]"),
    regex.VERBOSE | regex.VERSION1,
    doubled=[end for end in _ENDS if len(end) > 1],
)
_UNSPACED = regex.compile(r"[^\s\x1c-\x1f]+")
_CLOSERS = frozenset("’”»)]},;")
_STRAIGHT_QUOTES = frozenset("'\"")
_LINE_BREAK = regex.compile(r"\r\n|[\n\r\u2028\u2029\x85]")
_LINE = regex.compile(r"[^\s\p{Cc}\p{Cf}][^\n\r\u2028\u2029\x85]*")
_LETTER = regex.compile(r"\p{L}")
_FINISHED = regex.compile(rf"(?r)[{_MARKS}?!.][\s’”»)'\"]*")
_LONGEST_TITLE = 10
_TITLE_LINES = 2  # a title and its author
_WIDEST_WRAP = 160
_SYLLABLE = regex.compile(r"\p{L}\p{M}*(?:(?<=[\u094d\u09cd])\p{L}\p{M}*)*")
_ABBREVIATIONS = words("dr mr mrs ms prof smt st jr sr vs")


def segment(content: str, language: Language) -> Text:
    tokens = _tokens(content, language)
    titles = _titles(content)
    sentences: list[list[Span]] = []
    ended = heading = False
    previous = None
    for token in tokens:
        word = token.of(content)
        if previous is None:
            starts = True
        else:
            gap = content[previous.end : token.start]
            breaks = len(_LINE_BREAK.findall(gap))
            # A blank line after "and" is a page break in a scanned book, not a paragraph.
            runs_on = normalize(previous.of(content)) in language.conjunctions
            starts = (
                (breaks > 1 and not runs_on)
                or (
                    breaks > 0
                    and (
                        heading
                        or word == "#"
                        or titles.get(sentences[-1][0].start, -1) >= previous.end
                    )
                )
                or (ended and (breaks > 0 or not _closes(word, spaced=bool(gap))))
            )
        if starts:
            sentences.append([])
            ended, heading = False, word == "#"
        sentences[-1].append(token)
        numbered = word == "." and len(sentences[-1]) == 2 and _is_item_number(previous, content)
        ended = ended or (word in _TERMINATORS and not numbered)
        previous = token
    return Text(content, tuple(map(tuple, sentences)))


def as_tokenised(text: Text) -> Text:
    """Splits only at spaces and line ends, if a tool has already tokenised the text."""
    content = text.content
    punctuation = _TERMINATORS | {","}
    marks = [token for token in text.tokens if token.of(content) in punctuation]
    apart = sum(content[mark.start - 1].isspace() for mark in marks)
    lines = [
        tokens
        for line in regex.finditer(r"[^\r\n]+", content)
        if (tokens := [Span(*w.span()) for w in _UNSPACED.finditer(content, *line.span())])
    ]
    ended = sum(not line[-1].of(content)[0].isalnum() for line in lines)
    # Many people type a space before a danda, but few do before a comma too.
    commas = any(token.of(content) == "," for line in lines for token in line)
    if not commas or apart < 0.9 * len(marks) or ended < 0.8 * len(lines):
        return text
    return Text(content, tuple(map(tuple, lines)))


def in_sentences(tokens: Sequence[str]) -> list[list[str]]:
    """Groups tokens into sentences, for a file that marks none."""
    sentences: list[list[str]] = [[]]
    ended = False
    for word in tokens:
        if ended and not _closes(word, spaced=True):
            ended = False
            sentences.append([])
        sentences[-1].append(word)
        ended = ended or word in _TERMINATORS
    return sentences


def _tokens(content: str, language: Language) -> list[Span]:
    """Returns the tokens, with the full stop of an abbreviation or an initial left on it."""
    found = [Span(*match.span()) for match in _TOKEN.finditer(content)]
    stopped = {
        at: normalize(token.of(content))
        for at, (token, following) in enumerate(pairwise(found))
        if following.start == token.end and following.of(content) == "."
    }
    known = language.abbreviations | _ABBREVIATIONS
    short = {at for at, word in stopped.items() if word in known or _SYLLABLE.fullmatch(word)}
    dandas = len(regex.findall(f"[{_MARKS}]", content)) >= max(1, len(stopped) - len(short))

    def abbreviated(at: int) -> bool:
        if stopped[at] not in language.final_words:
            return True
        initials = (stopped.get(near) for near in (at - 2, at + 2))
        return stopped[at] in known and (dandas or any(word in known for word in initials))

    joined = set(filter(abbreviated, short))
    if dandas:  # then a full stop between two letters ends nothing, nor the next: बी.कॉम.
        inner = {at for at in stopped if _LETTER.match(content, found[at + 1].end)}
        joined |= inner | {at + 2 for at in inner & short if at + 2 in stopped}
    return [
        Span(token.start, token.end + 1) if at in joined else token
        for at, token in enumerate(found)
        if at - 1 not in joined
    ]


def _is_item_number(token: Span | None, content: str) -> bool:
    return token is not None and token.of(content).isdecimal()


def _closes(word: str, *, spaced: bool) -> bool:
    """Says whether a token after a terminator still belongs to the sentence that it ended."""
    if word in _STRAIGHT_QUOTES:
        return not spaced
    return word in _CLOSERS or word in _TERMINATORS


def _titles(content: str) -> dict[int, int]:
    """Returns the start and end of each short line that was not broken by wrapping.

    Either the other lines end sentences, or this one had room for the next word, and to spare.
    Wrapping is often ragged, so room counts only at the top and among very long lines.
    """
    lines = list(_LINE.finditer(content))
    finished = sum(bool(_FINISHED.match(line[0])) for line in lines)
    unwrapped = finished >= max(3, 0.75 * len(lines))
    titles: dict[int, int] = {}
    for at, (line, following) in enumerate(pairwise(lines)):
        title = line[0].rstrip()
        if len(title.split()) > _LONGEST_TITLE or title.endswith((",", ";", ":", "-", "–", "—")):
            continue
        width = max(len(later[0].rstrip()) for later in lines[at + 1 : at + 4])
        room = len(title) + 1 + len(following[0].split(maxsplit=1)[0]) < 0.8 * width
        on_top = at == len(titles) < _TITLE_LINES
        if (on_top and (room or unwrapped)) or (room and width > _WIDEST_WRAP):
            titles[line.start()] = line.end()
    return titles
