"""Scores every resolver and every mention detector on a file of gold entities."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator, Sequence
from dataclasses import astuple, replace
from pathlib import Path

from rich.table import Table

from annotator.filecommands import inputs, language_model
from annotator.filecommands.files import tell
from annotator.filecommands.progress import progress_bar
from annotator.filecommands.terminal import figures_table, percent, show, with_progress
from coref.annotation import Annotation
from coref.document import Document
from coref.errors import InputError
from coref.learning import FOLDS
from coref.learning.comparison import Comparison
from coref.learning.evaluation import Evaluation, Rankings, review
from coref.learning.validation import held_out
from coref.metrics import TITLES, Tally, compare
from coref.metrics.agreement import FEWEST_FOR_INTERVALS
from coref.resolvers.link.model import LINKS
from coref.suggesters import SUGGESTERS
from coref.suggesters.resolution import embed_for, resolve, resolve_by
from coref.suggestions import Options
from coref.suggestions.model import TEXTS, Model
from coref.text.copies import find_copies, sketch
from coref.translation import gettext, gettext_noop

_SHIPPED = gettext_noop("mln, shipped model")
_RATIOS = (gettext_noop("Recall"), gettext_noop("Precision"), "F1")


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("corpus", type=Path, metavar="CORPUS")
    parser.add_argument(
        "--llm", action="store_true", help=gettext("also the language model at PAATRA_LLM_URL")
    )
    inputs.add_options(
        parser,
        gettext("a model from `paatra train`; without one, bart and the CRF are cross-validated"),
    )


def run(options: Namespace) -> None:
    endpoint = language_model.require_endpoint() if options.llm else None
    given = inputs.model(options)
    documents = _unseen(inputs.corpus(options.corpus, options), given)
    parses = inputs.parses(documents, options)
    detecting = Options(given, finds_mentions=True)
    embeddings = inputs.embeddings_for(documents, "mln", detecting, options.language)
    models = [given] * len(documents) if options.model else _cross_validated(documents, options)

    settings = Options(seed=options.seed)
    evaluations = {
        name: Evaluation(name, settings)
        for name, suggester in SUGGESTERS.items()
        if not suggester.required_part or models[0].get(suggester.required_part)
    }
    if "bart" in evaluations:
        closest = replace(settings, closest_first=True)
        evaluations[gettext_noop("bart, closest-first")] = Evaluation("bart", closest)
    if options.model:
        evaluations[_SHIPPED] = Evaluation("mln", settings)
    reviewed, comparison = Rankings(), Comparison()
    from_text = list[Document]()
    for number, document in enumerate(with_progress(documents, gettext("Resolving"))):
        model, parse = models[number], parses[number]
        known = embeddings[number : number + 1] if embeddings else []
        vectors = embed_for(document, (model, Model()), known)
        review(document, parse, model, reviewed, vectors)
        comparison.add(document, model, parse, vectors)
        for name, evaluation in evaluations.items():
            evaluation.add(document, parse, None if name == _SHIPPED else model, vectors)
        if endpoint:
            from_text.append(resolve(document, "mln", detecting, parse, vectors)[0])

    show(_resolvers(evaluations))
    show(_suggestions(evaluations, reviewed))
    show(_detectors(comparison))
    for table in _against_baseline(comparison):
        show(table)
    if endpoint:
        found = language_model.annotate(documents, endpoint, options.language)
        show(_against_language_model(documents, from_text, found, endpoint.model))


def _unseen(documents: list[Document], model: Model) -> list[Document]:
    """Leaves out the texts that the model has learnt, unless there are no others."""
    copies = find_copies((sketch(d.text.content) for d in documents), model.get(TEXTS) or [])
    unseen = [document for document, found in zip(documents, copies, strict=True) if not found]
    if not unseen:
        tell(
            [
                gettext(
                    "The model has learnt every one of these texts, "
                    "so its scores here predict nothing."
                )
            ]
        )
    elif learnt := len(documents) - len(unseen):
        tell(
            [
                gettext(
                    "Documents left out, as the model has learnt their text: %(learnt)s.",
                    learnt=learnt,
                )
            ]
        )
    return unseen or documents


def _cross_validated(documents: Sequence[Document], options: Namespace) -> list[Model]:
    """Gives each document a tree and a detector that were trained on the other folds."""
    try:
        with progress_bar(gettext("Training")) as advance:
            unparsed = [None] * len(documents)
            models = dict(held_out(documents, options.language, unparsed, progress=advance))
    except InputError as error:
        tell([gettext("bart and the CRF are left out. %(error)s", error=error)])
        return [Model()] * len(documents)
    tell(
        [
            gettext(
                "Without a --model, bart and the CRF are cross-validated, in %(folds)s folds.",
                folds=FOLDS,
            )
        ]
    )
    return [models[number].with_part(LINKS, None) for number in range(len(documents))]


def _resolvers(evaluations: dict[str, Evaluation]) -> Table:
    # xgettext: no-python-format
    columns = ("MUC", "B³", "CEAFe", "CoNLL", gettext("95% interval"), gettext("No singletons"))
    table = figures_table(
        gettext("Resolver"), *columns, title=gettext("F1, given the gold mentions")
    )
    for name, evaluation in evaluations.items():
        total, has_enough = evaluation.total, len(evaluation.tallies) >= FEWEST_FOR_INTERVALS
        table.add_row(
            gettext(name),
            *(percent(total.score(measure).f1) for measure in ("muc", "bcub", "ceafe")),
            percent(total.conll),
            "–".join(map(percent, evaluation.interval())) if has_enough else "–",
            percent(evaluation.without_singletons.conll),
        )
    return table


def _suggestions(evaluations: dict[str, Evaluation], reviewed: Rankings) -> Table:
    table = figures_table(
        gettext("Resolver"),
        gettext("Right first"),
        gettext("In top three"),
        gettext("Calibration error"),
        title=gettext("Suggestions"),
    )
    rows = {gettext("mln, for a reviewer in order"): reviewed}
    rows |= {
        gettext("%(resolver)s, in one run", resolver=gettext(name)): e.rankings
        for name, e in evaluations.items()
    }
    for name, rankings in rows.items():
        shares, error = (rankings.within(1), rankings.within(3)), rankings.calibration_error
        table.add_row(
            name,
            *("–" if share is None else percent(share) for share in shares),
            "–" if error is None else f"{error:.3f}",
        )
    return table


def _detectors(comparison: Comparison) -> Table:
    table = figures_table(
        gettext("Detector"),
        *(gettext("Spans") + f"\n{gettext(ratio)}" for ratio in _RATIOS),
        *(f"bart MUC\n{gettext(ratio)}" for ratio in _RATIOS),
        "mln\nCoNLL",
        title=gettext("Detectors, and the resolution that each leads to without singletons"),
    )
    for name, spans in comparison.spans.items():
        bart = _ratios(comparison.bart[name], "muc") if comparison.bart else ["–"] * len(_RATIOS)
        table.add_row(
            gettext(name), *_ratios(spans, "mentions"), *bart, percent(comparison.mln[name].conll)
        )
    return table


def _against_baseline(comparison: Comparison) -> Iterator[Table]:
    for source, baseline in comparison.baseline.items():
        table = figures_table(
            gettext("Measure"),
            *(
                f"{features}\n{gettext(ratio)}"
                for features in (gettext("Soon’s"), gettext("All 13"))
                for ratio in _RATIOS
            ),
            title=gettext("bart against its baseline. Mentions: %(source)s", source=source),
        )
        both = (baseline, comparison.bart[source])
        for measure in ("muc", "bcub", "ceafm", "ceafe", "blanc"):
            table.add_row(TITLES[measure], *(r for tally in both for r in _ratios(tally, measure)))
        table.add_row("CoNLL", *(cell for tally in both for cell in ("", "", percent(tally.conll))))
        yield table


def _against_language_model(
    keys: list[Document], own: list[Document], found: list[Annotation], model: str
) -> Table:
    columns = (gettext("Mentions"), "CoNLL", gettext("No singletons"))
    table = figures_table(gettext("Resolver"), *columns, title=gettext("F1, from the raw text"))
    name = f"{language_model.NAME}: {model}"
    theirs = [resolve_by(*pair, name, True) for pair in zip(keys, found, strict=True)]
    for shown, responses in (("mln", own), (name, theirs)):
        pairs = list(zip(keys, responses, strict=True))
        whole, linked = (
            sum((compare(*pair, singletons=kept) for pair in pairs), Tally())
            for kept in (True, False)
        )
        scores = (whole.score("mentions").f1, whole.conll, linked.conll)
        table.add_row(shown, *map(percent, scores))
    return table


def _ratios(tally: Tally, measure: str) -> list[str]:
    return list(map(percent, astuple(tally.score(measure))))
