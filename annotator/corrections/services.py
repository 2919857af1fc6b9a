"""Makes a manager's corrections to a text. Each makes a revision, and every layer follows it.

`revision` is the id of the revision that the manager saw, and `may_strand` is how many mentions
they have agreed to strand.
"""

from collections.abc import Collection, Sequence

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from annotator.accounts.access import require_manager
from annotator.accounts.models import User
from annotator.corpus import stored
from annotator.corpus.models import Document, TextRevision
from annotator.corpus.services import new_revision
from annotator.corrections.layers import Move, move_layers, plan_move
from annotator.corrections.models import StrandedMention
from annotator.errors import ConflictError
from annotator.layers.access import layers_for
from annotator.layers.models import Layer
from annotator.layers.versions import versions_of_all
from annotator.locking import prepared
from coref.corrections import sentences
from coref.corrections.edits import Edit, Shift
from coref.corrections.inflections import inflected_forms
from coref.corrections.replacements import occurrences, respell
from coref.corrections.rows import carry_rows
from coref.errors import InputError
from coref.languages import language_for
from coref.messages import Message, message
from coref.text import Span, Text

LONGEST_WORDS = 200


class WouldStrandError(ConflictError):
    """A correction needs confirming. `shown` are those of the `count` that the manager may see."""

    def __init__(self, count: int, shown: list[StrandedMention]) -> None:
        sentence = ngettext(
            "This would take %(count)s mention out of its layer. Nothing was changed yet.",
            "This would take %(count)s mentions out of their layers. Nothing was changed yet.",
            count,
        )
        super().__init__(sentence % {"count": count})
        self.count, self.shown = count, shown


def correct_spelling(
    *,
    document: Document,
    user: User,
    revision: int,
    words: str,
    replacement: str,
    at: Collection[int] | None = None,
    inflected: bool = False,
    may_strand: float = 0,
) -> TextRevision:
    """Replaces the occurrences that start at these offsets, or all. With nothing, deletes them.

    With `inflected`, the words count where they have an ending too, and keep it.
    """
    old = _current(document, user, revision)
    text = old.text
    found = _replacements(document, text, words, replacement, inflected)
    runs = {text.tokens[run.start].start: run for run in found}
    if at is not None:
        if not at:
            raise InputError(_("Choose at least one place to correct."))
        if missing := set(at) - runs.keys():
            raise InputError(
                _("“%(words)s” does not start at offset %(offset)s. Offsets count code points.")
                % {"words": words, "offset": min(missing)}
            )
        runs = {start: runs[start] for start in at}
    chosen = {run: found[run] for run in runs.values()}
    return _respell(old, text, user, chosen, replacement, words, may_strand)


def unify_variants(
    *,
    document: Document,
    user: User,
    revision: int,
    variants: Sequence[str],
    spelling: str,
    inflected: bool = False,
    may_strand: float = 0,
) -> TextRevision:
    """Gives every occurrence of the variants this one spelling."""
    old = _current(document, user, revision)
    others = [variant for variant in dict.fromkeys(variants) if variant != spelling]
    if not others or not spelling.strip():
        raise InputError(_("Choose a spelling to keep, and at least one other to replace with it."))
    text, runs = old.text, dict[range, str]()
    for variant in others:
        runs |= _replacements(document, text, variant, spelling, inflected)
    return _respell(old, text, user, runs, spelling, "”, “".join(others), may_strand)


def split_sentence(*, document: Document, user: User, revision: int, at: int) -> TextRevision:
    """Starts a new sentence with the word at this offset."""
    old = _current(document, user, revision)
    text = sentences.split(old.text, at)
    number = sum(sentence[0].start < at for sentence in text.sentences)
    word = text.sentences[number][0].of(text.content)
    return _revise(
        old, old.text, user, text, (), message("correction.split", number=number, word=word)
    )


def join_sentences(*, document: Document, user: User, revision: int, at: int) -> TextRevision:
    """Joins the sentence at this offset to the one before it."""
    old = _current(document, user, revision)
    text = sentences.join(old.text, at)
    number = sum(sentence[0].start < at for sentence in text.sentences)
    return _revise(
        old, old.text, user, text, (), message("correction.joined", first=number, second=number + 1)
    )


def _current(document: Document, user: User, seen: int) -> TextRevision:
    require_manager(document.project, user)
    current = document.revision
    _require_latest(document, seen)
    return current


def _require_latest(document: Document, seen: int) -> None:
    if document.revisions.values_list("pk", flat=True).latest("number") != seen:
        raise ConflictError(
            _(
                "The text has been corrected since you saw it. Nothing was changed. "
                "Reload and try again."
            )
        )


def _replacements(
    document: Document, text: Text, words: str, replacement: str, inflected: bool
) -> dict[range, str]:
    language = language_for(document.project.language)
    runs = dict.fromkeys(occurrences(text, words), replacement)
    for form in inflected_forms(text, words, language) if inflected else ():
        runs[form.run] = form.respelled(replacement, language)
    if not runs:
        raise InputError(
            _("“%(words)s” is not in the text, as whole words within one sentence.")
            % {"words": words}
        )
    return runs


def _respell(
    old: TextRevision,
    was: Text,
    user: User,
    runs: dict[range, str],
    replacement: str,
    words: str,
    may_strand: float,
) -> TextRevision:
    language = language_for(old.document.project.language)
    text, edits = respell(was, runs, language, recut=not old.treebank)
    code = "correction.changed" if replacement.strip() else "correction.deleted"
    summary = message(code, old=words, new=replacement, count=len(runs))
    return _revise(old, was, user, text, edits, summary, may_strand)


def _revise(
    old: TextRevision,
    was: Text,
    user: User,
    text: Text,
    edits: tuple[Edit, ...],
    summary: Message,
    may_strand: float = 0,
) -> TextRevision:
    """`was` is the text of `old`."""
    text.validate()
    document = old.document
    new = new_revision(text, carry_rows(old.blocks, was, text, Shift(edits, text.content)))
    new.document, new.number, new.corrected_by = document, old.number + 1, user
    new.edits, new.summary = stored.dump(tuple[Edit, ...], edits), summary
    new.sentences = stored.encode(tuple[tuple[Span, ...], ...], text.sentences)
    planned: dict[int, Move] = {}

    def plan() -> list[Move]:
        """After a save, it plans only that layer again. It begins with those that nobody edits."""
        _require_latest(document, old.pk)
        layers = document.layers.select_related("owner").order_by("-pk")
        for layer in sorted(layers, key=lambda layer: layer.state == Layer.State.OPEN):
            if layer.pk not in planned or planned[layer.pk].layer.version != layer.version:
                planned[layer.pk] = plan_move(layer, old, new)
        moves = [planned[layer.pk] for layer in layers]
        _require_agreed([one for move in moves for one in move.stranded], user, may_strand)
        return moves

    with prepared(plan, versions_of_all(document)) as moves:
        new.save()
        new.sentences = text.sentences
        move_layers(moves, new, user)
    return new


def _require_agreed(stranded: list[StrandedMention], user: User, may_strand: float) -> None:
    if len(stranded) > may_strand:
        layers = layers_for(user).filter(pk__in={one.layer_id for one in stranded})
        seen = set(layers.values_list("pk", flat=True))
        raise WouldStrandError(len(stranded), [one for one in stranded if one.layer_id in seen])
