"""Finds the BibTeX in a release's description, which must reach the card as it was typed."""

import regex

# An entry runs to its matching brace or, if it has none, to a blank line.
_ENTRY = regex.compile(
    r"(?:^[ \t]*```\w*\s*)?"
    r"(?<entry>(?<!\w)@[A-Za-z]+ ?(?:(?<braces>\{(?:[^{}\\]++|\\.|(?&braces))*+\})"
    r"|\{.*?(?=\n\s*\n|\n```|\Z)))"
    r"(?:\s*```[ \t]*$)?",
    regex.DOTALL | regex.MULTILINE,
)


def split_description(description: str) -> tuple[list[str], list[str]]:
    """Returns the description's paragraphs, and its BibTeX entries."""
    typed = description.replace("\r\n", "\n")
    paragraphs = [line for line in _ENTRY.sub("\n", typed).splitlines() if line.strip()]
    return paragraphs, [found["entry"].rstrip() for found in _ENTRY.finditer(typed)]
