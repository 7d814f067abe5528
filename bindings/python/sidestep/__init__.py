"""Exact plans on grids whose dangers move or spread.

A cell is ``(x, y)``, column first; an array is indexed ``[y, x]``.

>>> import sidestep
>>> level = sidestep.Scenario("S..G", agents=[sidestep.Agent("S", "G")])
>>> sidestep.solve(level)
<Result of solve: found, tick 3, 1 agent>
"""

from typing import TYPE_CHECKING

from . import _native
from ._check import Check as Check, check as check
from ._dispatcher import Dispatcher as Dispatcher
from ._questions import (
    arrival_map as arrival_map,
    danger_map as danger_map,
    deadline_map as deadline_map,
    dispatch as dispatch,
    fleet as fleet,
    latest as latest,
    margin as margin,
    meet as meet,
    slack_map as slack_map,
    solve as solve,
    stuck as stuck,
    survive as survive,
    travel_map as travel_map,
    why as why,
)
from ._records import (
    Action as Action,
    Agent as Agent,
    AgentState as AgentState,
    Ambiguity as Ambiguity,
    Answer as Answer,
    Closest as Closest,
    CutOff as CutOff,
    DispatchSummary as DispatchSummary,
    Explanation as Explanation,
    Fault as Fault,
    FleetCosts as FleetCosts,
    Floor as Floor,
    Frame as Frame,
    Gate as Gate,
    Hazard as Hazard,
    InDoubt as InDoubt,
    InputError as InputError,
    InputWarning as InputWarning,
    Item as Item,
    Job as Job,
    JobRecord as JobRecord,
    Lever as Lever,
    LimitReached as LimitReached,
    Link as Link,
    Metres as Metres,
    Mover as Mover,
    OnFloor as OnFloor,
    Onset as Onset,
    Progress as Progress,
    Reached as Reached,
    Rect as Rect,
    Rules as Rules,
    Seconds as Seconds,
    Sight as Sight,
    Spread as Spread,
    Stop as Stop,
    Sweep as Sweep,
    Terrain as Terrain,
    Timed as Timed,
    Waypoint as Waypoint,
)
from ._result import Result as Result, load_result as load_result
from ._scenario import Scenario as Scenario, load as load, parse as parse
from ._world import World as World

__version__ = _native.version

if not TYPE_CHECKING:  # Type checkers take each `name as name` for public.
    __all__ = ["__version__", *(name for name in dir() if not name.startswith(("_", "TYPE_CHECKING")))]
