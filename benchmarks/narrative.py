"""Scores the shipped model on `dev`, with its heads and with the named rules alone."""

from collections.abc import Iterator
from dataclasses import replace

from benchmarks.corpus import FOLDERS, corpus
from benchmarks.embeddings import embedded
from coref.document import Document
from coref.heads.examples import labelled_roles
from coref.heads.items import SPEAKER
from coref.heads.model import shipped_heads
from coref.heads.reader import Reader
from coref.learning.evaluation import Evaluation, Rankings, review
from coref.metrics import Tally, compare
from coref.resolvers import Evidence
from coref.resolvers.link.model import LINKS, shipped
from coref.resolvers.partitions import unlinked
from coref.suggesters.resolution import resolve
from coref.suggestions import Options, SuggestedMention
from coref.suggestions.model import Model

SURE = 0.95


def is_right(one: SuggestedMention, gold: Document) -> bool:
    """Says whether the span is a mention, and the best answer is its entity or rightly “new”."""
    at = {mention.spans[0]: mention for mention in gold.annotation.mentions}
    if one.span not in at:
        return False
    chain = [mention.spans[0] for mention in gold.annotation.chains[at[one.span].entity]]
    best = one.candidates[0] if one.candidates else None
    if best and (best.probability == one.probability or (best.probability or 1) >= 0.5):
        return best.other in chain
    return one.span == chain[0]


def measure(documents: list[Document], model: Model) -> dict[str, float | None]:
    given, reviewed, raw = Evaluation("mln", Options(model)), Rankings(), Tally()
    offered: list[tuple[float, bool]] = []
    for gold in documents:
        vectors = [embedded(gold)]
        given.add(gold, None, embeddings=vectors)
        review(gold, None, model, reviewed, vectors)
        found, said = resolve(gold, "mln", Options(model, finds_mentions=True), None, vectors)
        raw += compare(gold, found)
        offered += [(one.probability or 0, is_right(one, gold)) for one in said.mentions]
    low, high = given.interval()
    return {
        "Span F1": raw.score("mentions").f1,
        "CoNLL F1, given the mentions": given.total.conll,
        "  its 95% interval, from": low,
        "  to": high,
        "Right entity first, in one run": given.rankings.within(1),
        "Right entity first, for a reviewer": reviewed.within(1),
        "CoNLL F1 from raw text": raw.conll,
        "Suggested mentions that need no fix": share([right for _, right in offered]),
        "Suggested mentions shown at 95% or more": share([p >= SURE for p, _ in offered]),
        "  right, of those": share([right for p, right in offered if p >= SURE]),
        "Links at 95% or more that are right": share(
            [right for p, right in given.rankings.tops if p >= SURE]
        ),
    }


def measure_speech(documents: list[Document]) -> dict[str, float | None]:
    both = either = 0
    speakers: list[bool] = []
    for gold in documents:
        reader = Reader(shipped_heads(), replace(gold, treebank=()), embedded(gold).vectors)
        labelled = {n: one for (n, role), one in labelled_roles(gold).items() if role == SPEAKER}
        both += len(reader.speech & labelled.keys())
        either += len(reader.speech) + len(labelled)
        guessed = dict(speaker_entities(reader, gold))
        speakers += [guessed.get(sentence) == entity for sentence, entity in labelled.items()]
    return {"Speech F1": 2 * both / either, "Right speaker, given the mentions": share(speakers)}


def speaker_entities(reader: Reader, gold: Document) -> Iterator[tuple[int, str]]:
    guesser = reader.guesser(Evidence(unlinked(gold)))
    list(guesser.read())
    for sentence, found in guesser.roles(SPEAKER):
        if found:
            yield sentence, gold.annotation.mentions[found[0][0]].entity


def share(flags: list[bool]) -> float | None:
    return sum(flags) / len(flags) if flags else None


if __name__ == "__main__":
    for kind in ("-narrative", ""):
        for code, folder in FOLDERS.items():
            dev = corpus(code, "dev", kind)
            heads = measure(dev, Model()) | (measure_speech(dev) if kind else {})
            rules = measure(dev, Model(code, {LINKS: shipped(code)}))
            print(f"\n{folder + kind:<42}{'Heads':>7}{'Rules':>7}")
            for name, figure in heads.items():
                cells = ("–" if f is None else f"{100 * f:.1f}" for f in (figure, rules.get(name)))
                print(f"{name:<42}" + "".join(f"{cell:>7}" for cell in cells), flush=True)
