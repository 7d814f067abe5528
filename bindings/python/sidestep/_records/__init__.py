"""The plain values that the native module reads and makes. It finds them here by name."""

from .answers import Answer, Closest, CutOff, Explanation, Fault, FleetCosts, Progress, Result, Seconds
from .base import LeftOut
from .errors import Ambiguity, InDoubt, InputError, InputWarning, LimitReached
from .hazards import Hazard, Mover, Onset, Sight, Spread, Timed, Waypoint
from .model import Agent, Frame, Metres, OnFloor, Rect, Rules, Stop
from .terrain import Floor, Gate, Link, Terrain

__all__ = [
    "Agent",
    "Ambiguity",
    "Answer",
    "Closest",
    "CutOff",
    "Explanation",
    "Fault",
    "FleetCosts",
    "Floor",
    "Frame",
    "Gate",
    "Hazard",
    "InDoubt",
    "InputError",
    "InputWarning",
    "LeftOut",
    "LimitReached",
    "Link",
    "Metres",
    "Mover",
    "OnFloor",
    "Onset",
    "Progress",
    "Rect",
    "Result",
    "Rules",
    "Seconds",
    "Sight",
    "Spread",
    "Stop",
    "Terrain",
    "Timed",
    "Waypoint",
]
