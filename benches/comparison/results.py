"""The figures of a comparison, and the JSON file that keeps them."""

from __future__ import annotations

import json
import math
import sys
from dataclasses import asdict, dataclass
from pathlib import Path

from .engines import OURS, PEERS

FIGURES = ["step_us", "save_us", "restore_us", "rollback_frame_us", "snapshot_bytes"]

Figures = dict[str, float]
# The figures of each engine on one workload.
Standings = dict[str, Figures]


@dataclass(frozen=True)
class Results:
    threads: int
    rounds: int
    scale: int
    workloads: dict[str, Standings]

    def write(self, path: Path) -> None:
        path.write_text(json.dumps(asdict(self), indent=2) + "\n")

    @staticmethod
    def read(path: Path) -> Results:
        try:
            results = Results(**json.loads(path.read_bytes()))
            if results.workloads and all(map(is_complete, results.workloads.values())):
                return results
        except (AttributeError, KeyError, TypeError, ValueError):
            pass
        sys.exit(f"{path} is not a file that --json wrote")


def is_complete(standings: Standings) -> bool:
    measured = all(0 <= figures[figure] < math.inf for figures in standings.values() for figure in FIGURES)
    return measured and {OURS} < standings.keys() <= {OURS, *PEERS}


def lead(standings: Standings, figure: str) -> float:
    """The best peer's figure divided by samestep's."""
    best = min(figures[figure] for engine, figures in standings.items() if engine != OURS)
    ours = standings[OURS][figure]
    return best / ours if ours else math.inf
