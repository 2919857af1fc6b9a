"""Tables of figures, as CSV and LaTeX. Whatever their cells say stays text."""

import csv
from collections.abc import Sequence
from dataclasses import dataclass
from io import StringIO

import regex

_FORMULA = regex.compile(r"\s*[=+\-@＝＋－＠]|[\t\r]")
_UNPRINTABLE = regex.compile(r"[\s\p{Cc}]+")
_NEEDS_A_FONT = regex.compile(r"[^\p{Latin}\p{Common}]")
_LONGEST_FLOAT = 35  # rows
_LATEX = str.maketrans(
    {
        **{sign: f"\\{sign}" for sign in "#$%&_{}"},
        # At the start of a row, these would be options of the line break before it.
        **{sign: f"{{{sign}}}" for sign in "[*"},
        "\\": r"\textbackslash{}",
        "^": r"\textasciicircum{}",
        "~": r"\textasciitilde{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        "α": r"$\alpha$",
        "κ": r"$\kappa$",
        "³": r"\textsuperscript{3}",
    }
)


@dataclass(frozen=True)
class Rounded:
    value: float
    decimals: int = 1

    def __str__(self) -> str:
        return f"{self.value:.{self.decimals}f}"


Cell = str | int | Rounded | None


@dataclass(frozen=True)
class Table:
    """`name` is for programs, and `title` for people. A cell is None if it has no value."""

    name: str
    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[Cell]]


def ratio(part: float, whole: float) -> Rounded | None:
    return Rounded(part / whole) if whole else None


def to_csv(tables: Sequence[Table]) -> bytes:
    """Writes one table, or several with their titles. Excel needs the byte order mark."""
    file = StringIO()
    writer = csv.writer(file)
    for table in tables:
        rows = [table.columns, *table.rows]
        for row in rows if len(tables) == 1 else [[table.title], *rows, []]:
            writer.writerow(
                f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell
                for cell in row
            )
    return file.getvalue().encode("utf-8-sig")


def to_latex(tables: Sequence[Table]) -> bytes:
    body = "\n".join(map(_latex_table, tables))
    needs = "booktabs,longtable" if any(map(_is_long, tables)) else "booktabs"
    preamble = f"% Needs \\usepackage{{{needs}}}.\n"
    if _NEEDS_A_FONT.search(body):
        preamble += "% Compile with XeLaTeX or LuaLaTeX, and a font that has this script.\n"
    return f"{preamble}\n{body}".encode()


def _is_long(table: Table) -> bool:
    return len(table.rows) > _LONGEST_FLOAT


def _latex_table(table: Table) -> str:
    alignment = "".join(
        "l" if any(isinstance(row[at], str) for row in table.rows) else "r"
        for at in range(len(table.columns))
    )
    header, *rows = (
        " & ".join(map(_latex_cell, row)) + r" \\" for row in (table.columns, *table.rows)
    )
    caption, head = rf"\caption{{{_latex_cell(table.title)}}}", [r"\toprule", header, r"\midrule"]
    if _is_long(table):
        before = [rf"\begin{{longtable}}{{{alignment}}}", caption + r" \\", *head, r"\endhead"]
        after = [r"\end{longtable}"]
    else:
        before = [r"\begin{table}", r"\centering", rf"\begin{{tabular}}{{{alignment}}}", *head]
        after = [r"\end{tabular}", caption, r"\end{table}"]
    return "\n".join([*before, *rows, r"\bottomrule", *after, ""])


def _latex_cell(cell: Cell) -> str:
    if isinstance(cell, str):
        return _UNPRINTABLE.sub(" ", cell).translate(_LATEX)
    return "--" if cell is None else str(cell).replace("-", "$-$")
