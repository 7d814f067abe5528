"""The four kinds of hazard. Attributes are named as in scenario files.

Each is gone for an agent that has rested on a cell of its `until`.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .base import Record
from .errors import InputError
from .model import Cell, Cells, Distance, OnFloor, Speed

Ending: TypeAlias = Literal["stay", "vanish", "bounce", "loop"]
#: Pairs (first, last), both included.
Intervals: TypeAlias = Sequence[Sequence[float | None]] | NDArray[Any]


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Spread(Record):
    """Fire, water or ghosts: a cell is deadly for ever once it has arrived."""

    sources: Cells
    _: KW_ONLY
    name: str = ""
    start: int = 0
    speed: Speed = 1
    moves: Literal[4, 8] = 4
    through_walls: bool = False
    blocked_by: Cells = ()
    until: Cells = ()


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Waypoint(Record):
    """A cell of a route, on which the mover spends `pause` further steps."""

    at: Cell
    pause: int = 0


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Sight(Record):
    """What a mover sees. Directions are in degrees: 0 is +x and 90 is +y."""

    range: float
    angle: float = 360
    facing: Sequence[float] = ()


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Mover(Record):
    """A guard or robot on a known route. The way between waypoints is filled in.

    >>> Mover([(0, 0), Waypoint((5, 0), pause=3)], ending="bounce")
    Mover(route=[(0, 0), Waypoint(at=(5, 0), pause=3)], ending='bounce')

    In a scenario with a frame, `track` may stand for `route`, `speed` and `start`: rows of x and y in metres and a time
    in seconds. The mover is then deadly wherever the track is less than a tick away. The scenario keeps the track
    as `path`, in cells and ticks, and robots keep their distance from that. A `path` alone will do too.
    """

    route: Sequence[Cell | Waypoint] | NDArray[Any] = ()
    _: KW_ONLY
    name: str = ""
    ending: Ending = "stay"
    speed: Speed = 1
    start: int = 0
    phase: int = 0
    jumps: bool = False
    moves: Literal[4, 8] = 8
    radius: Distance = 0
    sight: Sight | None = None
    until: Cells = ()
    track: Sequence[Sequence[float]] | NDArray[Any] | OnFloor | None = None
    path: Sequence[Sequence[float]] | NDArray[Any] = ()


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Timed(Record):
    """A trap or door: deadly `during` each (first, last), both included, and again `every` so many ticks.

    A `last` of None is for ever.
    """

    cells: Cells
    during: Intervals
    _: KW_ONLY
    name: str = ""
    every: int | None = None
    until: Cells = ()


Table: TypeAlias = ArrayLike | Sequence[Sequence[float | None]]


def _read_only_table(times: Table, unit: str) -> NDArray[np.float64]:
    try:
        table = np.asarray(times)
        if isinstance(times, np.ma.MaskedArray):
            table = np.where(times.mask, np.inf, table)
        if table.dtype == object:
            table = np.where(np.equal(table, None), np.inf, table)  # type: ignore[call-overload]
        if table.ndim != 2 or table.dtype.kind not in "iufO":
            raise ValueError(f"it has {table.ndim} dimensions of {table.dtype}")
        if table.dtype in (np.float16, np.float32):
            # They mean the decimals that they print as: widened, 0.7 would fall short of its tick.
            distinct, positions = np.unique(table, return_inverse=True)
            table = distinct.astype(str).astype(np.float64)[positions].reshape(table.shape)
        floats = np.array(table, dtype=np.float64, order="C")
    except (TypeError, ValueError, OverflowError) as error:
        raise InputError(f"an onset's {unit} must be a table of numbers, one for each cell: {error}") from None
    floats[np.isnan(floats)] = np.inf
    floats.flags.writeable = False
    return floats


@dataclass(frozen=True, slots=True, eq=False, repr=False, init=False)
class Onset(Record):
    """A simulation's output: for each cell, as [y, x], the tick from which it is deadly; inf, nan or None for never.

    The masked entries of a masked array are never, too. In a scenario with a frame, `seconds` may stand for `ticks`,
    which is then empty; they are rounded down to ticks. `first_row="bottom"` is for a table whose first row is the
    map's last, and `cell_size` for one whose entries have a side of their own, in metres.

    >>> Onset([[None, 7], [np.inf, 3]]).ticks.tolist()
    [[inf, 7.0], [inf, 3.0]]
    """

    ticks: NDArray[np.float64]
    name: str = ""
    until: Cells = ()
    seconds: NDArray[np.float64] | None = None
    first_row: Literal["top", "bottom"] = "top"
    cell_size: float | None = None

    def __init__(
        self,
        ticks: Table | None = None,
        *,
        name: str = "",
        until: Cells = (),
        seconds: Table | None = None,
        first_row: Literal["top", "bottom"] = "top",
        cell_size: float | None = None,
    ) -> None:
        table = np.empty((0, 0)) if ticks is None else _read_only_table(ticks, "ticks")
        if (ticks is None and seconds is None) or (table.size > 0 and seconds is not None):
            raise InputError("an onset needs a table of either ticks or seconds")
        object.__setattr__(self, "ticks", table)
        object.__setattr__(self, "name", name)
        object.__setattr__(self, "until", until)
        object.__setattr__(self, "seconds", None if seconds is None else _read_only_table(seconds, "seconds"))
        object.__setattr__(self, "first_row", first_row)
        object.__setattr__(self, "cell_size", cell_size)


Hazard: TypeAlias = Spread | Mover | Timed | Onset
