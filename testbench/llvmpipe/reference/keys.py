"""Reads a map of a scenario so that no key can be ignored."""
from typing import Any, Mapping

REQUIRED = object()


class Unsupported(Exception):
    """The input uses something that the reference does not implement."""


class Keys:
    """A context manager that refuses, at its end, the keys that nobody took."""

    def __init__(self, what: str, entries: Mapping[str, Any]):
        self._what = what
        self._left = dict(entries)

    def __enter__(self) -> "Keys":
        return self

    def __exit__(self, error: Any, *_: Any) -> None:
        if error is None and self._left:
            raise Unsupported(f"the reference does not know these keys of {self._what}: {list(self._left)}")

    def __contains__(self, key: str) -> bool:
        return key in self._left

    def take(self, key: str, default: Any = REQUIRED) -> Any:
        if default is REQUIRED and key not in self._left:
            raise Unsupported(f"the reference needs the key '{key}' in {self._what}")
        return self._left.pop(key, default)

    def choose(self, key: str, choices: Mapping[Any, Any], default: Any = REQUIRED) -> Any:
        value = self.take(key, default)
        if value not in choices:
            raise Unsupported(f"the reference does not know '{key}: {value}' in {self._what}")
        return choices[value]


def as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None else [value]
