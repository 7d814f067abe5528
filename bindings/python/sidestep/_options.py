"""The keyword arguments that calls share, for type checkers."""

from collections.abc import Callable, Mapping, Sequence
from os import PathLike
from typing import Literal, TypeAlias, TypedDict

from ._records import Progress

StrPath: TypeAlias = str | PathLike[str]


class Limits(TypedDict, total=False):
    max_seconds: float
    max_memory: int
    on_progress: Callable[[Progress], bool | None] | None


class Options(Limits, total=False):
    max_ticks: int
    threads: int
    plans: bool
    closest: bool
    agent: str
    retries: int
    order: Literal["chosen", "given"]
    improve: int
    improve_seconds: float


class LoadOptions(Limits, total=False):
    scen: StrPath | None
    agents: int | None
    paths: StrPath | None
    walls: str | None
    solid: str | None
    level: str | None
    roles: Mapping[str, str]
    unknown: Literal["wall", "floor"] | None
    robot_radius: float | None
    cell_size: float | None
    resolution: float | None
    keepout: StrPath | None
    speed_mask: StrPath | None
    guess: bool
    accept: Sequence[str]
    options: StrPath | None
