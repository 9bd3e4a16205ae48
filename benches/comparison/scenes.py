"""The parts of a scene, as the tables of `docs/scenes.md`."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

Table = dict[str, Any]


def scene(steps: int, *bodies: Table, **settings: object) -> Table:
    return {"steps": steps, "body": list(bodies), **settings}


def body(name: str, shape: Table, position: Sequence[float]) -> Table:
    return {"name": name, "shape": shape, "position": list(position)}


def static(name: str, shape: Table, position: Sequence[float]) -> Table:
    return {**body(name, shape, position), "kind": "static"}


def box(x: float, y: float, z: float) -> Table:
    return {"box": [x, y, z]}


def sphere(radius: float) -> Table:
    return {"sphere": radius}


def capsule(radius: float, height: float) -> Table:
    return {"capsule": {"radius": radius, "height": height}}


def grid_mesh(cells: int, height: Callable[[float, float], float]) -> Table:
    """A square of one-metre cells, centred on the origin and facing up."""
    side = [i - cells / 2 for i in range(cells + 1)]
    up = cells + 1
    corners = [row * up + column for row in range(cells) for column in range(cells)]
    vertices = [[x, height(x, z), z] for z in side for x in side]
    triangles = [t for c in corners for t in ([c, c + up, c + 1], [c + 1, c + up, c + up + 1])]
    return {"mesh": {"vertices": vertices, "triangles": triangles}}


def floor(size: float) -> Table:
    return static("floor", box(size, 1, size), (0, -0.5, 0))


def walls(inside: float, height: float) -> list[Table]:
    out, long = inside / 2 + 0.5, inside + 2
    return [
        *(static(f"wallx{sign}", box(1, height, long), (sign * out, height / 2, 0)) for sign in (-1, 1)),
        *(static(f"wallz{sign}", box(long, height, 1), (0, height / 2, sign * out)) for sign in (-1, 1)),
    ]
