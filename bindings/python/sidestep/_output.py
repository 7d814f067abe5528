"""Attributes, warnings, files and pictures: what scenarios, results and checks give out alike."""

from __future__ import annotations

import html
import warnings
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from functools import cached_property
from operator import attrgetter
from pathlib import Path
from typing import Any, NoReturn, TypeVar

from . import _native
from ._records import Fault, InputError, InputWarning
from ._records.options import StrPath

_Value = TypeVar("_Value")


class Kept(cached_property[_Value]):
    """A read-only property that is worked out once."""

    def __set__(self, _owner: object, _value: NoReturn) -> None:  # type: ignore[override]
        raise AttributeError(f"{self.attrname!r} is read-only")


def part(path: str, doc: str | None = None) -> Kept[Any]:
    """The same for an attribute of an attribute, such as "_native.links"."""
    kept = Kept(attrgetter(path))
    kept.__doc__ = doc
    return kept


def warn(messages: Iterable[str]) -> None:
    """Blames the line that called the caller."""
    for message in messages:
        warnings.warn(message, InputWarning, stacklevel=3)


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


class Viewable(ABC):
    """Can be drawn and saved, and shows its replay in a notebook."""

    _in_seconds = False

    @abstractmethod
    def _subject(self) -> tuple[_native.Scenario, _native.Outcome | None, Fault | None, bool]:
        """What to draw, and whether the plans were checked."""

    @abstractmethod
    def _input_files(self) -> tuple[Path, ...]: ...

    @abstractmethod
    def to_json(self) -> str:
        """What the command line prints with --json."""

    def _writers(self) -> dict[str, Callable[[], str | bytes]]:
        return {".json": self.to_json, ".html": self.to_html, ".svg": self.to_svg, ".png": self.to_png}

    def to_html(self, title: str = "") -> str:
        """An interactive replay: one page that works offline."""
        return _native.picture("html", *self._subject(), title, self._in_seconds).decode()

    def to_svg(self, title: str = "") -> str:
        """A looping animation."""
        return _native.picture("svg", *self._subject(), title, self._in_seconds).decode()

    def to_png(self, title: str = "") -> bytes:
        """A still of the routes or the heat map."""
        return _native.picture("png", *self._subject(), title, self._in_seconds)

    def save(self, path: StrPath) -> None:
        """Writes the format that the path's suffix names, whole or not at all.

        It never replaces a file that was read, or one of another kind.
        """
        writers = self._writers()
        writer = writers.get(Path(path).suffix.lower())
        if writer is None:
            raise InputError(f"{path}: the name must end in one of {', '.join(writers)}")
        content = writer()
        _native.write_file(path, content.encode() if isinstance(content, str) else content, self._input_files())

    def _repr_html_(self) -> str:
        return (
            f'<iframe srcdoc="{html.escape(self.to_html())}" sandbox="allow-scripts" title="Sidestep replay"'
            ' style="width: 100%; height: 600px; border: 0"></iframe>'
        )
