"""Refuses an #include that points upwards in the order of engine/layers.txt."""

import re
import sys
from pathlib import Path

ENGINE = Path(__file__).resolve().parent.parent / "engine"
INCLUDE = re.compile(r'^#include "([^"]+)"', re.MULTILINE)


def read_ranks() -> dict[str, int]:
    """The place of each folder, and of each public header as it is included."""
    lines = [line for line in (ENGINE / "layers.txt").read_text().splitlines() if not line.startswith("#")]
    ranks = {}
    for rank, line in enumerate(lines):
        folder, headers = line.split(":")
        ranks[folder] = rank
        ranks.update({f"sigscope/{header}": rank for header in headers.split()})
    return ranks


def faults_of(file: Path, ranks: dict[str, int]) -> list[str]:
    name = file.relative_to(ENGINE)
    if name.parts[0] not in ranks:
        return [f"engine/{name}: its folder is not in engine/layers.txt"]
    faults = []
    for header in INCLUDE.findall(file.read_text()):
        rank = ranks.get(header, ranks.get(header.split("/")[0]))
        if rank is None or rank > ranks[name.parts[0]]:
            faults.append(f"engine/{name}: {header} does not lie below it in engine/layers.txt")
    return faults


def main() -> int:
    ranks = read_ranks()
    files = [file for file in sorted(ENGINE.glob("*/**/*.*")) if ENGINE / "include" not in file.parents]
    faults = [fault for file in files for fault in faults_of(file, ranks)]
    print(*faults, sep="\n", end="\n" if faults else "", file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
