import pytest
from PIL import Image
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QDockWidget, QLabel

from radius2_qt.controllers.learn import lessons
from radius2_qt.library.lessons.reading import TEMPLATE, bundled_lessons
from radius2_qt.model.cells.cells import Cells
from radius2_qt.model.state import State
from tests.views.clipping import clipped, lay_out

LESSONS = bundled_lessons()
#: Lesson 1's last board, one generation on.
NEXT = [(0, -2), (-1, -1), (1, -1), (-1, 0), (0, 1)]


@pytest.fixture
def student(user, monkeypatch):
    monkeypatch.setattr(lessons, "speed_for", lambda _: None)
    user.press("Ctrl+J")
    return user


def turn_to(user, lesson, page):
    user.document.tutor.turn_to((LESSONS[lesson - 1], page - 1))
    user.settle()
    return user.view.side.panel


def answer(user):
    panel = user.view.side.panel
    if panel.choices:
        user.click(next(each for each in panel.choices if each.choice.is_right))
    else:
        for square in user.document.tutor.attempt.marking.answer:
            user.drag(square)
    user.click(panel.check)
    user.until(lambda: user.frame.generation == panel.page.steps and not user.frame.playing)
    user.settle()


def open_docks(user):
    return {dock.objectName() for dock in user.window.findChildren(QDockWidget) if dock.isVisible()}


def progress(user):
    return [card.progress.text() for card in user.view.side.panel.cards]


def test_every_page_loads_its_board_and_plays_it_once_answered(student):
    student.press("Return")
    for page in (page for lesson in LESSONS for page in lesson.pages):
        panel = student.view.side.panel
        assert panel.page is page and student.state() == page.board and not panel.feedback.isVisible()
        answer(student)
        assert panel.feedback.is_right and panel.next.hasFocus()
        if isinstance(page.board, State):
            student.until(lambda: student.canvas.camera.visible.covers(student.state().live.bounds))
        student.press("Return")
    assert progress(student) == ["✓ Done"] * 9 and student.tabs == ["Lessons"]


def test_a_wrong_choice_gets_a_hint_and_another_try_and_not_the_answer(student):
    panel = turn_to(student, 3, 2)
    student.press("Return")
    assert not panel.feedback.isVisible()
    student.press("Down", "Down", "Down", "Return")
    assert (
        "How many neighbours has each end?" in panel.feedback.text()
        and "blinker" not in panel.feedback.text()
    )
    assert "Gen. 1" not in panel.figures[0].accessibleName() and student.frame.run.end == 0
    assert [choice.isEnabled() for choice in panel.choices] == [True, True, False]
    student.press("Down", "Down", "Return")
    assert panel.feedback.is_right and "Gen. 1, 3 alive" in panel.figures[0].accessibleName()


def test_a_guess_is_never_wrong(student):
    panel = turn_to(student, 4, 5)
    student.press("Down", "Return")
    student.until(lambda: student.frame.generation == 10)
    assert panel.feedback.is_right and "Now watch" in panel.feedback.text()
    assert [choice.mark.text() for choice in panel.choices] == ["Your guess", "✓", ""]
    assert student.document.tutor.course.ticks(LESSONS[3])[4]


def test_a_clicker_turns_the_pages_and_shows_a_class_each_answer_first(student):
    tutor = student.document.tutor
    student.press("PgDown", "PgDown")
    assert tutor.place == (LESSONS[0], 1)
    turn_to(student, 8, 4)
    student.press("F11", "PgDown")
    student.until(lambda: student.frame.generation == 12)
    assert tutor.place == (LESSONS[7], 3) and not tutor.course.has_progress()
    student.press("PgDown")
    assert student.tabs == ["Lesson 9"] and student.state().population == 27
    student.press("PgUp")
    assert student.tabs == ["Lesson 8"] and student.state() == LESSONS[7].pages[3].board


def test_the_cube_of_a_lesson_steps_but_cannot_be_drawn_on_and_comes_back(student, launch):
    panel = turn_to(student, 9, 3)
    student.window.docks.reveal("inspector")
    assert not student.view.inspector.isVisible() and not student.window.commands["step"].isEnabled()
    answer(student)
    student.document.editor.toggle()
    student.choose("step")
    assert (student.frame.generation, student.state().population) == (7, 7)
    student.click(panel.experiment)
    student.document.editor.toggle()
    student.settle()
    assert student.tabs == ["Lesson 9", "A beating heart *"]
    student.choose("previous_tab")
    student.leave()
    assert launch().state() == panel.page.board


def test_every_dock_has_its_size_again_after_a_lesson(user):
    def places():
        lay_out()
        return {name: user.window.docks[name].geometry().getRect() for name in open_docks(user)}

    user.drag((3, 3))
    before = places()
    user.press("Ctrl+J")
    turn_to(user, 8, 1)
    answer(user)
    lay_out()
    user.choose("previous_tab")
    assert places() == {name: pytest.approx(place, abs=2) for name, place in before.items()}


def test_marking_the_big_board_by_mouse(student):
    panel = turn_to(student, 1, 4)
    for square in [*NEXT, (1, 1), (3, 3)]:
        student.drag(square)
    assert not panel.give_up.isVisible()
    student.click(panel.check)
    assert "One square needs" in panel.feedback.text()
    assert "D4 is alive and has 1 live neighbour" in panel.feedback.text()
    assert student.state() == panel.page.board and panel.give_up.isVisible()
    turn_to(student, 1, 3)
    panel = turn_to(student, 1, 4)
    student.drag((1, 1))
    student.click(panel.check)
    student.until(lambda: student.frame.generation == 1)
    assert panel.feedback.is_right and student.state().live == Cells.from_points(*zip(*NEXT, strict=True))


def test_marking_by_keyboard_does_not_step_the_board(student):
    panel = turn_to(student, 1, 4)
    student.press("Up", "Right", "Right", "Space", "Down", "Left", "Space", "Right", "Right", "Space")
    student.press("Down", "Left", "Left", "Space", "Down", "Right", "Space")
    assert student.canvas.accessibleName() == "Next generation: C4, empty now, marked"
    assert student.frame.generation == 0
    student.press("Return")
    assert panel.feedback.is_right and panel.next.hasFocus()


def test_show_me_marks_the_answer(student):
    panel = turn_to(student, 1, 4)
    student.click(panel.check)
    assert len(student.document.tutor.attempt.flagged) == 2
    assert "5 squares need another look. Begin with the two" in panel.feedback.accessibleName()
    student.click(panel.give_up)
    assert student.document.tutor.attempt.marks == set(NEXT)


def test_no_click_key_or_command_spoils_a_question(student):
    board = turn_to(student, 5, 2).page.board
    student.drag((0, 0), (3, 2))
    student.drag((2, 2), button=Qt.MouseButton.RightButton)
    student.press(
        "Left", "Return", "Space", "P", "S", "T", "Ctrl+A", "Del", "Ctrl+Z", "Ctrl+K", "Ctrl+I", "F2"
    )
    student.drag((1, 1))
    for menu in ("Edit", "Run"):
        for action in student.window.commands.menus[menu].actions():
            if action.isEnabled() and not action.text().endswith("…"):
                action.trigger()
                student.settle()
    assert student.state() == board and student.frame.awaits_prediction
    assert student.tabs == ["Lesson 5"] and not open_docks(student)
    assert not student.view.rule_panel.isEnabled()
    student.window.exporter.settings.set("export/format", "gif")
    student.press("Ctrl+E")
    assert student.dialog().controls["format"].currentText() == "PNG picture"


def test_the_transport_says_that_a_lesson_is_playing(user):
    user.press("Ctrl+J")
    user.playback.set_step_size(50)
    panel = turn_to(user, 5, 3)
    panel.choices[1].click()
    panel.check.click()
    user.until(lambda: user.frame.playing)
    assert user.window.status.state.text() == "Running" and user.window.commands["play"].text() == "&Pause"
    assert (user.playback.speed, user.playback.step_size) == (5, 1)
    user.choose("new_tab")
    assert user.playback.speed == 20


def test_the_glider_walks_on_and_stays_in_view(student):
    board = turn_to(student, 5, 3).page.board
    answer(student)
    student.playback.seek(400)
    student.until(lambda: student.canvas.camera.visible.holds(-100, -100))
    assert student.state().live == board.live.moved(-100, -100)


def test_the_inspector_keeps_the_answer_and_then_agrees_with_lesson_8(student):
    turn_to(student, 8, 1)
    assert not open_docks(student) and student.frame.awaits_prediction
    answer(student)
    assert open_docks(student) == {"inspector"}
    words = " ".join(
        label.text() for label in student.view.inspector.findChildren(QLabel) if label.isVisible()
    )
    assert "Protected." in words and "from 10 to 4" in words and "Active · loss 6 exceeds 5" in words


def test_the_docks_stand_aside_and_come_back_even_after_a_restart(launch):
    user = launch()
    user.drag((3, 3))
    usual, width = open_docks(user), user.view.width()
    user.press("Ctrl+J")
    user.until(lambda: user.view.width() == user.window.width())
    user.choose("previous_tab")
    user.until(lambda: user.view.width() == width)
    assert open_docks(user) == usual
    user.press("Ctrl+J")
    user.leave()
    user = launch()
    assert user.tabs == ["Lessons"] and not open_docks(user)
    user.choose("new_tab")
    assert open_docks(user) == usual


def test_a_layout_from_when_the_lessons_were_a_dock_still_opens(launch):
    user = launch()
    usual, dock = open_docks(user), QDockWidget(user.window)
    dock.setObjectName("lessons")
    user.window.tabifyDockWidget(user.window.docks["rule"], dock)
    dock.show()
    dock.raise_()
    user.leave()
    user = launch()
    assert open_docks(user) == usual and not user.window.docks["rule"].visibleRegion().isEmpty()
    user.press("Ctrl+J")
    assert user.tabs == ["Lessons"]


def test_leaving_the_lessons_while_presenting_loses_no_dock(user):
    user.drag((3, 3))
    usual = open_docks(user)
    user.press("Ctrl+J")
    turn_to(user, 8, 1)
    answer(user)
    user.choose("present")
    assert open_docks(user) == {"inspector"} and user.view.side.panel.isVisible()
    user.choose("previous_tab")
    assert not open_docks(user)
    user.choose("present")
    assert open_docks(user) == usual


def test_a_lesson_leaves_the_users_work_alone_and_makes_none(user):
    user.drag((3, 3), (9, 3))
    mine = user.state()
    user.press("Ctrl+J")
    turn_to(user, 1, 4)
    user.drag((0, 0))
    turn_to(user, 4, 2)
    assert len(user.tabs) == 2 and user.workspace.last_field() is not user.document
    user.choose("close_tab")
    assert user.state() == mine and user.document.is_unsaved and not user.questions


def test_compare_shows_the_t_under_both_rules_and_ends_with_the_page(student):
    panel = turn_to(student, 8, 4)
    answer(student)
    student.press("Ctrl+K")
    student.click(panel.again)
    student.until(lambda: student.frame.generation == 12 and student.frame.scene.twin)
    assert student.frame.scene.twin.population == 12 != student.frame.counts.population
    turn_to(student, 8, 3)
    assert student.document.compare.comparison is None


def test_experiment_opens_the_board_in_an_ordinary_tab(student):
    panel = turn_to(student, 2, 3)
    answer(student)
    student.click(panel.experiment)
    student.drag((0, 3))
    assert student.tabs == ["Lesson 2", "Any pair at all *"] and student.state().population == 5


@pytest.mark.parametrize("ending", ["leave", "crash"])
def test_progress_resumes_at_the_next_start_until_it_is_cleared(student, launch, ending):
    turn_to(student, 3, 1)
    answer(student)
    turn_to(student, 3, 3)
    student.session.save_now()
    getattr(student, ending)()
    user = launch()
    panel = user.view.side.panel
    assert (
        user.tabs == ["Lesson 3"] and panel.page is LESSONS[2].pages[2] and user.state() == panel.page.board
    )
    assert ["✓" in button.text() for button in panel.page_buttons] == [True, False, False]
    user.click(panel.contents)
    assert progress(user)[:3] == ["", "", "1 of 3"]
    user.click(user.view.side.panel.cards[2])
    assert user.view.side.panel.page is LESSONS[2].pages[1]
    user.click(user.view.side.panel.contents)
    user.answers.append("Clear")
    user.click(user.view.side.panel.clear)
    assert progress(user) == [""] * 9


def test_it_resumes_on_a_page_to_mark_with_the_whole_board_drawn(student, launch):
    stage = turn_to(student, 5, 1).page.stage
    student.leave()
    user = launch()
    user.until(lambda: user.canvas.picture.rect.covers(stage))
    user.press("Down", "Space", "Tab")
    assert user.document.tutor.attempt.marks == {(-2, -2)} and user.view.side.panel.check.hasFocus()


def test_no_page_is_clipped_with_the_largest_text(student):
    student.press(*["Ctrl+="] * 3)
    try:
        assert not clipped(student.view)
        for lesson, page in ((1, 2), (5, 1), (6, 1), (7, 4), (8, 1), (9, 3)):
            turn_to(student, lesson, page)
            answer(student)
            student.until(lambda: not clipped(student.view))
        assert student.window.width() == 1366
    finally:
        student.choose("usual_text")


def test_a_teacher_makes_a_lesson_from_the_template(student, launch, tmp_path):
    student.paths.append(path := tmp_path / "mine.toml")
    student.click(student.view.side.panel.template)
    good = path.read_text()
    path.write_text(good.replace("steps = 2", "stesp = 2"))
    student.paths.append(path)
    student.click(student.view.side.panel.open)
    assert "Cannot open mine.toml: line " in student.notice and "(page 1, stesp)" in student.notice
    path.write_text(good)
    student.click_notice("Try again")
    assert student.tabs == ["My own lesson"] and not student.notice
    answer(student)
    student.press("Return")
    student.leave()

    user = launch()
    assert user.view.side.panel.page.title == "Your turn" and user.view.side.panel.next.text() == "Finish"
    user.leave()
    path.unlink()
    user = launch()
    assert "Cannot open mine.toml" in user.notice and len(user.view.side.panel.cards) == 9


def test_a_lessons_text_loads_nothing_and_cannot_widen_the_window(student, tmp_path):
    Image.new("RGB", (40, 40), "#ff00ff").save(picture := tmp_path / "picture.png")
    tags = f"<img src='{picture.as_posix()}'> ![a]({picture.as_posix()})"
    text = TEMPLATE.read_text()
    for words in ("Here are two", "What is there", "A block", "Look for empty"):
        text = text.replace(words, tags)
    (path := tmp_path / "mine.toml").write_text(text.replace("two steps?", "W" * 150))
    student.choose("new_tab")
    student.open_file(path)
    student.press("Down", "Return")
    assert "<img src=" in student.view.side.panel.feedback.accessibleName()
    image = student.view.side.panel.grab().toImage()
    dots = (image.pixelColor(x, y) for x in range(0, image.width(), 9) for y in range(0, image.height(), 9))
    assert QColor("#ff00ff") not in dots and student.window.width() == 1366
