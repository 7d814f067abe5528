"""What Sidestep raises and warns."""

from collections.abc import Iterable
from typing import Any, Literal, NamedTuple, TypeAlias

Limit: TypeAlias = Literal["ticks", "seconds", "memory", "retries", "cancelled"]


class InputError(ValueError):
    """Input that breaks a rule or passes a limit. The message names the place and the cause."""

    __module__ = "sidestep"


class Ambiguity(NamedTuple):
    """Something in a file that may decide a verdict, and that has more than one reading."""

    message: str
    settings: tuple[tuple[str, str], ...]
    """The suggested reading, as the command line spells it, such as ("--role", "Enemy=guard")."""


class InDoubt(InputError):
    """A file in doubt. The message lists all the `ambiguities`, and ends with the options that settle them."""

    __module__ = "sidestep"

    def __init__(self, message: str, ambiguities: Iterable[tuple[str, Iterable[tuple[str, str]]]]) -> None:
        self.ambiguities = tuple(Ambiguity(text, tuple(settings)) for text, settings in ambiguities)
        super().__init__(message, self.ambiguities)

    def __str__(self) -> str:
        return str(self.args[0])

    def suggested(self, **keywords: object) -> dict[str, Any]:
        """The `keywords` for `load`, with those added that take every suggested reading."""
        given: dict[str, Any] = keywords
        for ambiguity in self.ambiguities:
            if not ambiguity.settings:
                given["guess"] = True
            for option, value in ambiguity.settings:
                key = option.removeprefix("--").replace("-", "_")
                if key == "role":
                    name, _, role = value.rpartition("=")
                    given["roles"] = {**given.get("roles", {}), name: role}
                elif key == "accept":
                    given[key] = [*given.get(key, ()), value]
                else:
                    given[key] = value or True
        return given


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
