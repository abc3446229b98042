"""One process of the endurance run: the window, the monkey and the checks."""

import faulthandler
import logging
import os
import random
import sys
import time
import traceback
from math import inf
from statistics import median

import psutil
from PySide6.QtCore import QTimer, QtMsgType, qInstallMessageHandler
from PySide6.QtWidgets import QApplication

from radius2_qt.controllers.runtime.garbage_collector import GarbageCollector
from radius2_qt.views.shell.window import MainWindow
from radius2_qt.views.widgets import dialogs
from tests.benchmarks.endurance.checks import Checks
from tests.benchmarks.endurance.mishaps import SAFE_AFTER, Killer, SmallDisk
from tests.benchmarks.endurance.monkey import Monkey
from tests.benchmarks.endurance.results import Results

HISTORY_MIB = 32
HASHLIFE_MIB = 64
_HANG_SECONDS = 120
_RUNAWAY_MIB = 3000
_ACTIONS_PER_REPLAY, _ACTIONS_PER_ORACLE = 20, 5


def watch_for_faults():
    """A list that fills with what went wrong."""
    faults = []

    class Unexpected(logging.Handler):
        def emit(self, record):
            faults.append(self.format(record))

    def qt_message(kind, _context, text):
        # The offscreen platform has no window manager, and says so.
        if (
            kind not in (QtMsgType.QtDebugMsg, QtMsgType.QtInfoMsg)
            and "This plugin does not support" not in text
        ):
            faults.append(f"Qt: {text}\n{''.join(traceback.format_stack(limit=5))}")

    logging.getLogger("radius2").addHandler(Unexpected())
    logging.getLogger("py.warnings").addHandler(Unexpected())
    logging.captureWarnings(True)
    faulthandler.enable()
    sys.excepthook = lambda *error: faults.append("".join(traceback.format_exception(*error)))
    qInstallMessageHandler(qt_message)
    return faults


def endure(request, folder, ledger, seed, kill_after=None):
    """Gives the faults, unless it is killed after so many seconds. `ledger` carries them over a kill."""
    os.environ["RADIUS2_HOME"] = str(folder)
    application, faults = QApplication([]), watch_for_faults()
    GarbageCollector(application)
    window = MainWindow()
    window.show()
    window.session.recovery.restore()
    while window.session.jobs.running:
        application.processEvents()
    window.session.kernel.prepare()
    window.session.workspace.memory.set_mebibytes(HISTORY_MIB)
    window.session.workspace.algorithms.set("auto", HASHLIFE_MIB)
    workspace, chance = window.session.workspace, random.Random(seed)
    checks = Checks(workspace, faults)
    results, killer = Results(faults, checks.made, chance), Killer(ledger, workspace, faults, checks.made)
    killer.check_restored()
    disk = request.disk and SmallDisk(folder, window.session, faults, checks.made, chance)
    monkey, memory = Monkey(window, folder, seed, results.check_script), []
    began = answered = time.monotonic()
    # Half the kills come in the thick of things, when few edits are old enough to be owed. Before the others,
    # every tab is edited and then left so.
    calm_from = began + kill_after if kill_after and chance.random() < 0.5 else inf
    if calm_from < inf:
        QTimer.singleShot(round(1000 * kill_after), monkey.edit_every_tab)
        kill_after += SAFE_AFTER + 3

    def note_answer(_):
        nonlocal answered
        answered = time.monotonic()

    def tick():
        faulthandler.dump_traceback_later(_HANG_SECONDS, exit=True)
        now = time.monotonic()
        if now - answered > _HANG_SECONDS:
            faults.append("the worker stopped sending frames")
        if kill_after:
            killer.watch(can_store=not (disk and disk.is_full))
            if now - began > kill_after:
                killer.kill()
        elif len(faults) >= 10 or (
            now - began > 60 * request.minutes if request.minutes else monkey.done.total() >= request.actions
        ):
            application.exit()
            return
        memory.append(psutil.Process().memory_info().rss / 2**20)
        if memory[-1] > _RUNAWAY_MIB:
            faulthandler.dump_traceback()
            jobs = [job.title for job in window.session.jobs.running]
            faults.append(
                f"memory ran away, to {[round(mib) for mib in memory[-200::10]]} MiB, during {jobs}"
            )
            application.exit()
            return
        timer.start(monkey.chance.choice([0, 0, 5, 20, 50, 200]))
        results.check_outcome(workspace.current)
        monkey.act(keeps_edits=now > calm_from)
        checks.look_for_lost_edits(monkey.consents)
        if monkey.done.total() % _ACTIONS_PER_REPLAY == 0:
            checks.replay(chance.choice(workspace.documents))
        if monkey.done.total() % _ACTIONS_PER_ORACLE == 0:
            results.check_step(chance.choice(workspace.documents))
        if disk:
            disk.empty() if now > calm_from else disk.tick()

    workspace.sampled.connect(note_answer)
    timer = QTimer(window, singleShot=True)
    timer.timeout.connect(tick)
    timer.start()
    application.exec()
    if disk:
        disk.empty()
    checks.look_for_leaked_tabs()

    def give_up(_parent, question, *answers):
        if "cannot be stored" in question:
            faults.append(question)
        return answers[-1]

    dialogs.ask = give_up
    while any(job.must_finish for job in window.session.jobs.running):
        application.processEvents()
    if not window.close():
        faults.append("the window would not close")

    quarters = [memory[len(memory) * q // 4 : len(memory) * (q + 1) // 4] for q in range(4)]
    medians = [round(median(quarter)) for quarter in quarters]
    print(f"{monkey.done.total()} actions: {dict(monkey.done)}")
    print(f"checks: {dict(checks.made)}")
    print(f"memory by quarter: {medians} MiB, peak {max(memory):.0f}")
    # The medians include freed memory, which goes back to the system only twice a minute.
    print(f"least memory by quarter: {[round(min(quarter)) for quarter in quarters]} MiB")
    if request.minutes >= 10 and medians[3] > 1.15 * max(medians[1:3]):
        faults.append("memory kept rising")
    return faults
