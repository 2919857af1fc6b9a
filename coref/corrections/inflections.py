"""Finds a name where it has an ending, and puts that ending on its corrected spelling."""

from dataclasses import dataclass

import regex

from coref.corrections.replacements import extent, spelling_of
from coref.languages import Language
from coref.text import Text
from coref.text.normalization import normalize

_LAST_SOUND = (
    regex.compile(r"(?r)\p{InSC=Vowel_Dependent}[\p{InSC=Bindu}\p{Cf}]*"),
    regex.compile(r"(?r)\p{InSC=Vowel_Independent}[\p{InSC=Bindu}\p{Cf}]*"),
)


@dataclass(frozen=True)
class Inflected:
    """A run of tokens that is a name with an ending."""

    run: range
    name: str
    ending: str

    def respelled(self, name: str, language: Language) -> str:
        """Returns another name with this ending, in the shape that its last letter asks for."""
        was, now = _shape(self.name), _shape(name)
        if not name.strip():
            return ""
        for shapes in sorted(language.orthography.case_endings) if was != now else ():
            old = spelling_of(shapes[was])
            rest = self.ending.removeprefix(old)
            if rest != self.ending and (not rest or rest in language.orthography.emphatic_endings):
                return name.strip() + shapes[now] + rest
        return name.strip() + self.ending


def inflected_forms(text: Text, name: str, language: Language) -> list[Inflected]:
    """Lists the places where the name's last word has an ending. Other words are left out."""
    name = spelling_of(name)
    last = name.rpartition(" ")[2]
    endings = _endings(_shape(name), language)
    found = []
    for token, written in enumerate(text.words if last else ()):
        word = spelling_of(written)
        if not (word.startswith(last) and word[len(last) :] in endings):
            continue
        if language.is_common(normalize(word)) and not language.is_common(normalize(last)):
            continue
        for first in reversed(
            range(text.sentence_tokens[text.sentence_of[token]].start, token + 1)
        ):
            run = range(first, token + 1)
            spelled = spelling_of(extent(text, run).of(text.content))
            if spelled == name + word[len(last) :]:
                found.append(Inflected(run, name, word[len(last) :]))
            if len(spelled) >= len(name + word[len(last) :]):
                break
    return found


def _shape(name: str) -> int:
    """Returns which shape of a case ending a name takes, as an index into the pack's row."""
    return next((at for at, sound in enumerate(_LAST_SOUND, 1) if sound.match(name.strip())), 0)


def _endings(shape: int, language: Language) -> set[str]:
    orthography = language.orthography
    hosts = [("", shape), *((title, _shape(title)) for title in orthography.title_endings)]
    return {
        spelling_of(title + case + emphasis)
        for title, after in hosts
        for case in ("", *(shapes[after] for shapes in orthography.case_endings))
        for emphasis in ("", *orthography.emphatic_endings)
    } - {""}
