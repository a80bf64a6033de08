"""Passes NumPy arrays to and from the program, as .npy files."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ._errors import InputError
from ._files import whole_file

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, DTypeLike, NDArray


def save_inputs(inputs: Mapping[str, ArrayLike], folder: Path) -> list[str]:
    """Returns the options that load them."""
    options = []
    for number, (name, data) in enumerate(inputs.items()):
        import numpy
        array = numpy.ascontiguousarray(data)
        if array.dtype.kind not in "biufcV" or array.dtype.hasobject:
            raise TypeError(f"{name}: expected an array of numbers or of records, got one of {array.dtype}")
        array = array.astype(array.dtype.newbyteorder("<"), copy=False)
        file = folder / f"input{number}.npy"
        with whole_file(file) as output:
            numpy.save(output, array.view(numpy.uint8) if array.dtype.kind == "V" else array)
        options.append(f"--load-npy={name}={file}")
    return options


class Outputs:
    """The resources to read after a run."""

    def __init__(self, wanted: Iterable[str] | Mapping[str, DTypeLike], folder: Path) -> None:
        names = [wanted] if isinstance(wanted, str) else wanted
        self._types: Mapping[str, DTypeLike] = names if isinstance(names, Mapping) else dict.fromkeys(names)
        self._files = {name: folder / f"output{number}.npy" for number, name in enumerate(self._types)}

    def options(self) -> list[str]:
        return [f"--dump-npy={name}={file}" for name, file in self._files.items()]

    def read(self, inputs: Mapping[str, ArrayLike]) -> dict[str, NDArray[Any]]:
        return {name: self._read(name, inputs.get(name)) for name in self._files}

    def _read(self, name: str, given: ArrayLike | None) -> NDArray[Any]:
        import numpy
        array: NDArray[Any] = numpy.load(self._files[name])
        wanted = self._types[name]
        if array.ndim > 1:
            if wanted is not None and array.dtype != wanted:
                raise InputError(f"{name}: this surface gives {array.dtype}, not {numpy.dtype(wanted)}")
            return array
        if wanted is not None:
            if array.size % numpy.dtype(wanted).itemsize != 0:
                raise InputError(f"{name}: its {array.size} bytes are no array of {numpy.dtype(wanted)}")
            return array.view(wanted)
        if given is None:
            return array
        like = numpy.asarray(given)
        array = array.view(like.dtype.newbyteorder("<"))
        return array.reshape(like.shape if array.size == like.size else (-1, *like.shape))
