"""`map` on any executor, in order and in constant memory.

`Executor.map` reads all its input before it yields anything. Here only a window of chunks is in flight. Items may cost
microseconds or minutes, so a chunk is sized by the time that the last one took, and a worker that overruns hands back
the rest of its chunk to be shared out again.
"""

import os
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Executor, Future
from contextlib import suppress
from functools import partial
from typing import Any, Generic, TypeVar

from exactgames.errors import OutsideError

T = TypeVar("T")
R = TypeVar("R")

LULL: Any = object()  # among the items, it says that the next one is not at hand yet
_CHUNK_SECONDS = 0.05  # long beside the cost of sending a chunk, short beside a user's patience
_OVERRUN_SECONDS = 0.5
_CHUNK_ITEMS = 256
_CHUNK_WEIGHT = 1_000_000
_CHUNKS_PER_WORKER = 4


def _work_through(function: Callable[[T], R], chunk: list[T]) -> tuple[list[R], float]:
    """The results for as much of the chunk as there was time for, and the seconds that they took."""
    begun, results = time.perf_counter(), []
    for item in chunk:
        results.append(function(item))
        if time.perf_counter() - begun > _OVERRUN_SECONDS:
            break
    return results, time.perf_counter() - begun


class _Window(Generic[T, R]):
    """The chunks in flight, oldest first."""

    def __init__(self, function: Callable[[T], R], executor: Executor, most: int) -> None:
        self.function, self.executor, self.most = function, executor, most
        self.flying: deque[tuple[list[T], Future[tuple[list[R], float]]]] = deque()
        self.size = 1
        self.given = 0

    def _failure(self, error: Exception) -> OutsideError:
        cause = " ".join(f"{type(error).__name__}: {error}".split()).strip(": ")
        return OutsideError(
            f"a worker died or was lost after {self.given:,} results; run the rest again, with fewer jobs if memory "
            f"ran out ({cause})"
        )

    def _sent(self, chunk: list[T]) -> tuple[list[T], Future[tuple[list[R], float]]]:
        try:  # as one callable, or Dask would search the items for tasks
            return chunk, self.executor.submit(partial(_work_through, self.function, chunk))
        except Exception as error:  # raised in its turn, after the results that are safe
            failed: Future[tuple[list[R], float]] = Future()
            failed.set_exception(error)
            return chunk, failed

    def add(self, chunk: list[T]) -> None:
        if chunk:
            self.flying.append(self._sent(chunk))

    def results(self, keep: int) -> Iterator[R]:
        """Those that are ready, and as many more as leave `keep` chunks in flight."""
        while self.flying and (len(self.flying) > keep or self.flying[0][1].done()):
            try:
                results, seconds = self.flying[0][1].result()
            except Exception as error:
                raise self._failure(error) from error
            rest = self.flying.popleft()[0][len(results) :]
            fitting = int(_CHUNK_SECONDS * len(results) / max(seconds, 1e-6))
            self.size = max(1, min(fitting, 4 * len(results), _CHUNK_ITEMS))
            parts = [self._sent(rest[i : i + self.size]) for i in range(0, len(rest), self.size)]
            self.flying.extendleft(reversed(parts))
            self.given += len(results)
            yield from results


def in_order(
    function: Callable[[T], R],
    items: Iterable[T],
    executor: Executor | None = None,
    workers: int | None = None,
    weight: Callable[[T], int] = lambda _: 0,
) -> Generator[R, None, None]:
    """The function's value for each item. `workers` is how many to keep busy; `weight` is an item's size in bytes."""
    if executor is None:
        yield from (function(item) for item in items if item is not LULL)
        return
    workers = workers or getattr(executor, "_max_workers", None) or os.cpu_count() or 1
    window = _Window(function, executor, _CHUNKS_PER_WORKER * workers)
    source, load, begun = iter(items), 0, time.perf_counter()
    chunk: list[Any] = []
    try:
        while True:
            try:
                item = next(source)
            except Exception as end:  # input that breaks off still gets the results up to there
                window.add(chunk)
                yield from window.results(keep=0)
                if isinstance(end, StopIteration):
                    return
                raise
            if item is not LULL:
                chunk.append(item)
                load += weight(item)
            slow = item is LULL or time.perf_counter() - begun > _CHUNK_SECONDS
            if slow or len(chunk) >= window.size or load > _CHUNK_WEIGHT:
                window.add(chunk)
                yield from window.results(keep=window.most - 1)
                chunk, load, begun = [], 0, time.perf_counter()
    finally:
        for _, future in window.flying:
            with suppress(Exception):  # a cluster that is lost cannot be told
                future.cancel()
