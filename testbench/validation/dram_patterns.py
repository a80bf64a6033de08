"""Prints one of the twelve patterns on which DRAM simulators are compared, as a trace in DRAMSys's format.

The requests have 64 bytes, and go to one channel of 2 GiB.
"""

import sys
from collections.abc import Iterator

REQUESTS = 200_000
LINE = 64
BANK = 8 << 10
QUARTER = 512 << 20
WORD = (1 << 64) - 1

Request = tuple[bool, int]  # whether it writes, and its address


def split_mix() -> Iterator[int]:
    """SplitMix64 from the seed 1, which made the traces that DRAMSys was given."""
    state = 1
    while True:
        state = (state + 0x9E3779B97F4A7C15) & WORD
        mixed = (state ^ state >> 30) * 0xBF58476D1CE4E5B9 & WORD
        mixed = (mixed ^ mixed >> 27) * 0x94D049BB133111EB & WORD
        yield mixed ^ mixed >> 31


def requests(pattern: str) -> Iterator[Request]:
    random = split_mix()
    lines = (number % (1 << 25) * LINE for number in random)
    indices = range(REQUESTS)
    match pattern:
        case "seq_read" | "seq_write":
            return ((pattern == "seq_write", index * LINE) for index in indices)
        case "random_read" | "random_write" | "idle":
            return ((pattern == "random_write", line) for line in lines)
        case "random_mix":
            return ((next(random) % 3 == 0, line) for line in lines)
        case "copy":
            return ((index % 2 == 1, index // 2 * LINE + index % 2 * (2 * QUARTER + BANK))
                    for index in indices)
        case "row_conflict":
            return ((False, index * 8 * BANK) for index in indices)
        case "streams4" | "streams4_same_bank":
            distance = QUARTER + (BANK if pattern == "streams4" else 0)
            return ((False, index % 4 * distance + index // 4 * LINE) for index in indices)
        case "streams16":
            bases = [next(lines) for _ in range(16)]
            return ((False, bases[index % 16] + index // 16 * LINE) for index in indices)
        case "chunk256":
            return ((False, number % (1 << 23) * 256 + line * LINE) for number in random for line in range(4))
    raise SystemExit(f"unknown pattern {pattern}")


def main(pattern: str) -> None:
    for index, (writes, address) in zip(range(REQUESTS), requests(pattern)):
        cycle = index * 640 // 3 if pattern == "idle" else 0
        sys.stdout.write(f"{cycle}:\t{'write' if writes else 'read'}\t{address % (4 * QUARTER):#x}\n")


if __name__ == "__main__":
    main(sys.argv[1])
