"""The plain values that the native module reads and makes. It finds them here by name."""

# ruff: noqa: F403
from .answers import *
from .base import *
from .errors import *
from .hazards import *
from .model import *
from .terrain import *
