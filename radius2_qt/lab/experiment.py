"""What a sweep, a census and a collision search have in common."""

from collections.abc import Callable, Iterator
from typing import Any, ClassVar, Literal, Protocol, Self, TypeVar

Json = dict[str, Any]
ExperimentKind = Literal["sweep", "census", "search"]
#: A picklable call whose result depends on its arguments alone, so that it can safely be done again.
Task = Callable[[], Any]


class Experiment(Protocol):
    """A plan of `total` numbered steps, with the findings of the first `done`. It never changes."""

    KIND: ClassVar[ExperimentKind]

    @property
    def options(self) -> Json:
        """The optional parameters, which `parameters` has only where they differ from their defaults."""

    @property
    def done(self) -> int: ...

    @property
    def total(self) -> int: ...

    def tasks(self) -> Iterator[Task]:
        """The steps that are left, in batches."""

    def including(self, batch: Any) -> Self:
        """With the result of the next task."""

    def parameters(self) -> Json:
        """The plan: everything that the findings depend on."""

    def findings(self) -> Json: ...

    @classmethod
    def from_json(cls, parameters: Json, findings: Json) -> Self: ...


E = TypeVar("E", bound=Experiment)


def batches(experiment: Experiment, size: int) -> Iterator[range]:
    """The steps that are left. Batches grow to `size`, so that progress shows at once."""
    start = experiment.done
    while start < experiment.total:
        stop = min(start + min(size, 1 + start // 4), experiment.total)
        yield range(start, stop)
        start = stop


def checked_count(value: object, below: int = 2**63) -> int:
    """Raises `ValueError` unless this value from a file is a whole number in range."""
    if type(value) is not int or not 0 <= value < below:
        raise ValueError(value)
    return value
