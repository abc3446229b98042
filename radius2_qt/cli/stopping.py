"""Ctrl+C and the like, as a request to stop that long work can honour between two steps."""

import signal
import time
from collections.abc import Iterator
from contextlib import contextmanager

_SIGNALS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]
# `timeout`, some shells and a terminal that closes deliver one signal twice.
_ECHO_SECONDS = 1


class Stopped(Exception):
    """A signal has ended a command, which saved what it could. The message says how far it got."""

    def __init__(self, message: str, signal_number: int) -> None:
        super().__init__(message)
        self.status = 128 + signal_number


class StopRequest:
    def __init__(self, interrupts: bool) -> None:
        self._interrupts = interrupts
        self.signal_number: int | None = None
        self._received = 0.0

    @property
    def seconds_ago(self) -> float:
        """0 until there is a request."""
        return time.monotonic() - self._received if self.signal_number else 0

    def receive(self, signal_number: int, _frame: object) -> None:
        if self.signal_number is None:
            self.signal_number, self._received = signal_number, time.monotonic()
            if self._interrupts:
                raise KeyboardInterrupt
        elif self.seconds_ago > _ECHO_SECONDS:
            raise KeyboardInterrupt


@contextmanager
def stop_requests(*, interrupts: bool = False) -> Iterator[StopRequest]:
    """In this block a second signal raises `KeyboardInterrupt`. So does the first, if it `interrupts`."""
    request = StopRequest(interrupts)
    heeded = [number for number in _SIGNALS if signal.getsignal(number) != signal.SIG_IGN]  # as by `nohup`
    handlers = {number: signal.signal(number, request.receive) for number in heeded}
    try:
        yield request
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
