"""What the records share."""

import reprlib
from dataclasses import MISSING, Field, fields
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar

import numpy as np

_Value = TypeVar("_Value")


class _Brief(reprlib.Repr):
    def __init__(self) -> None:
        super().__init__()
        self.maxstring = self.maxother = 200

    def repr_ndarray(self, array: "np.ndarray[Any, Any]", _level: int) -> str:
        return f"<{array.dtype} array of shape {array.shape}>"


def _same(first: object, second: object) -> bool:
    if isinstance(first, np.ndarray) or isinstance(second, np.ndarray):
        return np.array_equal(first, second)  # type: ignore[arg-type]
    if isinstance(first, list | tuple) and isinstance(second, list | tuple):
        return len(first) == len(second) and all(map(_same, first, second))
    return first == second


class LeftOut:
    """Marks a default of an agent for which a robot has another. It equals the value of agents that are not robots."""

    __slots__ = ()


class LeftOutWord(LeftOut, str):
    __slots__ = ()


class LeftOutNumber(LeftOut, int):
    __slots__ = ()


class LeftOutFlag(LeftOutNumber):
    __slots__ = ()

    def __repr__(self) -> str:
        return repr(bool(self))


def left_out(default: _Value) -> _Value:
    marked: dict[type, Any] = {str: LeftOutWord, int: LeftOutNumber, bool: LeftOutFlag}
    return marked[type(default)](default)  # type: ignore[no-any-return]


def _default_of(field: "Field[Any]") -> object:
    return field.default if field.default_factory is MISSING else field.default_factory()


def _is_default(record: object, field: "Field[Any]") -> bool:
    value = getattr(record, field.name)
    if isinstance(field.default, LeftOut) and getattr(record, "radius", None) is not None:
        return isinstance(value, LeftOut)
    return _same(value, _default_of(field))


class Record:
    """A base for dataclasses that may hold arrays. Its repr leaves out defaults and shortens what is long."""

    __slots__ = ()
    __dataclass_fields__: ClassVar[dict[str, Field[Any]]]

    if not TYPE_CHECKING:

        def __getattr__(self, name: str) -> object:
            """An older release's pickle leaves the later fields unset, so a class gains fields only at its end."""
            field = self.__dataclass_fields__.get(name)
            if field is None or _default_of(field) is MISSING:
                raise AttributeError(f"{type(self).__name__!r} object has no attribute {name!r}")
            return _default_of(field)

    def __repr__(self) -> str:
        brief = _Brief()
        shown = (
            f"{field.name}={brief.repr(getattr(self, field.name))}"
            for field in fields(self)
            if _default_of(field) is MISSING or not _is_default(self, field)
        )
        return f"{type(self).__name__}({', '.join(shown)})"

    def __eq__(self, other: object) -> bool:
        if type(other) is not type(self):
            return NotImplemented
        return all(
            _same(getattr(self, field.name), getattr(other, field.name)) for field in fields(self) if field.compare
        )
