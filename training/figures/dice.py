"""Seeded random choices."""

import math
import random


class Dice(random.Random):
    def maybe(self, chance: float) -> bool:
        return self.random() < chance

    def sometimes(self, chance: float, low: float, high: float, otherwise: float = 0) -> float:
        return self.uniform(low, high) if self.maybe(chance) else otherwise

    def ratio(self, low: float, high: float) -> float:
        """Uniform in the logarithm, as suits a size."""
        return low * math.pow(high / low, self.random())

    def around(self, typical: float, spread: float) -> float:
        """Log-normal, and within two standard deviations."""
        return typical * math.exp(spread * max(-2, min(2, self.gauss())))

    def weighted[T](self, chances: dict[T, float]) -> T:
        return self.choices(list(chances), list(chances.values()))[0]
