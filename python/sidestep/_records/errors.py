"""What Sidestep raises and warns."""

from typing import Literal, TypeAlias

Limit: TypeAlias = Literal["ticks", "seconds", "memory", "retries", "cancelled"]


class InputError(ValueError):
    """Input that breaks a rule or passes a limit. The message names the place and the cause."""

    __module__ = "sidestep"


class InputWarning(UserWarning):
    """Input that is legal but probably not meant, or a part of a file that could not be honoured."""

    __module__ = "sidestep"


class LimitReached(RuntimeError):
    """A limit stopped work that has no verdict to mark undecided: loading, preparing a world, or checking."""

    __module__ = "sidestep"

    def __init__(self, message: str, limit: Limit) -> None:
        super().__init__(message, limit)
        self.limit = limit

    def __str__(self) -> str:
        return str(self.args[0])
