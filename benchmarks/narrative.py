"""Scores `mln` on the short stories in `stories/`, given their mentions.

They were written and labelled by a model, to show dialogue, kinship terms and minor actors, and
the rules were developed on them. So they guard against a step back, and predict nothing.
"""

from pathlib import Path

from benchmarks.corpus import FOLDERS
from coref.formats import inline
from coref.learning.evaluation import Evaluation, Rankings, review
from coref.resolvers.link.model import shipped
from coref.suggestions import Options

if __name__ == "__main__":
    print("Language  Mentions  CoNLL F1  Right first  In top three")
    for code in FOLDERS:
        evaluation, reviewed, mentions = Evaluation("mln", Options()), Rankings(), 0
        for path in sorted(Path(__file__).with_name("stories").glob(f"{code}-*.txt")):
            story = inline.parse(path.read_text(encoding="utf-8"), path.stem, code)
            evaluation.add(story, None)
            review(story, None, shipped(code), reviewed)
            mentions += len(story.annotation.mentions)
        conll, first, three = evaluation.total.conll, reviewed.within(1), reviewed.within(3)
        print(f"{code:<10}{mentions:>8}{100 * conll:>10.1f}{first:>13.1%}{three:>14.1%}")
