"""Times the engines on a scene. They take turns and each figure counts at its best, to leave out other programs."""

import json
import subprocess
import sys
from pathlib import Path

from .results import FIGURES, Figures, Standings


def best_of(programs: dict[str, Path], scene: Path, threads: int, rounds: int) -> Standings:
    runs = [{engine: bench(program, scene, threads) for engine, program in programs.items()} for _ in range(rounds)]
    return {engine: {figure: min(run[engine][figure] for run in runs) for figure in FIGURES} for engine in programs}


def bench(program: Path, scene: Path, threads: int) -> Figures:
    # A bare name would be looked up on the PATH.
    command = [str(program.absolute()), "bench", str(scene), "--json", "--threads", str(threads)]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
    if done.returncode:
        sys.exit(f"{program.name} fails on {scene.stem} with status {done.returncode}: {done.stderr.strip()}")
    try:
        printed = json.loads(done.stdout)
        return {figure: printed[figure] for figure in FIGURES}
    except (KeyError, TypeError, ValueError):
        sys.exit(f"{program.name} prints no figures for {scene.stem}")
