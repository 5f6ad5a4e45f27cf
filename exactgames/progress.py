"""Long computations report their progress here; the command line listens, and a library user pays nothing."""

from collections.abc import Callable, Iterable, Iterator
from contextvars import ContextVar
from typing import Any, TypeVar

T = TypeVar("T")

listener: ContextVar[Callable[[Iterable[Any], str, int | None], Iterable[Any]] | None] = ContextVar(
    "listener", default=None
)


def tracked(items: Iterable[T], label: str, total: int | None = None) -> Iterator[T]:
    """The items, counted by the listener if there is one."""
    watch = listener.get()
    return iter(items if watch is None else watch(items, label, total))
