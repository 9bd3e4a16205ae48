"""The benchmark scenes. Each takes a scale, which multiplies the number of its bodies."""

from __future__ import annotations

import json
import math
from pathlib import Path

from .dice import Dice
from .scenes import Table, body, box, capsule, floor, grid_mesh, scene, sphere, static, walls

CUBE = box(1, 1, 1)
MIXED = [CUBE, sphere(0.5), capsule(0.3, 1.6)]


def arena(scale: int) -> Table:
    """A typical match: 300 bodies in a walled yard, kept moving."""
    dice, side = Dice(1), round(10 * math.sqrt(scale))
    bodies = rain(300 * scale, side, 2.5, MIXED, dice)
    return scene(600, floor(4 * side), *walls(3 * side, 10), *bodies, action=kicks(len(bodies), 600, dice))


def field(scale: int) -> Table:
    """A large match: 2,000 bodies spread over a field, kept moving."""
    dice, side = Dice(2), round(32 * math.sqrt(scale))
    bodies = rain(2000 * scale, side, 3.2, MIXED, dice)
    return scene(400, floor(4 * side), *walls(3.5 * side, 10), *bodies, action=kicks(len(bodies), 400, dice))


def pyramid(scale: int) -> Table:
    """820 cubes in one island, never asleep."""
    cubes = [
        body(f"b{k}.{row}.{i}", CUBE, (i + row / 2 - 20, row + 0.5, 3 * k))
        for k in range(scale)
        for row in range(40)
        for i in range(40 - row)
    ]
    return scene(300, floor(100), *cubes, sleep=False)


def pile(scale: int) -> Table:
    """4,000 bodies poured into a bin, never asleep."""
    side = round(16 * math.sqrt(scale))
    bodies = rain(4000 * scale, side, 1.45, MIXED, Dice(3))
    return scene(400, floor(2 * side), *walls(1.5 * side, 40), *bodies, sleep=False)


def sleepy(scale: int) -> Table:
    """10,000 cubes that fall asleep, and 100 bodies kept moving. Scaling adds only sleepers."""
    dice, side = Dice(4), round(50 * math.sqrt(scale))
    cubes = [
        body(f"s{i}", CUBE, (20 + i // 4 % side * 2, 0.5 + i % 4, i // 4 // side * 2)) for i in range(10_000 * scale)
    ]
    movers = rain(100, 10, 1.4, MIXED, dice)
    return scene(3000, floor(800), *walls(15, 10), *movers, *cubes, action=kicks(len(movers), 3000, dice))


def puppets(scale: int) -> Table:
    """100 jointed figures of 11 parts, tossed about and never asleep."""
    side = round(10 * math.sqrt(scale))
    bodies: list[Table] = []
    joints: list[Table] = []
    for i in range(100 * scale):
        add_puppet(bodies, joints, (i % side - side / 2) * 2, (i // side - side / 2) * 2)
    return scene(300, floor(4 * side), *bodies, joint=joints, action=kicks(len(bodies), 300, Dice(5)), sleep=False)


def hills(scale: int) -> Table:
    """600 bodies, a quarter of them 16-point rocks, rolling on a mesh of 20,000 triangles."""
    dice, side = Dice(6), round(25 * math.sqrt(scale))
    points = [[dice.within(1) for _ in range(3)] for _ in range(16)]
    rock = {"hull": [[round(0.6 * c / math.hypot(*point), 4) for c in point] for point in points]}
    mesh = grid_mesh(4 * side, lambda x, z: round(math.sin(x / 3) + math.cos(z / 4), 4))
    bodies = rain(600 * scale, side, 2.5, [*MIXED, rock], dice, lowest=3.5)
    return scene(400, static("ground", mesh, (0, 0, 0)), *bodies, sleep=False)


WORKLOADS = {workload.__name__: workload for workload in (arena, field, pyramid, pile, sleepy, puppets, hills)}


def write(name: str, scale: int, folder: Path) -> Path:
    path = folder / f"{name}.json"
    path.write_text(json.dumps(WORKLOADS[name](scale)))
    return path


def rain(count: int, side: int, gap: float, shapes: list[Table], dice: Dice, lowest: float = 1) -> list[Table]:
    """Square layers of bodies, `side` to an edge."""

    def place(column: int) -> float:
        return (column % side - (side - 1) / 2) * gap + dice.within(0.15)

    return [
        body(f"b{i}", shapes[i % len(shapes)], (place(i), lowest + i // side**2 * 1.8, place(i // side)))
        for i in range(count)
    ]


def kicks(count: int, steps: int, dice: Dice) -> list[Table]:
    """Every tenth tick, one body in fifteen is thrown."""
    return [
        {"tick": tick, "body": f"b{dice.below(count)}", "velocity": (dice.within(4), 3, dice.within(4))}
        for tick in range(10, steps, 10)
        for _ in range(count // 15)
    ]


def add_puppet(bodies: list[Table], joints: list[Table], x: float, z: float) -> None:
    def part(shape: Table, dx: float, y: float) -> str:
        name = f"b{len(bodies)}"
        bodies.append(body(name, shape, (x + dx, 1 + y, z)))
        return name

    def join(kind: str, parent: str, child: str, dx: float, y: float) -> None:
        hinge = {"axis": (1, 0, 0), "limits": (-2, 0.1)} if kind == "hinge" else {}
        joints.append({"kind": kind, "bodies": [parent, child], "anchor": (x + dx, 1 + y, z), **hinge})

    hips = part(box(0.4, 0.2, 0.2), 0, 1.0)
    chest = part(box(0.45, 0.4, 0.22), 0, 1.35)
    head = part(sphere(0.11), 0, 1.7)
    join("hinge", hips, chest, 0, 1.12)
    join("ball", chest, head, 0, 1.57)
    for trunk, dx, top in ((chest, -0.35, 1.5), (chest, 0.35, 1.5), (hips, -0.12, 0.9), (hips, 0.12, 0.9)):
        upper = part(capsule(0.06, 0.38), dx, top - 0.2)
        lower = part(capsule(0.05, 0.38), dx, top - 0.6)
        join("ball", trunk, upper, dx, top)
        join("hinge", upper, lower, dx, top - 0.4)
