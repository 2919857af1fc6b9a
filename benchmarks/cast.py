"""Cuts each narrative story into thirds, and suggests the cast of the earlier ones in the later."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from benchmarks.corpus import FOLDERS, corpus
from benchmarks.embeddings import embedded
from coref.cast import Cast, Known
from coref.cast.names import names_of
from coref.document import Document
from coref.heads.variations import excerpt
from coref.languages import language_for
from coref.suggesters.resolution import resolve
from coref.suggestions import Options
from coref.text.normalization import normalize

IN_THE_DIALOG = 3  # mentions, from which the cast to confirm has an actor, with its tie ticked
_LINES = Path(__file__).with_name("cast_names.txt").read_text(encoding="utf-8").splitlines()
NAMES = {
    key: names for key, *names in (normalize(line).split() for line in _LINES if line[0] != "#")
}


def thirds(story: Document) -> list[Document]:
    sentences = story.text.sentences
    cuts = [len(sentences) * part // 3 for part in range(4)]
    return [excerpt(story, sentences[cuts[part] : cuts[part + 1]]) for part in range(3)]


def known_in(part: Document) -> Iterator[Known]:
    """A character's key is its entity's id in the whole story."""
    language = language_for(part.language)
    for entity in part.annotation.entities:
        for name in names_of(part.annotation, entity.id, part.text.content, language):
            if name.proper:
                yield Known(name.key, entity.id, entity.type, name.uses)


def named_in(part: Document) -> set[str]:
    """Gives the entities that are called by a proper name here, by the labels."""
    return {
        mention.entity
        for mention in part.annotation.mentions
        if any(
            name in normalize(mention.spans[0].of(part.text.content))
            for name in NAMES.get(mention.entity, ())
        )
    }


def measure(story: Document) -> Counter[str]:
    counts: Counter[str] = Counter()
    parts, language = thirds(story), language_for(story.language)
    for number, gold in enumerate(parts[1:], start=1):
        known = tuple(one for part in parts[:number] for one in known_in(part))
        cast = Cast(known, gold.text.content, language)
        recurring = named_in(gold) & set().union(*map(named_in, parts[:number]))
        options = Options(finds_mentions=True)
        found, _ = resolve(gold, options=options, embeddings=[embedded(gold)], cast=cast)
        right = set()
        for entity, character in cast.identify(found.annotation, gold.text.content).items():
            is_right = actor_named(found, entity, gold, cast, character) == character
            counts.update(suggested=1, wrong=not is_right)
            if len(found.annotation.chains[entity]) >= IN_THE_DIALOG:
                counts.update(ticked=1, ticked_wrong=not is_right)
            right |= {character} if is_right else set()
        counts.update(recurring=len(recurring), right=len(right & recurring))
    return counts


def actor_named(found: Document, entity: str, gold: Document, cast: Cast, character: str) -> str:
    """Gives the labelled entity of most of the mentions that brought a suggestion about."""
    content, labelled = gold.text.content, gold.annotation.mentions
    spans = [mention.spans[0] for mention in found.annotation.chains[entity]]
    named = [s for s in spans if (one := cast.named(s.of(content))) and one.character == character]
    actors = Counter(
        mention.entity
        for span in named
        for mention in labelled
        if mention.spans[0].start < span.end and span.start < mention.spans[-1].end
    )
    return actors.most_common(1)[0][0] if actors else ""


if __name__ == "__main__":
    for code, folder in FOLDERS.items():
        stories = corpus(code, "dev", "-narrative")
        total = sum(map(measure, stories), Counter[str]())
        print(
            f"{folder}: {total['right']} of {total['recurring']} recurring characters are right; "
            f"{total['wrong']} of {total['suggested']} suggestions are wrong, and "
            f"{total['ticked_wrong']} of the {total['ticked']} that come ticked."
        )
