"""Makes CoNLL-U sentences for a text that did not come from CoNLL-U."""

from collections import defaultdict
from dataclasses import replace

from coref.document import Document
from coref.formats.conversion.capabilities import split_at_mentions
from coref.formats.notes import Notes
from coref.text import Span, wording
from coref.text.treebank import Block, Row
from coref.translation import gettext


def sentence_id(key: str, number: int) -> str:
    return f"{key.replace(' ', '_').replace('/', '_')}-s{number}"


def is_made_up(document: Document, key: str) -> bool:
    """Says whether the rows are just those that Paatra gives a text with none, under this id."""
    if any(row.is_word and row.upos != "X" for block in document.treebank for row in block.rows):
        return False
    enhanced = any(row.deps != "_" for row in document.treebank[0].rows)
    blocks = blocks_for(document, key, Notes(), enhanced=enhanced, with_trees=True)
    return tuple(blocks) == document.treebank


def blocks_for(
    document: Document, key: str, notes: Notes, *, enhanced: bool = False, with_trees: bool = False
) -> list[Block]:
    """Makes a block for each sentence, and notes where tokens or sentences had to change."""
    content = document.text.content
    spans = [span for mention in document.annotation.mentions for span in mention.spans]
    zeros = sorted({span for span in spans if span.start == span.end}, reverse=True)
    sentences = _sentences(replace(document, text=split_at_mentions(document, notes)), notes)
    blocks = []
    for number, (index, words) in enumerate(sentences, start=1):
        limit = sentences[number][1][0].start if number < len(sentences) else len(content) + 1
        rows: list[Row] = []
        for position, word in enumerate([*words, None]):
            empty_nodes = 0
            while zeros and (zeros[-1].start <= word.start if word else zeros[-1].start < limit):
                empty_nodes += 1
                deps = f"{min(position + 1, len(words))}:dep"  # by which the scorer pairs zeros
                rows.append(Row(zeros.pop(), f"{position}.{empty_nodes}", "_", deps=deps))
            if word:
                joined = position + 1 < len(words) and words[position + 1].start == word.end
                misc = ("SpaceAfter=No",) if joined else ()
                rows.append(_word(word, position + 1, content, misc, enhanced, with_trees))
        line = "".join(row.form + ("" if row.misc else " ") for row in rows if row.is_word)
        comments = (f"sent_id = {sentence_id(key, number)}", f"text = {line.strip()}")
        paragraph = ("newpar",) if document.text.starts_paragraph(index) else ()
        blocks.append(Block(paragraph + comments, tuple(rows)))
    return blocks


def _word(
    span: Span, number: int, content: str, misc: tuple[str, ...], enhanced: bool, in_tree: bool
) -> Row:
    """Makes a word's row, with the tag X because UD's validator needs one."""
    deps = ("0:root" if number == 1 else "1:dep") if enhanced else "_"
    head, deprel = in_flat_tree(str(number)) if in_tree else ("_", "_")
    form = wording(content, [span])
    return Row(span, str(number), form, "_", "X", "_", "_", head, deprel, deps, misc)


def lacks_tree(block: Block, name: str, notes: Notes) -> bool:
    """Says whether a sentence has no usable parse. It gets a flat tree, as CoNLL-U needs one."""
    heads = {row.id: row.head for row in block.rows if row.is_word}
    if heads and set(heads.values()) == {"_"}:
        return True
    if _reach_root(heads):
        return False
    notes.add(gettext("A parse was replaced with a flat tree, as its heads do not form one"), name)
    return True


def in_flat_tree(word: str) -> tuple[str, str]:
    """Gives the head and the relation of the word with this id."""
    return ("0", "root") if word == "1" else ("1", "dep")


def _reach_root(heads: dict[str, str]) -> bool:
    children = defaultdict(list)
    for word, head in heads.items():
        children[head].append(word)
    reached = ["0"]
    for word in reached:
        reached += children.pop(word, ())
    return len(reached) > len(heads)


def _sentences(document: Document, notes: Notes) -> list[tuple[int, list[Span]]]:
    text = document.text
    continued: set[int] = set()
    for mention in document.annotation.mentions:
        tokens = text.tokens_in(Span(mention.spans[0].start, mention.spans[-1].end))
        if tokens and (first := text.sentence_of[tokens[0]]) < (
            last := text.sentence_of[tokens[-1]]
        ):
            continued.update(range(first + 1, last + 1))
            what = gettext("Sentences were joined, as a mention runs across them")
            notes.about(what, document, mention.spans)
    sentences: list[tuple[int, list[Span]]] = []
    for index, sentence in enumerate(text.sentences):
        if index not in continued:
            sentences.append((index, []))
        sentences[-1][1].extend(sentence)
    return sentences
