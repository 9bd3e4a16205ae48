"""Writes figures for reading: three significant digits, and a unit that fits."""


def duration(microseconds: float) -> str:
    return f"{digits(microseconds)} µs" if microseconds < 999.5 else f"{digits(microseconds / 1e3)} ms"


def size(count: float) -> str:
    return f"{digits(count / 1e3)} KB" if count < 999_500 else f"{digits(count / 1e6)} MB"


def digits(number: float) -> str:
    decimals = 2 if number < 9.995 else 1 if number < 99.95 else 0
    return f"{number:,.{decimals}f}"
