"""A field's camera: fitted, steered by the user, or following the pattern."""

import math
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction

from PySide6.QtCore import QObject, Signal, Slot

from radius2_qt.controllers.field.ages import Ages
from radius2_qt.controllers.field.editor import Editor
from radius2_qt.controllers.runtime.frame import Frame
from radius2_qt.controllers.runtime.playback import Playback
from radius2_qt.controllers.runtime.worker import SeekPolicy
from radius2_qt.model.cells.rect import Rect
from radius2_qt.model.cells.tiles import MAX_COORDINATE
from radius2_qt.model.rule import Rule
from radius2_qt.pictures.camera import Camera
from radius2_qt.pictures.nearest import live_cell_near

_CLOSEST_FIT = 16  # pixels a cell: a small pattern on the plane is shown with room to grow
_USUAL_LEAST_ZOOM = 50 / MAX_COORDINATE
#: A pattern too large for that zoom can be zoomed out until the view is this many times its size.
_WIDEST_VIEW = 4

#: From this many cells to a pixel, zooming in heads for a live cell within `_AIM_PIXELS` of the pointer.
_FAR = 56
_AIM_PIXELS = 32
#: From here it heads for one anywhere in view, as nobody can be aiming at a particular empty place.
_VERY_FAR = 10**6
_STEADY_PIXELS = 4  # a pointer that moves less is still on the same spot
#: Far out, steps of zoom that follow each other within this time get longer.
_STREAK_SECONDS = 0.3

Cell = tuple[int, int]
Pixel = tuple[float, float]


@dataclass
class _Aim:
    """What a series of steps inwards is heading for."""

    pointer: Pixel
    #: A live cell and the pixel at which it is held, once the worker has found one.
    held: tuple[Cell, Pixel] | None = None
    is_being_sought: bool = False


class Viewport(QObject):
    changed = Signal()

    def __init__(self, editor: Editor, playback: Playback, bounds: Rect, parent: QObject) -> None:
        super().__init__(parent)
        self._editor, self._playback = editor, playback
        #: Where the pattern was last known to be.
        self.bounds = bounds
        self._aim: _Aim | None = None
        self._last_zoomed, self._streak = -math.inf, 0  # steps in quick succession, negative if outwards
        self.camera = Camera()
        #: What the camera was fitted to, until the user moves it. It stays fitted as the view is resized.
        self.fitted: Rect | None = bounds
        self.follows = False
        #: The most pixels a cell that a fit on the plane gives.
        self.closest_fit: float = _CLOSEST_FIT
        #: None unless cells are coloured by age.
        self.ages: Ages | None = None
        #: Whether the outlines of a forecast are those of the last step, where there is one, or of the next.
        self.outlines_last_step = True
        editor.cursor_stepped.connect(self._show_cursor)
        playback.framed.connect(self._follow_rule)
        self._follow_rule(playback.frame)

    def resize(self, width: int, height: int, device_pixel_ratio: float) -> None:
        self._reshape(self.camera.resized(width, height, device_pixel_ratio))

    def show_ages(self, is_wanted: bool) -> None:
        if is_wanted != (self.ages is not None):
            self.ages = Ages() if is_wanted else None
            self.changed.emit()

    def fit_to(self, rect: Rect) -> None:
        self.fitted = rect
        if self._editor.field.is_bounded:
            self._move(self.camera.fitted(rect))
        else:
            self._move(self.camera.fitted(rect.grown(rect.longer_side // 8), self.closest_fit))

    def steer(self, camera: Camera) -> None:
        self.fitted, self.follows = None, False
        self._move(camera.kept_over(self._editor.field.rect))

    def zoom(self, steps: int, pointer: Pixel | None = None) -> None:
        """About a pixel, or else the cursor. From far out it heads for the nearest live cell."""
        aim = self._aim if steps > 0 else None
        if aim and pointer and math.dist(aim.pointer, pointer) > _STEADY_PIXELS:
            aim = None
        if steps > 0 and not aim and self.camera.cells_per_pixel >= _FAR:
            aim = _Aim(pointer or self._focus())
        if aim and not (aim.held or aim.is_being_sought) and self.camera.cells_per_pixel >= _FAR:
            self._take_aim(aim)
        about = aim.pointer if aim else pointer or self._focus()
        camera = self.camera.zoomed(self._accelerated(steps), about, self._least_zoom())
        self.steer(camera.with_cell_at(*aim.held) if aim and aim.held else camera)
        self._aim = aim

    def zoom_to_cells(self) -> None:
        """Straight to the live cell that is nearest the cursor, however far out the camera is."""

        def go(cell: Cell | None) -> None:
            if cell:
                self._editor.point_at(*cell)
                self.close_in_on(*cell)

        camera, cursor = self.camera, self._editor.cursor
        point = cursor if camera.visible.holds(*cursor) else camera.visible.centre
        self._find_live_cell(point, camera.visible.joined(self.bounds), go)

    def centre_on(self, x: int, y: int) -> None:
        """From far out it comes close too, as a cell that was asked for exactly is meant to be seen."""
        if self.camera.cells_per_pixel >= _FAR:
            self.close_in_on(x, y)
        else:
            self.steer(self.camera.centred_on(Rect(x, y, 1, 1)))

    def settings(self) -> dict[str, float]:
        """Where the user has put the camera. A float cannot hold a far centre, so it comes in two parts."""
        (x, x_part), (y, y_part) = divmod(self.camera.x, 1), divmod(self.camera.y, 1)
        parts = {"x_fraction": float(x_part), "y_fraction": float(y_part)}
        return {} if self.fitted else {"x": x, "y": y, **parts, "zoom": self.camera.zoom}

    def restore(self, settings: Mapping[str, float]) -> None:
        if settings.keys() >= {"x", "y", "zoom"}:
            x, y = (Fraction(settings[axis]) + Fraction(settings.get(f"{axis}_fraction", 0)) for axis in "xy")
            self.steer(self.camera.placed(x, y, settings["zoom"]))

    def close_in_on(self, x: int, y: int) -> None:
        self.steer(self.camera.fitted(Rect(x, y, 1, 1).grown(8), _CLOSEST_FIT))

    def set_following(self, follows: bool) -> None:
        self.follows = follows
        self.changed.emit()

    def follow(self, bounds: Rect) -> None:
        """Reframe only when the pattern nears an edge or has shrunk a lot, or the view would tremble."""
        visible = self.camera.visible
        is_lost = bounds.longer_side * 4 < min(visible.width, visible.height)
        if not self.camera.shows(bounds) or (is_lost and self.camera.zoom < _CLOSEST_FIT / 2):
            self.fitted = None
            room = bounds.grown(bounds.longer_side // 4 + 4)
            self._move(self.camera.fitted(room, _CLOSEST_FIT))

    @Slot(object)
    def _follow_rule(self, frame: Frame) -> None:
        """In Compare both halves have the first rule's shape of cell, so that they can be compared."""
        assert isinstance(frame.scene.rule, Rule)
        if (is_hexagonal := frame.scene.rule.proposal.is_hexagonal) != self.camera.is_hexagonal:
            self._reshape(replace(self.camera, is_hexagonal=is_hexagonal))

    def _reshape(self, camera: Camera) -> None:
        self.camera = camera
        if self.fitted is None:
            self.changed.emit()
        else:
            self.fit_to(self.fitted)

    def _show_cursor(self) -> None:
        if not self.camera.shows(Rect(*self._editor.cursor, 1, 1)):
            self.steer(self.camera.showing(*self._editor.cursor))

    def _accelerated(self, steps: int) -> int:
        """Steps of zoom grow while the wheel keeps turning, and shrink again as single cells come near."""
        now = time.monotonic()
        goes_on = now - self._last_zoomed < _STREAK_SECONDS and self._streak * steps > 0
        self._last_zoomed, self._streak = now, self._streak * goes_on + steps
        longest = (self.camera.cells_per_pixel.bit_length() - 8) // 4
        return steps if longest <= 1 else max(-longest, min(longest, steps * max(1, self._streak**2 // 8)))

    def _least_zoom(self) -> float:
        side = max(self.bounds.width, self.bounds.height, 1)
        roomy = min(self.camera.width, self.camera.height) / (_WIDEST_VIEW * side)
        return min(_USUAL_LEAST_ZOOM, roomy, self.camera.zoom)

    def _take_aim(self, aim: _Aim) -> None:
        """The worker looks for the cell, and the zoom does not wait for it."""
        camera = self.camera
        point, within = camera.cell_at(*aim.pointer), camera.visible
        if camera.cells_per_pixel < _VERY_FAR:
            within = Rect(*point, 1, 1).grown(math.ceil(_AIM_PIXELS / camera.zoom))

        def hold(cell: Cell | None) -> None:
            aim.is_being_sought = False
            if cell and self._aim is aim:
                aim.held = cell, camera.middle_of(*cell)
                self._move(self.camera.with_cell_at(*aim.held), aim)

        aim.is_being_sought = True
        self._find_live_cell(point, within, hold)

    def _find_live_cell(self, point: Cell, within: Rect, found: Callable[[Cell | None], None]) -> None:
        self._playback.request(
            lambda timeline: live_cell_near(timeline.world, point, within),
            found,
            seek_policy=SeekPolicy.OVERTAKES,
        )

    def _focus(self) -> Pixel:
        """The cursor if that is in view, or else the middle."""
        camera, cursor = self.camera, self._editor.cursor
        is_in_view = camera.visible.holds(*cursor)
        return camera.middle_of(*cursor) if is_in_view else (camera.width / 2, camera.height / 2)

    def _move(self, camera: Camera, aim: _Aim | None = None) -> None:
        self.camera, self._aim = camera, aim
        self.changed.emit()
