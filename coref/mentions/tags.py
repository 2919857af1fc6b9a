"""Parts of speech, chunks and names: the inputs that the Bengali paper's data came with.

The language's tables supply them. A parse, where there is one, settles the words that they lack.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import pairwise

from coref.languages import Language, has_ending
from coref.mentions.names import Name, find_names
from coref.mentions.words import NOUNS, Pos, Words
from coref.syntax import Parse
from coref.text import Span, Text

_MODIFIERS = (Pos.DEMONSTRATIVE, Pos.QUANTIFIER, Pos.ADJECTIVE)


class TaggedText(Words):
    def __init__(self, text: Text, language: Language, parse: Parse | None = None) -> None:
        super().__init__(text, language, parse)
        self.names: list[Name] = find_names(self)
        for name in self.names:
            for token in name.tokens:
                self.pos[token] = Pos.NAME

    @cached_property
    def places(self) -> dict[str, list[int]]:
        """Returns the tokens that have each stem."""
        places = defaultdict(list)
        for token, stem in enumerate(self.stems):
            places[stem].append(token)
        return dict(places)

    @cached_property
    def ranks(self) -> dict[str, int]:
        """Returns the stems of nouns, from 0 for the most frequent."""
        nouns = Counter(s for s, pos in zip(self.stems, self.pos, strict=True) if pos in NOUNS)
        return {stem: rank for rank, (stem, _) in enumerate(nouns.most_common())}

    @cached_property
    def uses(self) -> dict[str, list[str]]:
        """Returns the ways in which each stem is used anywhere in the text."""
        return {
            stem: sorted({use for token in tokens for use in self._uses(token)})
            for stem, tokens in self.places.items()
        }

    def _uses(self, token: int) -> Iterator[str]:
        language, form, after = self.language, self.forms[token], self.form_at(token, 1)
        holding = {
            "agent": after in language.ergatives or after in language.speech_verbs,
            "dative": after in language.datives or has_ending(form, language.dative_endings),
            "owner": after in language.genitives or language.is_genitive(form),
            "opener": self.pos_at(token, -1) in (None, Pos.SYMBOL) and self.bare(token),
            "definite": self.pos_at(token, -1) is Pos.DEMONSTRATIVE or language.is_definite(form),
        }
        return (use for use, holds in holding.items() if holds)

    @cached_property
    def _pairs(self) -> Counter[tuple[str, str]]:
        return Counter(pairwise(self.stems))

    def recurs_beside(self, token: int, offset: int) -> bool:
        """Says whether the word stands again beside the one before (-1) or after (1) it."""
        first = min(token, token + offset)
        return bool(self.form_at(token, offset)) and (
            self._pairs[self.stems[first], self.stems[first + 1]] > 1
        )

    @cached_property
    def chunks(self) -> list[range]:
        """Returns the noun phrases: a pronoun, or nouns with the modifiers before them."""
        return [chunk for run in self.text.sentence_tokens for chunk in self._chunks(run)]

    @cached_property
    def chunk_places(self) -> list[str]:
        return self.marked((chunk, "") for chunk in self.chunks)

    @cached_property
    def name_places(self) -> list[str]:
        return self.marked((name.tokens, name.type or "") for name in self.names)

    def marked(self, runs: Iterable[tuple[range, str]]) -> list[str]:
        """Labels each token as beginning, inside, ending, the whole of, or outside a run."""
        places = ["O"] * len(self.forms)
        for run, label in runs:
            letters = "S" if len(run) == 1 else f"B{'I' * (len(run) - 2)}E"
            places[run.start : run.stop] = [letter + label for letter in letters]
        return places

    def _chunks(self, sentence: range) -> Iterator[range]:
        start = sentence.start
        for token in sentence:
            pos = self.pos[token]
            if pos is Pos.PRONOUN:
                yield range(token, token + 1)
            elif pos in NOUNS:
                if self.pos_at(token, 1) in NOUNS and not self.inflected(token):
                    continue
                yield range(start, token + 1)
            elif pos in _MODIFIERS:
                continue
            start = token + 1


def span_of(text: Text, tokens: range) -> Span:
    return Span(text.tokens[tokens[0]].start, text.tokens[tokens[-1]].end)
