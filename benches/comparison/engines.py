"""Lists the engines, and builds the program that runs each."""

from __future__ import annotations

import json
import os
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
OURS = "samestep"

# For each tool that a build may need: the variable that names it, and its usual commands.
TOOLS = {
    "cmake": ("CMAKE", ["cmake"]),
    "a C compiler": ("CC", ["cc", "gcc", "clang", "cl"]),
    "a C++ compiler": ("CXX", ["c++", "g++", "clang++", "cl"]),
}


@dataclass(frozen=True)
class Peer:
    title: str
    feature: str
    tools: tuple[str, ...]
    colour: str


PEERS = {
    "box3d": Peer("Box3D", "box3d", ("a C compiler",), "#d9922e"),
    "rapier": Peer("Rapier", "rapier-parallel", (), "#3fa58a"),
    "jolt": Peer("Jolt", "jolt", ("cmake", "a C++ compiler"), "#b983c9"),
}


def build(peers: list[str], ours: Path | None) -> dict[str, Path]:
    """The program of each engine, samestep's first. samestep is built unless it is given."""
    if not shutil.which("cargo"):
        sys.exit("cargo is missing: install Rust")
    for name in peers:
        if missing := [tool for tool in PEERS[name].tools if not is_installed(tool)]:
            sys.exit(
                f"{PEERS[name].title} needs {' and '.join(missing)}: install what is missing, or choose other --peers"
            )
    programs = {OURS: ours or cargo_build(ROOT, OURS, "--package", "samestep-cli", "--no-default-features")}
    for name in peers:
        # One at a time, so that no peer turns on a feature in another's dependencies.
        programs[name] = cargo_build(ROOT / "benches/peers", name, "--features", PEERS[name].feature)
    return programs


def is_installed(tool: str) -> bool:
    variable, commands = TOOLS[tool]
    return bool(os.environ.get(variable)) or any(map(shutil.which, commands))


def cargo_build(folder: Path, binary: str, *options: str) -> Path:
    """Runs in `folder`, because that is where Cargo looks for `.cargo/config.toml`."""
    command = ["cargo", "build", "--release", "--locked", "--message-format=json-render-diagnostics", "--bin", binary]
    done = subprocess.run([*command, *options], cwd=folder, stdout=subprocess.PIPE, encoding="utf-8", check=False)
    if done.returncode:
        sys.exit(f"{binary} does not build")
    messages = [json.loads(line) for line in done.stdout.splitlines() if line.startswith("{")]
    return next(Path(message["executable"]) for message in messages if message.get("executable"))
