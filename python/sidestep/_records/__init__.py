"""The plain values that the native module reads and makes. It finds them here by name."""

from .answers import Answer, Closest, Explanation, Fault, FleetCosts, Progress, Result, Seconds
from .errors import InputError, InputWarning, LimitReached
from .hazards import Hazard, Mover, Onset, Sight, Spread, Timed, Waypoint
from .model import Agent, Frame, Metres, Rect, Rules

__all__ = [
    "Agent",
    "Answer",
    "Closest",
    "Explanation",
    "Fault",
    "FleetCosts",
    "Frame",
    "Hazard",
    "InputError",
    "InputWarning",
    "LimitReached",
    "Metres",
    "Mover",
    "Onset",
    "Progress",
    "Rect",
    "Result",
    "Rules",
    "Seconds",
    "Sight",
    "Spread",
    "Timed",
    "Waypoint",
]
