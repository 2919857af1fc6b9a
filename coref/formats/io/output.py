"""What writers share: the files that they give, and names for them."""

from collections import Counter
from dataclasses import dataclass

import regex

_LONGEST_STEM = 60  # in Devanagari, that is 180 of a file name's 255 bytes
_UNSAFE = r"[^\p{L}\p{M}\p{N}\u200c\u200d_. ,!'()‘’“”।॥-]+"
_DEVICE = regex.compile(r"(?i)^(?:con|prn|aux|nul|(?:com|lpt)[0-9¹²³])(?= *\.|$)")  # on Windows


@dataclass(frozen=True)
class File:
    """A `shared` file is configuration for a whole folder, and belongs to no document."""

    path: str
    content: str
    shared: bool = False


class UniqueNames:
    """Numbers a name that was handed out before, even in another case."""

    def __init__(self) -> None:
        self._uses: Counter[str] = Counter()

    def __call__(self, name: str) -> str:
        chosen = name
        while self._uses[chosen.casefold()]:
            self._uses[name.casefold()] += 1
            chosen = f"{name}-{self._uses[name.casefold()]}"
        self._uses[chosen.casefold()] = 1
        return chosen


def file_stem(title: str, *, as_title: bool = False) -> str:
    """Makes a title safe as a file name on any system, and keeps its vowel signs.

    `as_title` keeps spaces and punctuation too, for a file that has no other place for its title.
    """
    unsafe = _UNSAFE if as_title else r"[^\p{L}\p{M}\p{N}_.]+"
    stem = regex.sub(unsafe, "-", title)[:_LONGEST_STEM]
    return _DEVICE.sub(r"\g<0>_", stem.strip("-. ")) or "document"
