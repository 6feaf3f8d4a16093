"""The value of an `extras` property. C++ keeps JSON text, so each edit is written back at once."""

import functools
import json
import weakref
from collections.abc import Callable
from typing import Any, TypeVar

_Class = TypeVar("_Class", bound=type)


def to_text(value: Any) -> str:
    """Raises TypeError or ValueError for what JSON cannot hold."""
    is_empty = value is None or (isinstance(value, dict) and not value)
    return "" if is_empty else json.dumps(value, allow_nan=False)


def _writes_back(*methods: str) -> Callable[[_Class], _Class]:
    def wrap(method: Any) -> Any:
        @functools.wraps(method)
        def edit(self: Any, *arguments: Any, **keywords: Any) -> Any:
            before = self.copy()
            result = method(self, *arguments, **keywords)
            try:
                self.source.write()
            except (TypeError, ValueError):
                self.refill(before)
                raise
            self.refill(self.copy())
            return result

        return edit

    def decorate(cls: _Class) -> _Class:
        for name in methods:
            setattr(cls, name, wrap(getattr(cls, name)))
        return cls

    return decorate


@_writes_back("__setitem__", "__delitem__", "__ior__", "clear", "pop", "popitem", "update")
class _Dict(dict[str, Any]):
    source: "_Source"

    def refill(self, items: dict[str, Any]) -> None:
        dict.clear(self)
        dict.update(self, {key: self.source.adopt(value) for key, value in items.items()})

    def setdefault(self, key: str, default: Any = None) -> Any:
        if key not in self:
            self[key] = default
        return self[key]

    def __reduce__(self) -> tuple[Any, ...]:
        return dict, (self.copy(),)


@_writes_back("__setitem__", "__delitem__", "__iadd__", "__imul__", "append", "clear", "extend", "insert")
@_writes_back("pop", "remove", "reverse", "sort")
class _List(list[Any]):
    source: "_Source"

    def refill(self, items: list[Any]) -> None:
        list.clear(self)
        list.extend(self, map(self.source.adopt, items))

    def __reduce__(self) -> tuple[Any, ...]:
        return list, (self.copy(),)


class _Source:
    """One reading of an object's extras. It writes back only until they are replaced in another way."""

    def __init__(self, owner: Any) -> None:
        self.owner = owner
        self.text: str = owner._extras_text
        self.value = self.adopt(json.loads(self.text or "{}"))

    def adopt(self, value: Any) -> Any:
        if not isinstance(value, dict | list) or getattr(value, "source", None) is self:
            return value
        live: Any = _Dict() if isinstance(value, dict) else _List()
        live.source = self
        live.refill(value)
        return live

    def is_current(self) -> bool:
        return bool(self.text == self.owner._extras_text)

    def write(self) -> None:
        if self.is_current():
            self.text = self.owner._extras_text = to_text(self.value)


# By the owner's id, so that two readings that are held at once are one dict.
_sources: "weakref.WeakValueDictionary[int, _Source]" = weakref.WeakValueDictionary()


def value_of(owner: Any) -> Any:
    source = _sources.get(id(owner))
    if source is None or not source.is_current():
        source = _sources[id(owner)] = _Source(owner)
    return source.value
