"""The figures as an SVG bar chart: a row for each workload, a panel for each figure, a bar for each engine."""

from collections.abc import Iterator
from html import escape

from .engines import OURS, PEERS
from .results import Results, Standings
from .units import digits, duration

PANELS = {"step_us": "Step", "rollback_frame_us": "Rollback frame"}
# Middle tones, which read on a white page and on a black one. An image cannot know which it lies on.
INK = "#757d88"
OUR_COLOUR = "#2f7df6"

# In pixels.
MARGIN = 8
NAMES_WIDTH = 150
PANEL_WIDTH = 325
LONGEST_BAR = 210
LINE = 14
GAP = 12


def svg(results: Results) -> str:
    lefts = {figure: NAMES_WIDTH + i * PANEL_WIDTH for i, figure in enumerate(PANELS)}
    marks = [text(left, MARGIN, PANELS[figure], 'font-size="13" font-weight="bold"') for figure, left in lefts.items()]
    top = MARGIN + LINE + GAP
    for workload, standings in results.workloads.items():
        marks += names(workload, standings, top)
        for figure, left in lefts.items():
            marks += bars(standings, figure, left, top)
        top += LINE * len(standings) + GAP
    marks.append(text(MARGIN, top, caption(results)))
    width, height = NAMES_WIDTH + len(PANELS) * PANEL_WIDTH, top + LINE + MARGIN
    opening = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}"'
        f' role="img" font-family="Helvetica, Arial, sans-serif" font-size="12" fill="{INK}">'
    )
    return "\n".join(
        [opening, "<title>The time of a step and of a rollback frame in each engine</title>", *marks, "</svg>\n"]
    )


def names(workload: str, standings: Standings, top: int) -> Iterator[str]:
    yield text(MARGIN, top, workload, 'font-size="13" font-weight="bold"')
    for i, engine in enumerate(standings):
        yield text(
            NAMES_WIDTH - 6, top + i * LINE, engine if engine == OURS else PEERS[engine].title, 'text-anchor="end"'
        )


def bars(standings: Standings, figure: str, left: int, top: int) -> Iterator[str]:
    times = {engine: figures[figure] for engine, figures in standings.items()}
    slowest = max(times.values()) or 1
    for i, (engine, time) in enumerate(times.items()):
        y, length = top + i * LINE, max(LONGEST_BAR * time / slowest, 1)
        colour = OUR_COLOUR if engine == OURS else PEERS[engine].colour
        yield f'<rect x="{left}" y="{y + 2}" width="{length:.1f}" height="{LINE - 3}" fill="{colour}"/>'
        if engine == OURS:
            yield text(left + length + 5, y, duration(time), f'font-weight="bold" fill="{colour}"')
        else:
            ratio = f" ({digits(time / times[OURS])}×)" if times[OURS] else ""
            yield text(left + length + 5, y, duration(time) + ratio)


def caption(results: Results) -> str:
    threads = "One thread" if results.threads == 1 else f"{results.threads} threads"
    scale = "" if results.scale == 1 else f", scale {results.scale}"
    return f"{threads}{scale}. Each group is scaled to its slowest engine. In brackets, multiples of samestep's time."


def text(x: float, top: int, words: str, style: str = "") -> str:
    attributes = f'x="{x:.0f}" y="{top + LINE - 2}" {style}'.rstrip()
    return f"<text {attributes}>{escape(words, quote=False)}</text>"
