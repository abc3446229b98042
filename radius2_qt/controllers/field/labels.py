"""A document's labels. They are part of its information, so every generation has the same ones."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from radius2_qt.controllers.field.scene import FieldScene
from radius2_qt.controllers.runtime.frame import present_source
from radius2_qt.controllers.runtime.playback import Playback
from radius2_qt.controllers.source import Source
from radius2_qt.formats.common.labels import Label, Point, all_labels, labels_carried, labels_of, with_labels
from radius2_qt.formats.pattern import Info
from radius2_qt.model import edits
from radius2_qt.model.cells.rect import Rect
from radius2_qt.model.field import INFINITE, Field
from radius2_qt.model.history.timeline import Timeline
from radius2_qt.model.simulation import Simulation
from radius2_qt.model.world import NoteChange

_ZOOMS = range(1, 33)  # that LifeViewer takes


class Labels:
    def __init__(self, playback: Playback) -> None:
        self._playback = playback
        self._read_from: object = None
        self._shown: dict[Point, str] = {}

    @property
    def shown(self) -> dict[Point, str]:
        frame = self._playback.frame
        assert isinstance(frame.scene, FieldScene)
        if self._read_from != (key := (frame.source, frame.scene.field)):
            self._read_from, self._shown = key, labels_of(frame.source.info, frame.scene.field)
        return self._shown

    def setter(self, cell: Point, zoom: float) -> Callable[[str], None]:
        """Labels a cell of the pattern that is on show now, and of no other. Empty text removes the label."""
        pattern, old = self._playback.frame.source.unedited, self.shown.get(cell, "")
        nearest_zoom = min(max(round(zoom), _ZOOMS[0]), _ZOOMS[-1])

        def set_text(text: str) -> None:
            def change(timeline: Timeline[Simulation]) -> None:
                if (source := present_source(timeline)).unedited is pattern and text != old:
                    info = with_labels(source.info, timeline.world.field, {cell: text}, nearest_zoom)
                    timeline.set_note("Label" if text else "Remove label", source.with_info(info))

            self._playback.request(change)

        return set_text


def labels_in(timeline: Timeline[Simulation], rect: Rect | None = None) -> list[Label]:
    labels = all_labels(present_source(timeline).info, timeline.world.field)
    return [(cell, text) for cell, text in labels if rect is None or rect.holds(*cell)]


def carrying(edit: edits.Change, field: Field, places: list[tuple[Label, Point]]) -> edits.Change:
    """The edit takes these labels to other cells. In the generations before it, they are where they were."""

    def carry(places: list[tuple[Label, Point]], source: Source) -> Source:
        return source.with_info(labels_carried(source.info, field, places))

    if all(old == new for (old, _), new in places):
        return edit
    back = [((new, text), old) for (old, text), new in places]
    return replace(edit, note_change=NoteChange(partial(carry, places), partial(carry, back)))


def carrying_between(edit: edits.Change, before: Info, after: Info) -> edits.Change:
    """The edit takes each label from its place in `before` to its place in `after`, if both have the same."""
    old, new = all_labels(before, INFINITE), all_labels(after, INFINITE)
    if [text for _, text in old] != [text for _, text in new]:
        return edit
    return carrying(edit, INFINITE, [(label, cell) for label, (cell, _) in zip(old, new, strict=True)])


def change_field(timeline: Timeline[Simulation], field: Field, *, crops: bool = False) -> None:
    """The labels go wherever the cells do."""
    state, labels = timeline.world.state(), labels_in(timeline)
    # They count from the field's centre, so they need no change if the cells go centre on centre.
    dx, dy = (old - new for old, new in zip(state.field.centre, field.centre, strict=True))
    found = state.places_on(field, [cell for cell, _ in labels]) if labels else {}
    cells = {cell: (x + dx, y + dy) for cell, (x, y) in found.items()}
    places = [((cell, text), cells.get(cell, cell)) for cell, text in labels]
    timeline.edit(carrying(replace(edits.set_field(field), changes_cells=crops), state.field, places))
