"""Syntax from a dependency tree, in the terms of Universal Dependencies."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from coref.languages import Language
from coref.syntax.parse import Parse
from coref.syntax.structure import Case, Relation, Structure, neighbours
from coref.text import Text

_DEEPEST = 50  # a file's tree may have a cycle


def refine(
    surface: Structure, parse: Parse, text: Text, language: Language, phrases: Sequence[range]
) -> Structure:
    """Replaces relations and subjects with those of the tree, and keeps the case markers."""
    tree = _Tree(parse, text, language, phrases, surface)
    relations: dict[Relation, set[tuple[int, int]]] = {relation: set() for relation in Relation}
    for a, b in neighbours(text, phrases):
        if tree.tops[a] != tree.tops[b] and (relation := tree.relation(a, b)):
            relations[relation].add((a, b))
    subjects = [tree.label(top) == "nsubj" for top in tree.tops]
    return replace(surface, subjects=subjects, relations=relations)


class _Tree:
    def __init__(
        self,
        parse: Parse,
        text: Text,
        language: Language,
        phrases: Sequence[range],
        surface: Structure,
    ) -> None:
        self.words = parse.words
        self.forms = text.normalized
        self.language = language
        self.cases = surface.cases
        self.tops = [
            max((t for t in phrase if self.words[t].head not in phrase), default=phrase[-1])
            for phrase in phrases
        ]
        self.predicates = {word.head for word in self.words if word.deprel == "cop"}
        self.negated = {
            word.head
            for word, form in zip(self.words, self.forms, strict=True)
            if form in language.negations
        }
        mention_tops = set(self.tops)
        self.verbs = [self._verb(top, mention_tops) for top in self.tops]

    def label(self, token: int) -> str:
        return self.words[token].deprel.partition(":")[0]

    def _ancestors(self, token: int) -> Iterator[int]:
        for _ in range(_DEEPEST):
            if (head := self.words[token].head) is None:
                return
            yield (token := head)

    def _verb(self, top: int, mention_tops: set[int]) -> int | None:
        """Finds the nearest verb above a mention, with no other mention on the way."""
        for token in self._ancestors(top):
            if token in mention_tops or token in self.predicates:
                return None
            if self.words[token].upos == "VERB":
                return token
        return None

    def _conjunct_of(self, token: int) -> int | None:
        return self.words[token].head if self.label(token) == "conj" else token

    def relation(self, a: int, b: int) -> Relation | None:
        x, y = self.tops[a], self.tops[b]
        for child, parent in ((x, y), (y, x)):
            if self.words[child].head == parent:
                if self.label(child) == "nsubj" and parent in self.predicates:
                    return None if parent in self.negated else Relation.COPULA
                if self.label(child) == "nmod":
                    # The Hindi treebank also calls a title before a name nmod, with no marker.
                    titled = self.cases[a if child == x else b] is Case.DIRECT
                    return None if titled else Relation.MODIFIER
        if self._conjunct_of(x) == self._conjunct_of(y):
            return Relation.CONJUNCTION
        verb = self.verbs[a]
        if verb is None or verb != self.verbs[b]:
            return None
        form = self.forms[verb]
        if form not in self.language.copulas and form not in self.language.copula_like_verbs:
            return Relation.COARGUMENT
        direct = self.cases[a] is self.cases[b] is Case.DIRECT
        if direct and verb not in self.negated and self.words[x].head == self.words[y].head == verb:
            return Relation.COPULA if form in self.language.copulas else Relation.COPULA_LIKE
        return None
