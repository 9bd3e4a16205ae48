"""The figures as text."""

from collections.abc import Iterable

from .engines import OURS
from .results import FIGURES, Results, Standings, lead
from .units import digits, duration, size


def plain_header() -> str:
    return plain_row("", "", FIGURES)


def plain(workload: str, standings: Standings) -> str:
    """A row for each engine, and one of samestep's leads."""
    rows = [
        plain_row(workload, engine, (f"{figures[figure]:,.1f}" for figure in FIGURES))
        for engine, figures in standings.items()
    ]
    return "\n".join([*rows, plain_row(workload, "lead", (f"{lead(standings, figure):.2f}×" for figure in FIGURES))])


def plain_row(workload: str, engine: str, cells: Iterable[str]) -> str:
    return f"{workload:9}{engine:9}" + "".join(f"{cell:>19}" for cell in cells)


def markdown(results: Results) -> str:
    """samestep's figures and leads, a row for each workload."""
    lines = [
        "| Workload | Step | Lead | Save | Rollback frame | Lead | One more kept tick |",
        "|---" + "|--:" * 6 + "|",
    ]
    for workload, standings in results.workloads.items():
        ours = standings[OURS]
        cells = [
            workload,
            duration(ours["step_us"]),
            f"{digits(lead(standings, 'step_us'))}×",
            duration(ours["save_us"]),
            duration(ours["rollback_frame_us"]),
            f"{digits(lead(standings, 'rollback_frame_us'))}×",
            size(ours["snapshot_bytes"]),
        ]
        lines.append(f"| {' | '.join(cells)} |")
    return "\n".join(lines)
