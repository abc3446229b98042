import pytest

from radius2_qt.folders import my_lessons_folder
from radius2_qt.library.lessons.reading import read_lesson
from radius2_qt.model.rule import RADIUS_TWO
from radius2_qt.views.learn.page_form import PageForm, Task
from tests.samples import GLIDER
from tests.views.clipping import clipped

pytestmark = pytest.mark.right_docks_closed


def open_form(user):
    user.choose("make_lesson_page")
    return user.dialog()


def write(user, title):
    form = open_form(user)
    form.lesson_title.setText("Year 9/b")
    form.title.setText(title)
    form.text.setPlainText("Five **cells**.")
    form.question.setText("Does it move?")
    for (_, text, _), words in zip(form.answers.rows, ("No", "Yes"), strict=False):
        text.setText(words)
    assert not form.ok.isEnabled() and "right answer" in form.note.text()
    form.answers.rows[1][0].click()
    return form


def press(user, button):
    button.click()
    user.settle()


def titles():
    (path,) = my_lessons_folder().iterdir()
    return [page.title for page in read_lesson(path).pages]


@pytest.fixture
def teacher(user):
    """With a lesson of two pages, on the second."""
    user.load(GLIDER)
    mine = user.document
    press(user, write(user, "One").ok)
    user.workspace.switch(mine)
    press(user, write(user, "Two").ok)
    return user


def test_a_field_becomes_a_page_that_is_there_at_the_next_start(user, launch):
    user.load(GLIDER)
    start = user.state()
    form = write(user, "One")
    form.steps.setValue(4)
    user.settle()
    assert form.preview.captions[1].text() == "Generation 4: 5 cells" and not clipped(form)
    press(user, form.ok)
    page = user.view.side.panel.page
    assert user.tabs[-1] == "Year 9/b" and user.state() == start == page.board and start.rule == RADIUS_TWO
    assert [(each.text, each.is_right) for each in page.choices] == [("No", False), ("Yes", True)]
    user.leave()
    assert launch().view.side.panel.page.table == page.table


def test_a_page_is_changed_and_takes_another_field(teacher):
    teacher.choose("new_tab")
    teacher.drag((3, 3), (5, 3))
    drawn = teacher.state()
    teacher.press("Ctrl+J")
    press(teacher, teacher.view.side.panel.editing[0])
    form = teacher.dialog()
    form.title.setText("A line")
    form.task.setCurrentText(Task.MARK)
    form.field.setCurrentIndex(form.field.count() - 1)
    teacher.settle()
    press(teacher, form.ok)
    assert titles() == ["One", "A line"] and teacher.state() == drawn
    assert teacher.document.tutor.attempt.marking
    teacher.until(lambda: teacher.canvas.camera.visible.width < 20)


def test_a_tab_that_closes_is_no_longer_offered_as_a_field(teacher):
    teacher.choose("new_tab")
    closed = teacher.document
    teacher.press("Ctrl+T", "Ctrl+J")
    press(teacher, teacher.view.side.panel.editing[0])
    field = teacher.dialog().field
    before = [field.itemText(index) for index in range(field.count())]
    teacher.workspace.close(closed)
    teacher.until(lambda: field.count() < len(before))
    before.remove("From the tab Untitled")
    assert [field.itemText(index) for index in range(field.count())] == before
    teacher.dialog().reject()


def test_a_removed_page_can_be_put_back(teacher):
    teacher.press("PgUp")
    teacher.answers.append("Remove")
    press(teacher, teacher.view.side.panel.editing[1])
    assert titles() == ["Two"]
    teacher.click_notice("Put it back")
    assert titles() == ["One", "Two"] and teacher.view.side.panel.page.title == "One"


def test_what_was_typed_outlasts_a_failure_and_a_slip_of_escape(teacher):
    teacher.choose("previous_tab")
    form = write(teacher, "Three")
    (path,) = my_lessons_folder().iterdir()
    path.write_text("title = ")
    press(teacher, form.ok)
    assert form.note.text() == "The page is not saved: the lesson's file has a mistake on line 1."
    assert path.read_text() == "title = "
    teacher.answers.append(None)
    teacher.press("Esc")
    form.lesson.setCurrentIndex(1)
    press(teacher, form.ok)
    assert read_lesson(path.with_stem("Year 9-b 2")).pages[0].title == "Three"


def test_a_cube_becomes_a_page_too_and_an_empty_field_says_why_not(user):
    user.choose("new_tab")
    user.choose("make_lesson_page")
    assert user.document.notices.notice.text == "Cannot make a lesson page: there are no live cells."
    assert not user.window.findChildren(PageForm)
    user.choose("cube")
    cube = user.state()
    press(user, write(user, "Three in a line").ok)
    assert user.tabs[-1] == "Year 9/b" and user.state() == cube
