"""Cells, agents and rules. Attributes are named as in scenario files."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import KW_ONLY, dataclass
from fractions import Fraction
from typing import Any, Literal, TypeAlias, cast

from numpy.typing import NDArray

from .base import LeftOutFlag, LeftOutNumber, LeftOutWord, Record


@dataclass(frozen=True, slots=True)
class Rect:
    """A rectangle of cells, by its top left cell and its size."""

    x: int
    y: int
    width: int
    height: int


@dataclass(frozen=True, slots=True)
class Metres:
    """The cell that holds a point of the scenario's frame. With one number, a distance."""

    x: float
    y: float | None = None


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class OnFloor(Record):
    """Cells in one floor's own coordinates and names."""

    floor: str
    at: Cells


#: (x, y), a name from the map or its places, a point in metres, or one of these on a floor.
Cell: TypeAlias = Sequence[int] | NDArray[Any] | str | Metres | OnFloor
#: A cell, "edge", a rectangle, a boolean [y, x] mask, or a list of these.
Cells: TypeAlias = Cell | Rect | Collection["Cells"]
#: Steps a tick: 2, 0.5, "2/3" or Fraction(2, 3). A float means the decimal that it prints as or, if that is too
#: fine, the nearest allowed fraction: 0.7 / 1.2 is 7/12.
Speed: TypeAlias = int | float | str | Fraction
#: Written like a speed.
Cost: TypeAlias = Speed
#: A number of cells or, in a scenario with a frame, Metres(0.3) or {"metres": 0.3}.
Distance: TypeAlias = float | Metres | dict[str, float]
AtGoal: TypeAlias = Literal["touch", "stay"]
Direction: TypeAlias = Literal["right", "down", "left", "up"]

_TOUCH = cast(AtGoal, LeftOutWord("touch"))
_ONE = LeftOutNumber(1)
_FALSE = cast(bool, LeftOutFlag(0))


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Stop(Record):
    """A stop of `via`, on which the agent rests for `dwell` further ticks."""

    at: Cells
    dwell: int = 0


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Agent(Record):
    """Someone to plan for.

    >>> Agent((0, 0), "edge", speed="1/2")
    Agent(start=(0, 0), goal='edge', speed='1/2')

    One with a `radius` above 0, or on a ROS map, is a robot. Unless they are given, a robot's `at_goal` is "stay",
    `parked` is True and `diagonal_cost` is 1.5. The scenario's `agents` show this.

    >>> Scenario("S.G", agents=[Agent("S", "G", radius=0.4)]).agents[0]
    Agent(start=(0, 0), goal=(2, 0), name='agent0', at_goal='stay', parked=True, radius=0.4)
    """

    start: Cell
    goal: Cells = ()
    _: KW_ONLY
    name: str = ""
    start_tick: int = 0
    via: Sequence[Cells | Stop] = ()
    at_goal: AtGoal = _TOUCH
    speed: Speed = 1
    wait: bool = True
    moves: Literal[4, 8] = 4
    corners: Literal["never", "one", "always"] = "never"
    collect: Sequence[Cells] = ()
    diagonal_cost: Cost = _ONE
    turn_cost: Cost = 0
    heading: Direction | Literal["any"] = "any"
    margin: int = 0
    clearance: Distance = 0
    parked: bool = _FALSE
    radius: Distance | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Rules:
    """Who moves first in a tick, and whether an agent may swap cells with a mover."""

    order: Literal["together", "hazards_first", "agents_first"] = "together"
    swaps: Literal["deadly", "allowed"] = "deadly"


@dataclass(frozen=True, slots=True, kw_only=True)
class Frame:
    """Ties the map to the world as ROS does. `origin` is the x, y and yaw of its bottom left corner."""

    origin: tuple[float, float, float] = (0.0, 0.0, 0.0)
    cell_size: float = 1.0
    tick_seconds: float = 1.0
