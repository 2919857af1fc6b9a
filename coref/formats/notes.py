"""What a reader or a writer dropped or changed, gathered so that a long report stays readable."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from coref.document import Document
from coref.text import Span, wording
from coref.translation import gettext, ngettext

_EXAMPLES = 5
_LONGEST_QUOTE = 60


# A note, how often it was made, and its first examples.
Case = tuple[str, int, list[str]]


class Notes:
    def __init__(self, cases: Iterable[Case] = ()) -> None:
        self._counts: Counter[str] = Counter()
        self._examples: dict[str, list[str]] = defaultdict(list)
        for case in cases:
            self._add(*case)

    @property
    def cases(self) -> list[Case]:
        return [(what, count, self._examples[what]) for what, count in self._counts.items()]

    def add(self, what: str, example: str = "") -> None:
        """Counts one case of a note. `what` is a sentence without its full stop."""
        self._add(what, 1, [example] if example else [])

    def update(self, other: "Notes") -> None:
        for case in other.cases:
            self._add(*case)

    def about(self, what: str, document: Document, spans: Iterable[Span]) -> None:
        self.add(what, in_document(wording(document.text.content, spans), document.name))

    def lines(self) -> list[str]:
        """Returns a sentence for each kind, with how often it happened and the first few cases."""
        lines = []
        for note, count in self._counts.items():
            what, shown = note, _first_few(self._examples[note])
            if count > 1:
                what = ngettext(
                    "%(note)s (%(count)s time)",
                    "%(note)s (%(count)s times)",
                    count,
                    note=note,
                    count=f"{count:,}",
                )
            line = f"{what}: {'; '.join(shown)}" if shown else what
            lines.append(line if line.endswith("…") else gettext("%(note)s.", note=line))
        return lines

    def _add(self, what: str, count: int, examples: list[str]) -> None:
        self._counts[what] += count
        listed = dict.fromkeys(self._examples[what] + examples)
        self._examples[what] = list(listed)[: _EXAMPLES + 1]


def by_file(noted: Iterable[tuple[str, list[str]]]) -> list[str]:
    """Returns each file's notes under its path. A note that many files share is given once."""
    paths = defaultdict(list)
    for path, lines in noted:
        for line in lines:
            paths[line].append(path)
    named = []
    for line, where in paths.items():
        files = ", ".join(_first_few(where))
        if (count := len(where)) > _EXAMPLES:
            files = ngettext(
                "%(paths)s (%(count)s file)",
                "%(paths)s (%(count)s files)",
                count,
                paths=files,
                count=f"{count:,}",
            )
        named.append(f"{files}: {line}")
    return named


def _first_few(examples: list[str]) -> list[str]:
    return examples[:_EXAMPLES] + ["…"] * (len(examples) > _EXAMPLES)


def in_document(words: str, name: str) -> str:
    return gettext("%(words)s in %(document)s", words=quoted(words), document=name)


def on_line(line: int, words: str | None = None) -> str:
    if words is None:
        return gettext("line %(line)s", line=line)
    return gettext("%(words)s on line %(line)s", words=quoted(words), line=line)


def quoted(words: str) -> str:
    """Quotes words on one line, and shortens them if they are long."""
    line = " ".join(words[: 2 * _LONGEST_QUOTE].split())
    return f"“{line[:_LONGEST_QUOTE]}{'…' if len(line) > _LONGEST_QUOTE else ''}”"
