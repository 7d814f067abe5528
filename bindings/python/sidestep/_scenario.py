"""Scenarios: built in code, or read from any file that Sidestep knows."""

from __future__ import annotations

import json
import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, TypeAlias, TypedDict

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._output import Kept, Viewable, counted, part, warn
from ._records import (
    Agent,
    Answer,
    Closest,
    Floor,
    Frame,
    Gate,
    Hazard,
    InputError,
    Item,
    Job,
    Lever,
    Link,
    Rules,
    Terrain,
)
from ._records.model import Cells
from ._records.options import LoadOptions, StrPath

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Parts(TypedDict, total=False):
    agents: Iterable[Agent]
    hazards: Iterable[Hazard]
    rules: Rules
    places: Mapping[str, Cells]
    frame: Frame | None
    terrain: Iterable[Terrain | NDArray[Any]] | NDArray[Any]
    links: Iterable[Link]
    gates: Iterable[Gate]
    floors: Iterable[Floor]
    items: Iterable[Item]
    levers: Iterable[Lever]
    since: int
    jobs: Iterable[Job]
    open_jobs: int | None
    repeat_jobs: bool
    park: Cells
    for_closest: bool
    for_travel: bool


Rows: TypeAlias = str | Sequence[str]


def _rows_as_json(text: Rows) -> str:
    rows = [row.strip() for row in text.strip().splitlines()] if isinstance(text, str) else list(text)
    if not all(isinstance(row, str) for row in rows):
        raise InputError("a map is a string or a list of strings; give an array as walls=")
    # One row a line, so that messages give the row's number as the line.
    return "[" + ",\n".join(json.dumps(row) for row in rows) + "]"


def _floor_as_json(name: str, floor: Rows | NDArray[np.bool_]) -> str:
    if isinstance(floor, np.ndarray):
        walls = _native.scenario_of_walls(floor).grid
        floor = [row.tobytes().decode() for row in np.where(walls, b"#", b".")]
    return f"{json.dumps(str(name))}: {_rows_as_json(floor)}"


def _read_map(map: Rows | Mapping[str, Rows | NDArray[np.bool_]]) -> _native.Scenario:
    if isinstance(map, Mapping):
        value = '{"floors": {' + ",\n".join(_floor_as_json(name, floor) for name, floor in map.items()) + "}}"
    else:
        value = _rows_as_json(map)
    return _native.scenario_of_map(f'{{"map": {value}}}'.encode())


def _changed(native: _native.Scenario, parts: Parts, *, is_new: bool = False) -> tuple[_native.Scenario, list[str]]:
    if unknown := parts.keys() - Parts.__annotations__.keys():
        raise TypeError(f"unexpected keyword argument {min(unknown)!r}")
    lasting = {key: tuple(value) if isinstance(value, Iterator) else value for key, value in parts.items()}
    return native.changed(lasting, is_new)


class Scenario(Viewable):
    """A map with its agents, hazards and rules. It never changes; `replace` makes another.

    The map is text, as in a scenario file; or `walls`, a boolean [y, x] array; or a dict of floors, each of either
    kind. The other keywords are `agents`, `hazards`, `terrain`, `links`, `gates`, `items`, `levers`, `rules`, `places`,
    `frame`, `since`, `jobs`, `open_jobs`, `repeat_jobs` and `park`. `terrain`, or any entry of it, may be a [y, x]
    array of costs. Bad input raises InputError; but with `for_closest=True` a goal may be a wall, and with
    `for_travel=True` an agent needs no start.

    >>> level = Scenario('''
    ...     S...G
    ...     .#F#.
    ... ''', agents=[Agent("S", "G")], hazards=[Spread("F", speed="1/3")])
    >>> level
    <Scenario 5 wide, 2 high: 1 agent, 1 hazard>
    >>> level.agents[0]
    Agent(start=(0, 0), goal=(4, 0), name='agent0')
    >>> Scenario(walls=np.eye(3, 4, dtype=bool)).width
    4
    """

    _files: tuple[Path, ...] = ()

    def __init__(
        self,
        map: Rows | Mapping[str, Rows | NDArray[np.bool_]] | None = None,
        *,
        walls: ArrayLike | None = None,
        **parts: Unpack[Parts],
    ) -> None:
        if (map is None) == (walls is None):
            raise TypeError("a scenario needs either a map or walls=")
        bare = _native.scenario_of_walls(np.asarray(walls)) if map is None else _read_map(map)
        self._native, warnings = _changed(bare, parts, is_new=True)
        warn(warnings)

    def replace(self, **parts: Unpack[Parts]) -> Scenario:
        """The same map with other parts, such as `agents` or `gates`, or with more `places`.

        >>> Scenario("S.G").replace(agents=[Agent("S", "G"), Agent("G", "S")])
        <Scenario 3 wide, 1 high: 2 agents, 0 hazards>
        """
        native, warnings = _changed(self._native, parts)
        warn(warnings)
        return wrap(native, self._files)

    width: Kept[int] = part("_native.width")
    height: Kept[int] = part("_native.height")
    agents: Kept[tuple[Agent, ...]] = part("_native.agents", "Each has a name, and its cells in numbers.")
    hazards: Kept[tuple[Hazard, ...]] = part("_native.hazards", "Each has a name, and its cells in numbers.")
    terrain: Kept[tuple[Terrain, ...]] = part("_native.terrain")
    links: Kept[tuple[Link, ...]] = part("_native.links")
    gates: Kept[tuple[Gate, ...]] = part("_native.gates")
    items: Kept[tuple[Item, ...]] = part("_native.items")
    levers: Kept[tuple[Lever, ...]] = part("_native.levers")
    floors: Kept[tuple[Floor, ...]] = part("_native.floors")
    rules: Kept[Rules] = part("_native.rules")
    frame: Kept[Frame | None] = part("_native.frame")
    since: Kept[int] = part("_native.since", "The tick of its last edit, before which no agent appears.")
    jobs: Kept[tuple[Job, ...]] = part("_native.jobs")
    open_jobs: Kept[int | None] = part("_native.open_jobs")
    repeat_jobs: Kept[bool] = part("_native.repeat_jobs")
    park: Kept[Cells] = part("_native.park")

    @Kept
    def walls(self) -> NDArray[np.bool_]:
        """A read-only boolean [y, x] array."""
        walls = self._native.grid
        walls.flags.writeable = False
        return walls

    @property
    def places(self) -> Mapping[str, Cells]:
        """The named cells, the map's letters among them."""
        return MappingProxyType(self._native.places)

    @property
    def robot_radius(self) -> float | None:
        """In cells. If it is not None, as on a ROS map, every agent is a robot, with this radius unless it has one."""
        return self._native.robot_radius

    def trajectory(self, plan: Answer | Closest | ArrayLike) -> NDArray[np.float64]:
        """Rows of x, y and strictly rising seconds, for a controller to interpolate. A wait is two rows on one spot.

        An answer's runs until its plan ends, which may be after its last step; bare steps end with the last,
        and are timed as those of the first agent that starts where they do.

        >>> Scenario("..", frame=Frame(cell_size=0.5, tick_seconds=2)).trajectory([(0, 0, 0), (1, 0, 5)]).tolist()
        [[0.25, 0.25, 0.0], [0.25, 0.25, 8.0], [0.75, 0.25, 10.0]]
        """
        if not isinstance(plan, Answer | Closest):
            return self._native.trajectory("", plan, 0)
        if plan.yaw is not None and plan.trajectory is not None:
            return plan.trajectory.copy()
        name = plan.name if isinstance(plan, Answer) else ""
        ends = (plan.through, plan.arrival, plan.tick) if isinstance(plan, Answer) else (plan.tick,)
        end = next((tick for tick in ends if tick is not None), None)
        return self._native.trajectory(name, plan.steps, 0 if end is None or end == math.inf else int(end))

    def to_yaml(self) -> str:
        """A scenario file with its map inline."""
        return self._native.to_yaml()

    def to_json(self) -> str:
        """A scenario file with its map inline."""
        return self._native.to_json()

    def _writers(self) -> dict[str, Callable[[], str | bytes]]:
        return {".yaml": self.to_yaml, ".yml": self.to_yaml, **super()._writers()}

    def _subject(self) -> tuple[_native.Scenario, None, None, bool]:
        return self._native, None, None, False

    def _input_files(self) -> tuple[Path, ...]:
        return self._files

    def __repr__(self) -> str:
        width, height, agents, hazards = self._native.counts()
        return f"<Scenario {width} wide, {height} high: {counted(agents, 'agent')}, {counted(hazards, 'hazard')}>"

    def __eq__(self, other: object) -> bool:
        return self._native.equals(other._native) if isinstance(other, Scenario) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._native.counts())

    def __sizeof__(self) -> int:
        return super().__sizeof__() + self._native.bytes_held()

    def __getstate__(self) -> dict[str, Any]:
        return {"packed": self._native.packed(), "files": self._files}

    def __setstate__(self, state: dict[str, Any]) -> None:
        if "packed" in state:
            self._native = _native.unpack_scenario(state["packed"])
        else:  # An earlier release's.
            walls = np.unpackbits(state["bits"], axis=1, count=state["width"]).view(bool)
            self._native = _native.scenario_of_walls(walls).changed(state["parts"], False)[0]
        self._files = state["files"]


def wrap(native: _native.Scenario, files: Iterable[Path]) -> Scenario:
    scenario = Scenario.__new__(Scenario)
    scenario._native = native
    scenario._files = tuple(files)
    return scenario


def unwrap(scenario: Scenario) -> _native.Scenario:
    if not isinstance(scenario, Scenario):
        raise TypeError(f"expected a Scenario, such as sidestep.load(path) gives, not {type(scenario).__name__}")
    return scenario._native


def load(path: StrPath, **options: Unpack[LoadOptions]) -> Scenario:
    """Reads a scenario file, or a MovingAI, libMultiRobotPlanning, ROS, Tiled or LDtk file, recognised by its content.

    The options are the command line's: `scen`, `agents`, `paths`, `walls`, `solid`, `level`, `roles` (a dict),
    `unknown`, `robot_radius`, `cell_size`, `resolution`, `keepout`, `speed_mask`, `accept` (a list), `options`,
    `guess`, `for_closest` and `for_travel`. Bad input raises InputError, and a file in doubt InDoubt. What cannot
    change a verdict gives an InputWarning.
    """
    native, warnings, files = _native.load(path, options)
    warn(warnings)
    return wrap(native, files)


def parse(content: str | bytes, name: StrPath = "<input>", **options: Unpack[LoadOptions]) -> Scenario:
    """`load` from memory. Messages call the content `name`, and the files that it names are sought beside that.

    >>> parse("{sidestep: 1, map: S.G, agents: [{start: S, goal: G}]}")
    <Scenario 3 wide, 1 high: 1 agent, 0 hazards>
    """
    native, warnings, files = _native.parse(content.encode() if isinstance(content, str) else content, name, options)
    warn(warnings)
    return wrap(native, files)
