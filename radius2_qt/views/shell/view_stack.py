"""Each open document's view, made when its tab is first shown, and the stacks that show the current one."""

from collections.abc import Callable

from PySide6.QtCore import Signal, Slot
from PySide6.QtWidgets import QSizePolicy, QStackedWidget, QWidget

from radius2_qt.controllers.document import Document
from radius2_qt.controllers.workspace import Workspace
from radius2_qt.views.commands.actions import Actions
from radius2_qt.views.document_view import DocumentView, RuleForm
from radius2_qt.views.widgets.reflow import ScrollingPanel


class ViewStack(QStackedWidget):
    #: The cell under the pointer, as text.
    pointed = Signal(object)
    measured = Signal(object, str)
    #: The current tab's view is about to be shown, and will claim its room.
    turning = Signal()

    def __init__(
        self, workspace: Workspace, make_view: Callable[[Document], DocumentView], actions: Actions
    ) -> None:
        super().__init__()
        self._workspace, self._make_view, self._actions = workspace, make_view, actions
        #: The contents of the rule dock and of the inspector dock.
        self.rule_panels, self.inspectors = QStackedWidget(), QStackedWidget()
        self._stacks = (self, self.rule_panels, self.inspectors)
        self._pages: dict[Document, tuple[DocumentView, QWidget, QWidget]] = {}
        workspace.switched.connect(self._show_current)
        workspace.closed.connect(self._remove)
        self._show_current()

    @property
    def current(self) -> DocumentView:
        return self._pages[self._workspace.current][0]

    @Slot()
    def _show_current(self) -> None:
        document = self._workspace.current
        if document not in self._pages:
            view = self._make_view(document)
            view.pointed.connect(self.pointed)
            view.measured.connect(self.measured)
            if isinstance(view.rule_panel, RuleForm):
                view.rule_panel.entered.connect(self._actions["focus_field"].trigger)
            self._pages[document] = view, ScrollingPanel(view.rule_panel), ScrollingPanel(view.inspector)
            for stack, page in zip(self._stacks, self._pages[document], strict=True):
                stack.addWidget(page)
        # Someone who is working in the tab bar, or in a dock that stays, keeps the keys.
        focus = self.window().focusWidget()
        had_focus = focus is None or any(stack.isAncestorOf(focus) for stack in self._stacks)
        self.turning.emit()
        for view, _, _ in self._pages.values():  # a stack would keep room for those that are out of sight
            policy = QSizePolicy.Policy.Preferred if view is self.current else QSizePolicy.Policy.Ignored
            view.setSizePolicy(policy, policy)
        for stack, page in zip(self._stacks, self._pages[document], strict=True):
            stack.setCurrentWidget(page)
        self._actions.use_tab(self.current.commands)
        if had_focus:
            self.current.setFocus()

    @Slot(object)
    def _remove(self, document: Document) -> None:
        # Deleting a page takes it out of its stack. After `removeWidget`, PySide can keep it for ever.
        for page in self._pages.pop(document, ()):
            page.deleteLater()
