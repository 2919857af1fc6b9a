"""How long `mln` takes, from a document to all its suggestions with their reasons."""

import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from statistics import median

from benchmarks.corpus import joined
from coref import editing
from coref.annotation.entity_types import ACTOR_TYPES
from coref.editing.commands import AddMention, Link
from coref.resolvers import Evidence, Resolution
from coref.resolvers.link.inference import resolve
from coref.resolvers.partitions import unlinked
from coref.suggestions import Options

REPEATS = 9


def accept(evidence: Evidence, resolution: Resolution) -> editing.Command:
    best = resolution.links[0]
    return Link(mention=best.mention, antecedent=best.antecedent)


def tag(evidence: Evidence, resolution: Resolution) -> editing.Command:
    text, tagged = evidence.document.text, {mention.spans for mention in evidence.mentions}
    word = next(token for token in text.tokens if (token,) not in tagged)
    return AddMention(id=f"at{word.start}", spans=(word,), text=word.of(text.content))


def timed(make: Callable[[], Evidence]) -> tuple[float, Evidence, Resolution]:
    began = time.perf_counter()
    evidence = make()
    resolution = resolve(evidence, Options(), lambda done: None)
    return time.perf_counter() - began, evidence, resolution


def measure(language: str, size: int) -> str:
    document = unlinked(joined(language, size))
    seconds, evidence, resolution = timed(partial(Evidence, document))
    row = f"{language:<9}{len(evidence.mentions):>8}{seconds:>11.2f}"
    context = editing.Context(document.text.content, evidence.language, ACTOR_TYPES)
    for edit in (accept, tag):
        times = []
        for _ in range(REPEATS):
            annotation = editing.apply(edit(evidence, resolution), document.annotation, context)
            document = replace(document, annotation=annotation)
            seconds, evidence, resolution = timed(partial(Evidence, document, earlier=evidence))
            times.append(seconds)
        row += f"{median(times):>14.2f}"
    return row


if __name__ == "__main__":
    print("Language Mentions  First run  After a link  After a tag  (seconds)")
    for code in ("hi", "bn"):
        for mentions in (300, 3000):
            print(measure(code, mentions))
