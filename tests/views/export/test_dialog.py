"""The export dialog, from the key that opens it to the file."""

import threading
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image
from PySide6.QtCore import QPoint
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QCheckBox, QComboBox

from radius2_qt.controllers.source import Source
from radius2_qt.formats import read
from radius2_qt.model.cells.rect import Rect
from radius2_qt.model.field import Field
from radius2_qt.model.rule import LIFE, RADIUS_TWO
from radius2_qt.model.state import State
from radius2_qt.views.widgets import dialogs
from tests.pictures.export.reading import DARK, dark_pixels, frames_of, rgb
from tests.samples import BLINKER, BLOCK, GLIDER, R_PENTOMINO, as_set

pytestmark = pytest.mark.right_docks_closed


@pytest.fixture(autouse=True)
def short_previews(monkeypatch):
    monkeypatch.setattr("radius2_qt.controllers.export.preview._MOST_FRAMES", 2)


def choose(user, **options):
    """Work the dialog's controls, by the names of their options, and wait for the preview."""
    for name, value in options.items():
        control = user.dialog().controls[name]
        assert control.isVisible()
        if isinstance(control, QComboBox):
            assert control.findText(value) >= 0
            control.setCurrentText(value)
        elif isinstance(control, QCheckBox):
            control.setChecked(value)
        else:
            control.setText(str(value))
    user.settle()


def save(user, path):
    user.paths.append(path)
    user.accept()
    return path


def svg_words(path):
    return [element.text for element in ElementTree.parse(path).iterfind(".//{*}text")]


def pixels_of(image):
    image = image.convertToFormat(image.Format.Format_RGBX8888)
    return np.frombuffer(bytes(image.constBits()), np.uint8).reshape(image.height(), -1, 4)[..., :3]


def test_the_preview_is_the_file_and_the_file_opens_as_the_same_state(user, tmp_path):
    user.load(start := BLINKER.moved(1, 2), field="walled:6x5")
    user.press("S", "Ctrl+E")
    choose(user, style="Dark", cell_size=3)
    assert user.dialog().note.text().startswith("18 × 15 pixels.")
    expected = (
        dark_pixels(as_set(start), RADIUS_TWO, Field.parse("walled:6x5"), (0, 0, 6, 5))
        .repeat(3, 0)
        .repeat(3, 1)
    )
    assert np.array_equal(pixels_of(user.dialog().pane.images[0]), expected)
    path = save(user, tmp_path / "field.png")
    assert np.array_equal(frames_of(path)[0], expected)

    exported = user.state()
    user.choose("clear")
    user.open_file(path)
    assert user.state() == exported


def test_as_on_screen_has_the_screens_own_pixels(user, tmp_path):
    user.load(R_PENTOMINO.moved(5, 5), field="walled:20x20")
    user.document.editor.point_at(0, 0)
    user.document.viewport.steer(user.canvas.camera.placed(10, 10, 16))
    user.choose("trail")
    user.press("S", "S", "S", "S")
    user.until(lambda: user.frame.scene.trail.progress == 1)
    camera, screen = user.canvas.camera, pixels_of(user.canvas.grab().toImage())
    user.press("Ctrl+E")
    choose(user, subject="What is in view")
    (picture,) = frames_of(save(user, tmp_path / "view.png"))
    size, (left, top) = int(camera.zoom), map(int, camera.pixel_of(0, 0))
    inner = slice(2 * size, 10 * size - 1)  # clear of the cursor, and of the bold lines at every tenth cell
    assert size == 16 and user.frame.scene.trail.pictures[0].indices.any()
    # Qt and Pillow round the trail's wash differently.
    assert np.abs(picture[inner, inner].astype(int) - screen[top:, left:][inner, inner]).max() <= 1


def test_every_subject_previews_in_every_style_and_format(user):
    user.load(GLIDER.moved(5, 5), field="torus:12x12")
    user.document.editor.select(Rect(4, 4, 6, 6))
    user.press("S", "Ctrl+E")
    dialog, seen = user.dialog(), []

    def entries(name):
        box = dialog.controls[name]
        return [{name: box.itemText(index)} for index in range(box.count())] if box.isVisible() else [{}]

    for subject in entries("subject"):
        choose(user, **subject)
        for file_format in entries("format"):
            choose(user, **file_format)
            if dialog.controls["last"].isVisible():
                choose(user, last=2)
            for style in entries("style") if "PNG" in file_format.get("format", "") else [{}]:
                choose(user, **style)
                assert dialog.ok.isEnabled() and " pixels" in dialog.note.text()
        seen.append(dialog.controls["subject"].currentData())
    assert seen == [
        "field",
        "selection",
        "view",
        "strip",
        "selection_strip",
        "explanation",
        "chart",
        "window",
    ]


def test_compare_exports_both_halves_still_and_moving(user, tmp_path):
    user.load(R_PENTOMINO.moved(18, 18))
    user.choose("compare")
    user.playback.seek(46)  # by now it has died out, but not under Life
    user.until(lambda: user.frame.generation == 46 and user.frame.scene.twin)
    user.press("Ctrl+E")
    choose(user, subject="Both halves of the view")
    assert user.dialog().note.text().endswith("It opens again as the cells of its left half.")
    choose(user, format="SVG drawing", style="Dark", caption=True)
    alive = f"{user.frame.scene.twin.population} alive"
    assert svg_words(save(user, tmp_path / "a.svg"))[:4] == [str(RADIUS_TWO), "0 alive", str(LIFE), alive]

    user.choose("export_gif")
    choose(user, first=0, last=46, cell_size=3)
    first, *_, last = frames_of(save(user, tmp_path / "a.gif"))
    lit = [
        [(half == rgb(colour)).all(axis=2).sum() for half in np.array_split(frame, 2, 1)]
        for frame, colour in ((first, DARK["survives"]), (last, "#8f7bff"))
    ]
    assert lit == [[5 * 9, 5 * 9], [0, user.frame.scene.twin.population * 9]]

    user.paths.append(tmp_path / "a.csv")
    user.choose("export_csv")
    user.until(lambda: "It has the first rule's numbers" in user.notice)


def test_a_strip_counts_the_selection_and_leaves_the_field_alone(user, tmp_path):
    user.load(BLINKER.moved(5, 5) | BLOCK.moved(20, 20))
    user.document.editor.select(Rect(4, 5, 5, 1))
    user.press("Ctrl+E")
    choose(user, subject="A strip of the selection", format="SVG drawing", count=3, caption=True)
    labels = svg_words(save(user, tmp_path / "strip.svg"))[:6]
    assert labels == ["Generation 0", "3 alive", "Generation 1", "1 alive", "Generation 2", "3 alive"]
    assert user.frame.run.end == 0


def test_the_chart_comes_at_any_size_with_the_lines_of_its_dock(user, tmp_path):
    user.window.chart.switches[1].setChecked(True)
    user.window.chart.switches[3].setChecked(False)
    user.window.docks["chart"].hide()
    user.press("S", "S", "Ctrl+E")
    choose(user, subject="The chart", width="2,000", height=500, titled=True, title="<b>Soup</b>")
    assert frames_of(save(user, tmp_path / "chart.png"))[0].shape == (500, 2000, 3)
    user.press("Ctrl+E")
    choose(user, format="SVG drawing", title="<b>Soup</b>")
    words = svg_words(save(user, tmp_path / "chart.svg"))
    assert {"<b>Soup</b>", "Births", "Generation", "Cells"} <= set(words) and "Protected" not in words


def test_the_window_comes_with_its_floating_docks(user, tmp_path):
    dock, window = user.window.docks["chart"], user.window
    dock.show()
    dock.setFloating(True)
    dock.resize(400, 300)
    dock.move(window.mapToGlobal(QPoint(window.width() + 20, 40)))
    user.choose("export_png")
    place = dock.mapToGlobal(QPoint()) - window.mapToGlobal(QPoint())
    choose(user, subject="The whole window")
    with Image.open(save(user, tmp_path / "window.png")) as image:
        assert image.size == (place.x() + dock.width(), window.height())
        opacity = [image.getpixel((x, place.y() + 50))[3] for x in (9, window.width() + 5, place.x() + 50)]
    assert opacity == [255, 0, 255]


def test_a_range_has_every_frame_and_a_loop_one_period(user, tmp_path):
    user.load(GLIDER, LIFE, "infinite")
    user.press("S")
    before = user.state()
    user.choose("export_gif")
    choose(user, first=0, last=40, cell_size=2, frame_rate="25 a second")
    assert user.dialog().note.text().endswith("41 frames in 1.64 seconds. The preview plays the first 2.")
    assert len(user.dialog().pane.images) == 2
    with Image.open(save(user, tmp_path / "glider.gif")) as gif:
        assert (gif.n_frames, gif.size, gif.info["duration"]) == (41, (34, 34), 40)
    user.choose("export_gif")
    choose(user, motion="One period, as a loop")
    assert "follows the spaceship" in user.dialog().note.text()
    assert len(frames_of(save(user, tmp_path / "loop.gif"))) == 4
    assert user.state() == before


def test_what_cannot_be_made_says_why_and_cannot_be_saved(user):
    user.load(BLINKER.moved(5, 5) | BLOCK.moved(20, 20), field="torus:400x40")
    user.document.editor.select(Rect(19, 19, 4, 4))
    user.choose("export_gif")
    dialog = user.dialog()
    for options, problem in [
        ({"first": 9, "last": 3}, "The last generation comes before the first."),
        ({"subject": "The selection", "motion": "One period, as a loop"}, "is a still life"),
        (
            {"subject": "The field", "format": "PNG picture", "cell_size": 64},
            "25,600 × 2,560 pixels is too large",
        ),
    ]:
        choose(user, **options)
        assert problem in dialog.pane.accessibleDescription()
        assert not (dialog.ok.isEnabled() or dialog.copy.isEnabled() or dialog.pane.images)
    choose(user, cell_size=2)
    assert dialog.ok.isEnabled() and dialog.copy.isEnabled()


def test_the_cube_turns_and_runs(user, tmp_path):
    user.choose("cube")
    user.choose("export_gif")
    choose(user, cell_size=6, motion="One turn of the cube", seconds=1, frame_rate="5 a second")
    assert len({frame.tobytes() for frame in frames_of(save(user, tmp_path / "turn.gif"))}) == 5
    user.choose("export_gif")
    choose(user, motion="A range of generations", last=3, counter=True, caption=True)
    assert len({frame.tobytes() for frame in frames_of(save(user, tmp_path / "run.gif"))}) == 4


def test_choices_are_remembered_but_a_cell_size_only_for_a_like_picture(launch):
    user = launch()
    user.load(GLIDER, field="infinite")
    user.press("Ctrl+E")
    choose(user, style="Paper", legend=True, cell_size=50)
    user.dialog().reject()
    user.leave()
    user = launch()
    for cells, field, size in ((GLIDER, "infinite", 50), (GLIDER, "torus:400x400", 2)):
        user.load(cells, field=field)
        user.press("Ctrl+E")
        controls = user.dialog().controls
        assert (controls["style"].currentText(), controls["legend"].isChecked()) == ("Paper", True)
        assert controls["cell_size"].value() == size
        user.dialog().reject()


def test_stored_choices_that_are_not_allowed_give_way(user):
    for name, value in {
        "style": "neon",
        "frame_rate": 30,
        "count": -1,
        "subject": "gone",
        "format": 7,
    }.items():
        user.session.settings.set(f"export/{name}", value)
    user.choose("export_gif")
    controls = user.dialog().controls
    assert [controls[name].currentText() for name in ("subject", "style", "frame_rate")] == [
        "The field",
        "As on screen",
        "10 a second",
    ]


def test_only_the_latest_preview_is_shown(user):
    user.load(GLIDER, LIFE, "infinite")
    user.choose("export_gif")
    user.dialog().controls["last"].setText("1e15")
    assert user.dialog().note.text() == "Drawing the preview…"
    choose(user, last=7)
    assert "8 frames" in user.dialog().note.text()


def test_a_picture_is_of_its_own_tab_and_moment_whatever_happens_next(user, tmp_path):
    user.load(GLIDER.moved(5, 5))
    document, state = user.document, user.state()
    user.window.commands["export_png"].trigger()
    document.playback.step(9)
    user.workspace.new_cube()
    user.settle()
    user.session.closer.close_tab(document)
    user.paths.append(None)
    user.accept()  # no file is chosen, so the dialog stays
    assert read(save(user, tmp_path / "a.png")).to_state() == state


def test_a_picture_goes_to_the_clipboard(user):
    user.press("Ctrl+Shift+E")
    assert QGuiApplication.clipboard().image().size().toTuple() == (800, 800)
    user.press("Ctrl+E")
    choose(user, format="SVG drawing", legend=True)
    user.dialog().copy.click()
    user.settle()
    clipboard = QGuiApplication.clipboard()
    assert clipboard.image().height() > clipboard.image().width() > 800
    assert b"Established life" in clipboard.mimeData().data("image/svg+xml").data()
    clipboard.clear()


def test_a_picture_too_large_for_the_clipboard_is_refused_without_being_made(user, monkeypatch):
    monkeypatch.setattr("radius2_qt.pictures.export.bitmap.render", None)
    user.load(GLIDER | GLIDER.moved(9000, 9000), field="infinite")
    user.choose("copy_picture")
    assert "too large for the clipboard" in user.notice


def test_a_cancelled_gif_leaves_the_old_file(user, tmp_path):
    (path := tmp_path / "old.gif").write_bytes(b"old")
    user.load(GLIDER)
    user.choose("export_gif")
    user.dialog().controls["last"].setText("1e9")
    user.paths.append(path)
    user.dialog().ok.click()
    user.until(user.window.status.cancel.isVisible)
    user.press("Ctrl+.")
    assert [(file.name, file.read_bytes()) for file in tmp_path.iterdir()] == [("old.gif", b"old")]


def test_pictures_are_made_one_at_a_time_and_can_be_cancelled_to_the_last(user, tmp_path):
    began, go = [], threading.Event()

    def make(_progress):
        began.append(go.is_set())
        go.wait()
        return b"picture"

    (tmp_path / "a").write_bytes(b"old")
    for name in "ab":
        user.session.exports.picture(tmp_path / name, make)
    user.until(lambda: began)
    next(job for job in user.session.jobs.running if job.title == "Exporting a").cancel()
    go.set()
    user.settle()
    assert began == [False, True]
    assert [(tmp_path / name).read_bytes() for name in "ab"] == [b"old", b"picture"]


@pytest.mark.parametrize(
    ("title", "stem"), [("gun.rle.gz", "gun"), ("Period 3.5 c/4 ship", "Period 3.5 c/4 ship")]
)
def test_files_are_named_after_the_title_less_its_extension(user, monkeypatch, title, stem):
    offered = []
    monkeypatch.setattr(
        dialogs, "file_to_save", lambda _parent, _settings, name, _kinds: offered.append(name)
    )
    user.workspace.open(State(BLOCK, LIFE, Field.parse("torus:9x9")), Source(title))
    for command in ("save_as", "export_csv", "export_png"):
        user.choose(command)
    user.accept()
    assert offered == [stem, f"{stem}-0", f"{stem}-0"]


def test_pictures_as_on_screen_are_coloured_by_age_if_the_screen_is(user, tmp_path):
    user.load(BLINKER.moved(1, 2), LIFE, "walled:6x5")
    user.window.appearance.set_switch("ages", True)
    user.press("S", "S", "S", "S", "Ctrl+E")
    choose(user, cell_size=1)
    ages = user.window.appearance.palette.ages
    still = np.asarray(Image.open(save(user, tmp_path / "a.png")))
    assert [tuple(pixel) for pixel in still[2, 1:4]] == [tuple(rgb(ages[index])) for index in (0, 2, 0)]
    user.choose("export_gif")
    choose(user, cell_size=1)
    with Image.open(save(user, tmp_path / "a.gif")) as animation:
        animation.seek(4)
        assert (np.asarray(animation.convert("RGB")) == still).all()


def test_a_snapshot_opens_in_the_window_as_it_looked_and_again_after_a_reset(user, tmp_path):
    user.press("S", "S", "Ctrl+E")
    area = user.state().field.rect
    shown = user.ask(lambda timeline: timeline.world.outcomes(area))
    user.open_file(save(user, tmp_path / "a.png"))
    for keys in ([], ["S", "Ctrl+R"]):
        user.press(*keys)
        assert user.document.title == "a.png"
        assert (user.ask(lambda timeline: timeline.world.outcomes(area)) == shown).all()
