"""Changes a layer. Nothing else does."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any, Literal, NamedTuple
from uuid import uuid4

from django.utils.translation import gettext as _
from pydantic import Field, TypeAdapter, ValidationError

from annotator.accounts.models import User
from annotator.corpus import stored
from annotator.errors import ConflictError
from annotator.layers import selectors, store
from annotator.layers.access import require_owner
from annotator.layers.models import Layer, Operation
from annotator.locking import prepared
from coref import editing
from coref.annotation import Annotation
from coref.annotation.scheme import Scheme
from coref.editing import Command, Delta
from coref.editing.summary import summarise
from coref.errors import InputError, refuse_nul
from coref.messages import Message, message

Standing = Operation.Standing


@dataclass(frozen=True, kw_only=True)
class UndoOrRedo:
    """Undoes or redoes the next operation. With `target`, only if that is its key."""

    op: Literal["undo", "redo"]
    target: str | None = None


_COMMANDS: TypeAdapter[Command | UndoOrRedo] = TypeAdapter(
    Annotated[Command | UndoOrRedo, Field(discriminator="op")]
)


class Change:
    """A delta in the forms in which it is stored. Making those takes longer than storing them."""

    def __init__(self, delta: Delta) -> None:
        self.delta = delta
        self.writing = store.Writing(delta)
        self.encoded = stored.encode(Delta, delta)


class Rewrite(Change):
    """Makes one annotation equal to another, which is its `result`.

    A type that the project has replaced gives way to the one in force.
    """

    def __init__(self, old: Annotation, new: Annotation, scheme: Scheme) -> None:
        self.result = scheme.updated(new)
        super().__init__(Delta.between(old, self.result))


class _Step(NamedTuple):
    """`turned` is the operation that it undoes or redoes, with its new standing."""

    change: Change
    summary: Message
    undoable: bool
    turned: Operation | None = None


class StaleVersionError(ConflictError):
    def __init__(self, layer: Layer, seen: int) -> None:
        super().__init__(
            _(
                "The layer has changed elsewhere: this was meant for version %(seen)s, and it"
                " is at version %(version)s. Nothing was changed."
            )
            % {"seen": seen, "version": layer.version}
        )
        self.layer = layer


def perform(
    *,
    layer: Layer,
    user: User,
    key: str,
    version: int,
    command: Mapping[str, Any],
    origin: str = Operation.Origin.TYPED,
) -> Operation:
    """Applies a command to the version that its sender saw. The same key again does nothing."""
    require_owner(layer, user)
    is_repeat = False

    def versions(*, lock: bool) -> object:
        nonlocal is_repeat
        is_repeat = store.refresh(layer, lock=lock, key=key)
        return layer.version, layer.state

    def compute() -> _Step | Operation:
        if is_repeat:
            return _earlier(layer, key, command)
        require_open(layer, version)
        if origin in Operation.SUGGESTED and not layer.assisted:
            raise InputError(_("Suggestions are switched off for this assignment."))
        parsed = _parse(command, seed=f"{layer.pk}:{key}")
        return (
            _undo_or_redo(layer, parsed) if isinstance(parsed, UndoOrRedo) else _edit(layer, parsed)
        )

    with prepared(compute, versions) as step:
        if isinstance(step, Operation):
            return step
        return _record(layer, user, key, dict(command), step, origin)


def replace_all(
    *,
    layer: Layer,
    user: User,
    annotation: Annotation,
    origin: str,
    summary: Message,
    undoable: bool = False,
) -> None:
    """Makes the layer equal to an annotation, as one operation. It need not be open."""

    def versions(*, lock: bool) -> object:
        store.refresh(layer, lock=lock)
        return layer.version

    with prepared(lambda: change_to(layer, annotation), versions) as change:
        rewrite(layer, user, change, origin=origin, summary=summary, undoable=undoable)


def change_to(layer: Layer, annotation: Annotation) -> Rewrite:
    return Rewrite(store.load(layer), annotation, layer.document.project.scheme)


def filling(annotation: Annotation, scheme: Scheme) -> Rewrite:
    """Gives the change that puts the annotation in a new layer."""
    return Rewrite(Annotation(), annotation, scheme)


def rewrite(
    layer: Layer,
    user: User,
    change: Change,
    *,
    origin: str,
    summary: Message,
    undoable: bool = False,
) -> None:
    """Is `replace_all` for a change that is prepared, from the version that is locked."""
    if not undoable:
        pending = (Standing.UNDOABLE, Standing.REDOABLE)
        layer.operations.filter(standing__in=pending).update(standing=Standing.FINAL)
    step = _Step(change, summary, undoable)
    _record(layer, user, uuid4().hex, {"op": "replace_all"}, step, origin)


def lock(layer: Layer) -> None:
    """Holds the layer until the transaction ends, and brings `layer` up to date."""
    store.refresh(layer, lock=True)


def require_open(layer: Layer, version: int) -> None:
    if layer.state != Layer.State.OPEN:
        state = layer.get_state_display()
        raise ConflictError(
            _("This layer cannot be changed. Its state is: %(state)s.") % {"state": state}
        )
    if layer.version != version:
        raise StaleVersionError(layer, version)


def _earlier(layer: Layer, key: str, command: Mapping[str, Any]) -> Operation:
    earlier = layer.operations.get(key=key)
    if earlier.command != command:
        raise ConflictError(
            _("The key %(key)s was already used for a different command.") % {"key": key}
        )
    return earlier


def _edit(layer: Layer, command: Command) -> _Step:
    context = selectors.context(layer)
    part = store.load_part(layer, command.scope)
    changed = editing.apply(command, part, context)
    delta = Delta.between(part, changed)
    _require_in_cast(layer, delta)
    return _Step(Change(delta), summarise(command, part, changed, context), undoable=bool(delta))


def _require_in_cast(layer: Layer, delta: Delta) -> None:
    """Refuses a new tie to a character that the project does not have."""
    tied, before = ({e.character for e in side.entities} for side in (delta.after, delta.before))
    if new := tied - before - {None}:
        cast = layer.document.project.characters.filter(key__in=new)
        if unknown := new - set(cast.values_list("key", flat=True)):
            raise InputError(_("There is no character “%(key)s”.") % {"key": unknown.pop()})


def _parse(command: Mapping[str, Any], seed: str) -> Command | UndoOrRedo:
    written = json.dumps(_with_ids(command, seed))
    refuse_nul(written)
    try:
        return _COMMANDS.validate_json(written, strict=True, extra="forbid")
    except ValidationError as error:
        raise InputError.from_validation(_("The command"), error) from None


def _with_ids(command: Any, seed: str) -> Any:
    """Gives an id to whatever the command creates, unless its sender has."""
    match command:
        case {"op": "add_mention" | "split_entity" | "add_speech"}:
            return {"id": hashlib.sha256(seed.encode()).hexdigest()[:12], **command}
        case {"op": "batch", "commands": [*steps]}:
            return {
                **command,
                "commands": [_with_ids(s, f"{seed}:{n}") for n, s in enumerate(steps)],
            }
    return command


def _undo_or_redo(layer: Layer, command: UndoOrRedo) -> _Step:
    undoing = command.op == "undo"
    waiting = layer.operations.filter(standing=Standing.UNDOABLE if undoing else Standing.REDOABLE)
    operation = waiting.last() if undoing else waiting.first()
    if command.target is not None and (operation is None or operation.key != command.target):
        raise InputError(
            _("Nothing was undone, because that edit is not the layer’s latest.")
            if undoing
            else _("Nothing was redone, because that edit is not the next to redo.")
        )
    if operation is None:
        raise InputError(
            _("There is nothing to undo.") if undoing else _("There is nothing to redo.")
        )
    operation.standing = Standing.REDOABLE if undoing else Standing.UNDOABLE
    delta = operation.delta.inverse if undoing else operation.delta
    summary = message("edit.undone" if undoing else "edit.redone", step=operation.summary)
    return _Step(Change(delta), summary, undoable=False, turned=operation)


def _record(
    layer: Layer, user: User, key: str, command: dict[str, Any], step: _Step, origin: str
) -> Operation:
    if step.turned:
        step.turned.save(update_fields=("standing",))
    if step.undoable:
        store.end_redoing(layer)
    step.change.writing.run(layer)
    operation = Operation.objects.create(
        layer=layer,
        version=layer.version,
        key=key,
        author=user,
        origin=origin,
        suggester=layer.suggester if origin in Operation.SUGGESTED else "",
        standing=Standing.UNDOABLE if step.undoable else Standing.FINAL,
        command=command,
        summary=step.summary,
        change=step.change.encoded,
    )
    del operation.change  # it is read from the row if anyone asks
    operation.delta = step.change.delta
    return operation
