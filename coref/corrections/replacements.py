"""Replaces runs of whole tokens. Every other token and sentence stays as it was."""

import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

import regex

from coref.corrections.edits import Edit, Shift, shared_ends
from coref.errors import InputError
from coref.languages import Language
from coref.languages.segmentation import segment
from coref.text import Span, Text
from coref.translation import gettext


def spelling_of(words: str) -> str:
    """Returns the words in NFC with single spaces. Unlike `normalize`, it keeps राज from राज़."""
    return unicodedata.normalize("NFC", " ".join(words.split()))


def extent(text: Text, run: range) -> Span:
    return Span(text.tokens[run[0]].start, text.tokens[run[-1]].end)


def occurrences(text: Text, words: str) -> list[range]:
    """Returns the runs of tokens that are spelled so, each within a sentence. None overlap."""
    wanted = spelling_of(words)
    found: list[range] = []
    openers = {word for word in set(text.words) if wanted.startswith(spelling_of(word))}
    for sentence in text.sentence_tokens:
        for first in sentence:
            if text.words[first] not in openers or (found and first < found[-1].stop):
                continue
            for stop in range(first + 1, sentence.stop + 1):
                spelled = spelling_of(extent(text, range(first, stop)).of(text.content))
                if spelled == wanted:
                    found.append(range(first, stop))
                if spelled == wanted or not wanted.startswith(spelled):
                    break
    return found


def respell(
    text: Text, replacements: Mapping[range, str], language: Language, *, recut: bool = True
) -> tuple[Text, tuple[Edit, ...]]:
    """Replaces each run, and returns the new text with its edits.

    An empty replacement deletes its run. Without `recut`, it is split into words only at spaces.
    """
    cuts = {given: _cut(given, language) for given in set(replacements.values())}
    edits: list[Edit] = []
    changed: dict[int, tuple[range, list[Span]]] = {}
    growth, reached = 0, -1
    for run in sorted(replacements, key=lambda run: run.start):
        if run.start < reached:
            raise InputError(gettext("Two of the places to correct overlap."))
        reached = run.stop
        old = text.tokens[run.start : run.stop]
        replacement, cut, spaced = cuts[replacements[run]]
        if replacement:
            new = spaced if len(spaced) == len(old) and not recut else cut
            made, words = _rewrite(text.content, old, replacement, new)
        else:
            made, words = [_deletion(text.content, old, edits[-1].end if edits else 0)], []
        at = old[0].start + growth
        changed[run.start] = run, [Span(at + start, at + end) for start, end in words]
        edits += made
        growth += sum(len(edit.new) - len(edit.old) for edit in made)
    shift = Shift.of(text.content, edits)
    sentences = (tuple(_tokens(text, tokens, changed, shift)) for tokens in text.sentence_tokens)
    revised = Text(shift.content, tuple(filter(None, sentences)))
    if not revised.sentences:
        raise InputError(gettext("That would leave the text without any words."))
    if revised.content == text.content:
        raise InputError(gettext("The text is already spelled that way."))
    return revised, shift.edits


def _cut(given: str, language: Language) -> tuple[str, Sequence[Span], Sequence[Span]]:
    """Returns a replacement, its tokens, and its words between spaces."""
    replacement = _checked(given)
    tokens = segment(replacement, language).tokens
    if replacement and not tokens:
        raise InputError(gettext("The correction has nothing in it that can be seen."))
    return replacement, tokens, [Span(*word.span()) for word in regex.finditer(r"\S+", replacement)]


def _checked(replacement: str) -> str:
    replacement = " ".join(replacement.split())
    if regex.search(r"[\p{Cc}\p{Cs}]", replacement):
        raise InputError(gettext("The correction holds a control character, which is not text."))
    if regex.match(r"\p{M}", replacement):
        raise InputError(
            gettext("A correction cannot start with a vowel sign. Give the whole word.")
        )
    return replacement


def _rewrite(
    content: str, old: Sequence[Span], replacement: str, new: Sequence[Span]
) -> tuple[list[Edit], list[Span]]:
    """Returns the smallest safe edits, and the new tokens with offsets from the run's start.

    The finer the edits, the more of the mentions inside the run can follow.
    """
    edits, pieces = [], []
    for was, now in _aligned(content, old, replacement, new):
        before, after = was.of(content), now.of(replacement)
        # A line break between two words is the text's own, and a form cannot send one.
        if before.isspace() and after.isspace():
            after = before
        if before != after:
            edits.append(Edit(was.start, before, after))
        pieces.append((now, after))
    tokens, length = [], 0
    for now, after in pieces:
        within = (token for token in new if now.start <= token.start and token.end <= now.end)
        tokens += [Span(t.start - now.start + length, t.end - now.start + length) for t in within]
        length += len(after)
    return edits, tokens


def _aligned(
    content: str, old: Sequence[Span], replacement: str, new: Sequence[Span]
) -> Iterator[tuple[Span, Span]]:
    """Cuts both sides, gaps and all, into pieces that stand for each other."""
    was, now = [t.of(content) for t in old], [t.of(replacement) for t in new]
    head, tail = shared_ends(was, now)
    reordered = any(a != b and a in now for a, b in zip(was, now, strict=False))
    if len(old) == len(new) and not reordered:
        pairs = list(zip(old, new, strict=True))
    else:
        middle = old[head : len(old) - tail], new[head : len(new) - tail]
        pairs = [*zip(old[:head], new[:head], strict=True)]
        if all(middle):
            before, after = (Span(side[0].start, side[-1].end) for side in middle)
            pairs.append((before, after))
        pairs += zip(old[len(old) - tail :], new[len(new) - tail :], strict=True)
    cuts = [(old[0].start, 0)]
    for before, after in pairs:
        cuts += zip(before, after, strict=True)
    cuts.append((old[-1].end, len(replacement)))
    for (a, b), (c, d) in pairwise(cuts):
        yield Span(a, c), Span(b, d)


def _deletion(content: str, old: Sequence[Span], earliest: int) -> Edit:
    """Takes one of the spaces beside the words too, where two would be left."""
    start, end = old[0].start, old[-1].end
    before, after = content[start - 1 : start], content[end : end + 1]
    if after == " " and not before.strip():
        end += 1
    elif before == " " and start > earliest and not after.isalnum():
        start -= 1
    return Edit(start, content[start:end], "")


def _tokens(
    text: Text, sentence: range, changed: dict[int, tuple[range, list[Span]]], shift: Shift
) -> Iterator[Span]:
    old = text.tokens[sentence.start : sentence.stop]
    whole = Span(old[0].start, old[-1].end)
    if changed.keys().isdisjoint(sentence) and (by := shift.growth_before(whole)) is not None:
        yield from [Span(start + by, end + by) for start, end in old] if by else old
        return
    reached = 0
    for index in sentence:
        if index in changed:
            run, tokens = changed[index]
            reached = run.stop
            yield from tokens
        elif index >= reached:
            token = shift.span(text.tokens[index])
            assert isinstance(token, Span), "no edit reaches into another token"
            yield token
