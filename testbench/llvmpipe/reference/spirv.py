"""Reads the semantics and execution modes of a SPIR-V module, and moves its variables to other locations."""
import array

_EXECUTION_MODE, _VARIABLE, _DECORATE, _DECORATE_STRING = 16, 59, 71, 5632
_LOCATION, _SEMANTIC = 30, 5635
INPUT, OUTPUT = 1, 3


def plain_semantic(semantic: str) -> str:
    """The one spelling of `Color`, `COLOR` and `COLOR0`."""
    return semantic.upper() + ("" if semantic[-1].isdigit() else "0")


class Module:
    def __init__(self, code: bytes):
        self.words = array.array("I", code)
        self.modes: list[int] = []
        self._classes: dict[int, int] = {}
        self._semantics: dict[int, str] = {}
        self._location_words: dict[int, int] = {}
        at = 5
        while at < len(self.words):
            length, opcode = divmod(self.words[at], 1 << 16)
            operands = self.words[at + 1:at + length]
            if opcode == _EXECUTION_MODE:
                self.modes.append(operands[1])
            elif opcode == _VARIABLE:
                self._classes[operands[1]] = operands[2]
            elif opcode == _DECORATE and operands[1] == _LOCATION:
                self._location_words[operands[0]] = at + 3
            elif opcode == _DECORATE_STRING and operands[1] == _SEMANTIC:
                self._semantics[operands[0]] = plain_semantic(operands[2:].tobytes().rstrip(b"\0").decode())
            at += length

    def link(self, storage_class: int, locations: dict[str, int]) -> None:
        """Gives each input, or each output, the location of its semantic. New semantics get the next one."""
        for variable, word in self._location_words.items():
            if self._classes.get(variable) == storage_class and variable in self._semantics:
                self.words[word] = locations.setdefault(self._semantics[variable], len(locations))
