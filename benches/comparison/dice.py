"""Random numbers that are the same under every Python."""


class Dice:
    def __init__(self, seed: int) -> None:
        self.state = seed

    def within(self, size: float) -> float:
        """Between -size and size, to four decimals."""
        return round((self._roll() / 2**23 - 1) * size, 4)

    def below(self, count: int) -> int:
        return self._roll() % count

    def _roll(self) -> int:
        """The 24 high bits of a linear congruential generator."""
        self.state = (self.state * 1664525 + 1013904223) % 2**32
        return self.state >> 8
