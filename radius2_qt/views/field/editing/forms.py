"""The dialogs for a soup, a random fill, a cell to go to and a move."""

import secrets

from PySide6.QtWidgets import QPushButton, QWidget

from radius2_qt.controllers.field import new_cells
from radius2_qt.controllers.field.document import FieldDocument
from radius2_qt.controllers.field.editor import Editor
from radius2_qt.model.cells.rect import Rect
from radius2_qt.model.cells.soup import DEFAULT_DENSITY, DEFAULT_SEED, Symmetry
from radius2_qt.views.widgets import dialogs
from radius2_qt.views.widgets.controls import combo_box, row
from radius2_qt.views.widgets.number_box import NumberBox, PercentBox

_MAX_SEED = 2**64 - 1


class RandomForm(dialogs.Form):
    def __init__(self, parent: QWidget, title: str, verb: str, density: float, seed: int) -> None:
        super().__init__(parent, title, verb)
        self.density = PercentBox("Density", density)
        self.seed = NumberBox("Seed", 0, _MAX_SEED, seed, grouped=False)
        shuffle = QPushButton("S&huffle", autoDefault=False)
        shuffle.clicked.connect(lambda: self.seed.setValue(secrets.randbelow(1_000_000)))
        self.rows.addRow("&Density", self.density)
        self.rows.addRow("Seed", seed_row := row(self.seed, shuffle))
        seed_row.setStretch(0, 1)
        self.explain(
            "Density is the share of cells that are alive. A seed gives the same cells on every machine."
        )


def ask_soup(parent: QWidget, document: FieldDocument) -> None:
    from radius2_qt.model.cells.symmetric_soup import NO_SYMMETRY
    from radius2_qt.views.widgets.symmetry_box import SymmetryBox

    source = document.frame.source
    density, seed = source.soup or (DEFAULT_DENSITY, DEFAULT_SEED - 1)
    form = RandomForm(parent, "New soup", "Start", density, seed + 1)
    form.rows.addRow("S&ymmetry", box := SymmetryBox())
    box.set_symmetry(source.symmetry)

    def start() -> None:
        symmetry = "" if box.symmetry == NO_SYMMETRY else box.symmetry
        new_cells.new_soup(document, form.density.share(), form.seed.value(), symmetry=symmetry)

    form.accepted.connect(start)
    document.destroyed.connect(form.reject)
    form.open()


def ask_fill(parent: QWidget, document: FieldDocument, rect: Rect) -> None:
    form = RandomForm(parent, "Fill at random", "Fill", 0.5, secrets.randbelow(1_000_000))
    symmetry = combo_box("Symmetry", Symmetry)
    form.rows.addRow("S&ymmetry", symmetry)

    def fill() -> None:
        new_cells.fill(
            document, rect, form.density.share(), form.seed.value(), Symmetry(symmetry.currentText())
        )

    form.accepted.connect(fill)
    form.open()


def ask_cell(parent: QWidget, document: FieldDocument) -> None:
    editor, field = document.editor, document.editor.field.rect
    ghost = editor.paste.ghost
    form = dialogs.Form(parent, "Go to cell", "Go")
    here = ghost.rect[:2] if ghost else editor.cursor
    x = NumberBox("x", field.x, field.right - 1, here[0])
    y = NumberBox("y", field.y, field.bottom - 1, here[1])
    form.rows.addRow("&x", x)
    form.rows.addRow("&y", y)
    what = "The top-left corner of the paste" if ghost else "The cursor"
    form.explain(f"{what} goes there, in the middle of the view. x runs right and y down.")
    form.accepted.connect(lambda: document.go_to(x.value(), y.value()))
    form.open()


def ask_move(parent: QWidget, editor: Editor) -> None:
    """A selection stays inside the field. So does the cell that a paste hangs from."""
    ghost, field = editor.paste.ghost, editor.field.rect
    if (rect := Rect(*editor.cursor, 1, 1) if ghost else editor.selection) is None:
        return
    form = dialogs.Form(parent, "Move the paste" if ghost else "Move the selection", "Move")
    dx = NumberBox("Right", field.x - rect.x, field.right - rect.right, 0)
    dy = NumberBox("Down", field.y - rect.y, field.bottom - rect.bottom, 0)
    form.rows.addRow("&Right", dx)
    form.rows.addRow("&Down", dy)
    form.explain("In cells. A negative number moves left, or up.")
    form.accepted.connect(lambda: editor.move_by(dx.value(), dy.value()))
    form.open()
