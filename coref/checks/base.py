"""What a check looks at, and what it finds."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from coref.annotation import Kind, Mention
from coref.annotation.scheme import PAPER, Scheme
from coref.cast import Cast
from coref.document import Document
from coref.editing import Command
from coref.editing.commands import AddMention, SetSpans
from coref.languages import has_ending, language_for
from coref.languages.kinds import kind_of
from coref.text import Span, wording


@dataclass(frozen=True)
class Finding:
    """A place that breaks a guideline.

    `fix` is the command that mends it, and `remedy` says what that does.
    """

    spans: tuple[Span, ...]
    message: str
    remedy: str
    fix: Command


class DocumentIndex:
    """A document, indexed by token. Only mentions of one span have `tokens`."""

    def __init__(
        self, document: Document, scheme: Scheme = PAPER, cast: Cast | None = None
    ) -> None:
        self.text = text = document.text
        self.annotation = document.annotation
        self.language = language_for(document.language)
        self.words = text.normalized
        self.scheme, self.cast = scheme, cast
        mentions = self.annotation.mentions
        self.kind = {m.id: kind_of(m, text.content, self.language) for m in mentions}
        self.tokens = {
            m.id: run for m in mentions if len(m.spans) == 1 and (run := text.tokens_in(m.spans[0]))
        }
        self._by_run = {run: key for key, run in self.tokens.items()}
        self.over: list[tuple[Mention, ...]] = [()] * len(self.words)
        for mention in mentions:
            for span in mention.spans:
                for token in text.tokens_in(span):
                    self.over[token] += (mention,)

    def word(self, token: int, sentence_of: int) -> str:
        """Returns the normalized word, or nothing if it is outside the other token's sentence."""
        inside = token in self.text.sentence_tokens[self.text.sentence_of[sentence_of]]
        return self.words[token] if inside else ""

    def runs(self) -> Iterator[tuple[Mention, range]]:
        return ((self.annotation.mention[key], run) for key, run in self.tokens.items())

    def mention_on(self, run: range) -> Mention | None:
        return self.annotation.mention.get(self._by_run.get(run, ""))

    def ending_at(self, token: int) -> list[Mention]:
        return [
            m for m in self.over[token] if m.id in self.tokens and self.tokens[m.id][-1] == token
        ]

    def word_start(self, token: int) -> int:
        """Returns the first token of a word with hyphens, such as उप-प्रधानमंत्री."""
        while self.follows_hyphen(token):
            token -= 2
        return token

    def follows_hyphen(self, token: int) -> bool:
        if not 2 <= token < len(self.words) or self.words[token - 1] != "-":
            return False
        before, hyphen, after = self.text.tokens[token - 2 : token + 1]
        return (before.end, after.start) == hyphen

    def is_name(self, mention: Mention) -> bool:
        return self.kind[mention.id] is Kind.NAME

    def follows_genitive(self, token: int) -> bool:
        language, before = self.language, self.word(token - 1, token)
        listed = before in language.genitives or before in language.possessives
        return listed or (self.has_case(before) and has_ending(before, language.genitive_endings))

    def has_case(self, word: str) -> bool:
        """Says whether a word has a case ending, as মাকে does and জমিদার does not."""
        language = self.language
        endings = language.genitive_endings | language.dative_endings
        listed = word in language.person_nouns or word in language.vocabulary.adverbs
        return not listed and has_ending(word, endings)

    def span(self, run: range) -> Span:
        return Span(self.text.tokens[run[0]].start, self.text.tokens[run[-1]].end)

    def quoted(self, *spans: Span) -> str:
        return f"“{wording(self.text.content, spans)}”"

    def add_mention(
        self, run: range, type: str | None = None, entity: str | None = None
    ) -> AddMention:
        span = self.span(run)
        return AddMention(
            id=f"at{span.start}to{span.end}",
            spans=(span,),
            text=span.of(self.text.content),
            type=self.scheme.standing_for(type),
            entity=entity,
        )

    def set_spans(self, mention: Mention, span: Span) -> SetSpans:
        return SetSpans(mention=mention.id, spans=(span,), text=span.of(self.text.content))


@dataclass(frozen=True)
class Check:
    """A guideline as code. Dismissals are stored under `name`, so it must not change."""

    name: str
    title: str
    find: Callable[[DocumentIndex], Iterator[Finding]]
