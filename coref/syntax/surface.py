"""Syntax without a parser: case markers, word order and the language's tables."""

from collections.abc import Sequence
from functools import lru_cache

from coref.languages import Language, has_ending
from coref.syntax.structure import Case, Relation, Structure, neighbours
from coref.text import Text

_CLAUSE_MARKS = frozenset([";", ":", "—", "–", "--", "---", "“", "”", '"'])
_LONGEST_ATTRIBUTE = 2


def analyse(text: Text, language: Language, phrases: Sequence[range]) -> Structure:
    return _Analysis(text, language, phrases).structure()


@lru_cache(maxsize=8)
def _clauses(text: Text, language: Language) -> tuple[list[int], dict[int, str]]:
    """Returns a number for each token's clause, and the verb that ends each clause that has one."""
    listed = language.copulas | language.verbs
    verbs = {w for w in set(text.normalized) if w in listed or has_ending(w, language.verb_endings)}
    openers = language.subordinators | _CLAUSE_MARKS
    clause, numbers, last_verbs = 0, [], {}
    for sentence in text.sentence_tokens:
        after_verb = False
        for token in sentence:
            word = text.normalized[token]
            # A pronoun after "and" usually starts a clause, whatever verb came before.
            resumes = (
                word in language.pronouns and text.normalized[token - 1] in language.conjunctions
            )
            clause += (
                word in openers
                or resumes
                or token == sentence[0]
                or (after_verb and word not in verbs)
            )
            if after_verb := word in verbs:
                last_verbs[clause] = word
            numbers.append(clause)
    return numbers, last_verbs


class _Analysis:
    def __init__(self, text: Text, language: Language, phrases: Sequence[range]) -> None:
        self.text = text
        self.language = language
        self.phrases = phrases
        self.words = [*text.normalized, ""]
        self.heads = [self._head(phrase) for phrase in phrases]
        self.cases = [self._case(phrase) for phrase in phrases]
        clause_of, self.last_verbs = _clauses(text, language)
        self.clauses = [clause_of[phrase[0]] for phrase in phrases]

    def structure(self) -> Structure:
        relations: dict[Relation, set[tuple[int, int]]] = {relation: set() for relation in Relation}
        pairs = [
            (a, b)
            for a, b in neighbours(self.text, self.phrases)
            if self.phrases[a].stop <= self.phrases[b].start
        ]
        conjoined = relations[Relation.CONJUNCTION] = self._conjunctions(pairs)
        subjects = self._subjects()
        for a, b in pairs:
            if (a, b) not in conjoined and (relation := self._relation(a, b, subjects[a])):
                relations[relation].add((a, b))
        verbs = [self.last_verbs.get(clause, "") for clause in self.clauses]
        return Structure(self.heads, self.cases, self.clauses, subjects, verbs, relations)

    def _head(self, phrase: range) -> int:
        """Finds a phrase's last word, but for a case marker or a title after it."""
        for token in reversed(phrase):
            word = self.words[token]
            trailing = word in self.language.postpositions or word in self.language.titles
            if word[:1].isalnum() and not trailing:
                return token
        return phrase[-1]

    def _after(self, phrase: range) -> str:
        following = self.words[phrase.stop]
        return self.words[phrase.stop + 1] if following in self.language.particles else following

    def _case(self, phrase: range) -> Case:
        language, last = self.language, self.words[phrase[-1]]
        marker = last if last in language.postpositions else self._after(phrase)
        if last in language.possessives:
            return Case.GENITIVE
        if last in language.dative_pronouns:
            return Case.DATIVE
        if last in language.pronouns:
            fused = (last[cut:] for cut in range(1, len(last)))
            marker = next((end for end in fused if end in language.postpositions), marker)
        if marker in language.ergatives:
            return Case.ERGATIVE
        if marker in language.datives or has_ending(last, language.dative_endings):
            return Case.DATIVE
        if marker in language.genitives or language.is_genitive(last):
            return Case.GENITIVE
        return Case.OTHER if marker in language.postpositions else Case.DIRECT

    def _subjects(self) -> list[bool]:
        """Finds the subjects: any ergative, or else a clause's first unmarked mention.

        Mentions in apposition to that one are subjects too.
        """
        subjects = [case is Case.ERGATIVE for case in self.cases]
        taken = {clause for clause, subject in zip(self.clauses, subjects, strict=True) if subject}
        reach = 0
        for index, phrase in enumerate(self.phrases):
            nested, reach = phrase.stop <= reach, max(reach, phrase.stop)
            if self.cases[index] is Case.DIRECT and not nested and self.clauses[index] not in taken:
                subjects[index] = True
                following = self.phrases[index + 1 : index + 2]
                pronoun = self.words[phrase[-1]] in self.language.pronouns
                if pronoun or not following or following[0].start != phrase.stop:
                    taken.add(self.clauses[index])
        return subjects

    def _between(self, a: int, b: int) -> list[str]:
        return self.words[self.phrases[a].stop : self.phrases[b].start]

    def _conjunctions(self, pairs: list[tuple[int, int]]) -> set[tuple[int, int]]:
        """Returns every two members of a list such as "A, B and C"."""
        later: dict[int, list[int]] = {}
        for a, b in reversed(pairs):
            if self.phrases[b].start - self.phrases[a].stop == 1:
                word = self.words[self.phrases[a].stop]
                if word in self.language.conjunctions or (word == "," and b in later):
                    later[a] = [b, *later.get(b, ())[:10]]
        return {(a, b) for a, members in later.items() for b in members}

    def _relation(self, a: int, b: int, subject: bool) -> Relation | None:
        language, between = self.language, self._between(a, b)
        same_clause = self.clauses[a] == self.clauses[b]
        if self._names(a, b, between):
            return Relation.NAMING
        if self.cases[a] is Case.GENITIVE:
            attributes = between[1:] if between and between[0] in language.genitives else between
            plain = all(w[:1].isalnum() and w not in language.postpositions for w in attributes)
            near = len(attributes) <= _LONGEST_ATTRIBUTE
            return Relation.MODIFIER if same_clause and near and plain else None
        if same_clause and self.cases[a] is Case.DIRECT and self._describes(a, b, between):
            return Relation.APPOSITION
        if subject and self.cases[a] is self.cases[b] is Case.DIRECT:
            verb = self._after(self.phrases[b]) if same_clause else ""
            # Bengali also puts the copula between the two.
            if between and between[0] in language.copulas and language.medial_copula:
                verb = between[0] if self.clauses[b] == self.clauses[a] + 1 else ""
            if verb in language.copulas:
                return Relation.COPULA
            if verb in language.copula_like_verbs:
                return Relation.COPULA_LIKE
        marked = self.cases[a] is not Case.DIRECT or self.words[self.heads[a]] in language.pronouns
        if same_clause and self.cases[b] is not Case.GENITIVE and "," not in between:
            # An unmarked noun right before another is a title or an apposition.
            return Relation.COARGUMENT if marked or (subject and len(between) > 1) else None
        return None

    def _names(self, a: int, b: int, between: list[str]) -> bool:
        """Recognises naming, as in "लड़की का नाम गौरी", "गौरी नाम की लड़की" or "গৌরী নামে এক
        মেয়ে".
        """
        language = self.language
        said = [word for word in between if word not in language.genitives]
        fillers = language.quantifiers | language.copulas
        if not said or self.words[self.heads[b]] in language.pronouns:
            return False
        if self.cases[a] is Case.GENITIVE:
            return said[0] in language.name_nouns and language.copulas.issuperset(said[1:])
        naming = said[0] in language.vocabulary.naming_words or (
            said[0] in language.name_nouns and len(said) < len(between)
        )
        return naming and fillers.issuperset(said[1:])

    def _describes(self, a: int, b: int, between: list[str]) -> bool:
        """Says whether an actor noun stands before a name, with only titles between them."""
        language = self.language
        noun, name = self.words[self.heads[a]], self.words[self.heads[b]]
        return (
            len(between) <= _LONGEST_ATTRIBUTE
            and all(word in language.titles or language.type_of_noun(word) for word in between)
            and language.type_of_noun(noun) is not None
            and language.type_of_noun(name) is None
            and name not in language.pronouns
        )
