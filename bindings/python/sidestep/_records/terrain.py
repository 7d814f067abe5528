"""What a map has besides walls. Attributes are named as in scenario files."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import KW_ONLY, dataclass

from .base import Record
from .hazards import Intervals
from .model import Cell, Cells, Cost, Direction, Rect


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Terrain(Record):
    """Slow or one-way ground. Where entries overlap, the later one wins in each setting that is not None.

    >>> solve(Scenario("SmmG", terrain=[Terrain("m", cost=2.5)], agents=[Agent("S", "G")])).tick
    6
    """

    cells: Cells
    _: KW_ONLY
    cost: Cost | None = None
    enter: Direction | Collection[Direction] | None = None
    leave: Direction | Collection[Direction] | None = None


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Link(Record):
    """Stairs, a lift or a portal: one more step, between floor cells that do not touch."""

    from_: Cell
    to: Cell
    _: KW_ONLY
    cost: Cost | None = None
    both_ways: bool = True
    sealed: bool = False


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Gate(Record):
    """A door. While it is `shut` it is deadly, except to an agent that has rested on a cell of its `key`.

    >>> solve(Scenario("kS.DG", gates=[Gate("D", key="k")], agents=[Agent("S", "G")])).tick
    5
    """

    cells: Cells
    _: KW_ONLY
    name: str = ""
    key: Cells = ()
    shut: Intervals = ((0, None),)
    every: int | None = None
    opaque: bool = True


@dataclass(frozen=True, slots=True)
class Floor:
    """The part of a joined map that is one storey."""

    name: str
    area: Rect
