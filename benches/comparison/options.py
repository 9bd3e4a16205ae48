"""The command-line options that choose the workloads."""

import argparse

from .workloads import WORKLOADS


def add_workloads(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "workloads",
        nargs="*",
        type=workload,
        default=list(WORKLOADS),
        metavar="WORKLOAD",
        help=f"any of {', '.join(WORKLOADS)} (default: all)",
    )
    parser.add_argument("--scale", type=positive, default=1, metavar="N", help="N times as many bodies (default: 1)")


def workload(name: str) -> str:
    if name not in WORKLOADS:
        raise argparse.ArgumentTypeError(f"no workload is named '{name}'; choose among {', '.join(WORKLOADS)}")
    return name


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) == 0:
        raise argparse.ArgumentTypeError(f"'{text}' is not a whole number above 0")
    return int(text)
