"""Labellers, models and formats by name: Curator's own, and those of installed packages."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property
from pkgutil import resolve_name
from typing import Any, Generic, TypeVar

from curator.records import CuratorError

T = TypeVar("T")


class PluginError(CuratorError):
    """A plug-in is missing or faulty."""


class Registry(Generic[T]):
    """The labellers, the models or the formats, by name. Each is imported when it is first used.

    Packages add to it through the entry point group `curator.<kind>s`. Those are looked for only
    when a name is not built in or all are listed, since the search doubles the start-up time.
    """

    def __init__(self, kind: str, built_in: Mapping[str, str], adapt: Callable[[Any], T]) -> None:
        """`built_in` gives `module` or `module:object` for each name, as an entry point does.

        `adapt` converts the imported object to a `T`, and raises if it cannot.
        """
        self.kind, self.built_in, self._adapt = kind, built_in, adapt
        self._loaded: dict[str, T] = {}

    def __contains__(self, name: object) -> bool:
        return name in self.built_in or name in self._installed

    def __iter__(self) -> Iterator[str]:
        return iter([*self.built_in, *sorted(self._installed)])

    def __getitem__(self, name: str) -> T:
        if name not in self._loaded:
            target = self.built_in.get(name) or self._installed[self.checked(name)]
            with self.guarding(name):
                # Without a colon, a module that fails to import is reported as merely absent.
                found = resolve_name(target if ":" in target else f"{target}:")
                self._loaded[name] = self._adapt(found)
        return self._loaded[name]

    def checked(self, name: str) -> str:
        if name not in self:
            raise PluginError(
                f"No {self.kind} is called {name}. Install the package that has it, or choose "
                f"from {', '.join(self)}."
            )
        return name

    @contextmanager
    def guarding(self, name: str) -> Iterator[None]:
        """Turn any failure of a plug-in into a `PluginError` that names it."""
        try:
            yield
        except (Exception, SystemExit) as error:
            if name in self.built_in or isinstance(error, PluginError | BrokenPipeError):
                raise
            cause = error if isinstance(error, CuratorError) else f"{type(error).__name__}: {error}"
            raise PluginError(
                f"The {self.kind} {name} ({self._installed[name]}) failed, so nothing was changed. "
                f"Mend or uninstall its package. {cause}"
            ) from error

    @cached_property
    def _installed(self) -> dict[str, str]:
        from importlib.metadata import entry_points

        found = entry_points(group=f"curator.{self.kind}s")
        return {each.name: each.value for each in found if each.name not in self.built_in}


def checked_chances(values: Iterable[float], sentences: int) -> tuple[float, ...]:
    """What a plug-in gave, if it is a number from 0 to 1 for each sentence."""
    chances = tuple(map(float, values))
    if len(chances) != sentences:
        raise CuratorError(f"It gave {len(chances)} numbers for {sentences} sentences.")
    if wrong := [chance for chance in chances if not 0 <= chance <= 1]:
        raise CuratorError(f"It gave {wrong[0]}, which is not from 0 to 1.")
    return chances
