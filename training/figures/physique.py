"""A humanoid's proportions, from lifelike to absurd. Sizes are shares of its height, and thicknesses are radii."""

from figures.dice import Dice
from figures.space import between

# Half widths at the hips, the waist, the chest and the shoulders, and then half depths there, for a lifelike height.
_TRUNKS = {
    "man": ((0.095, 0.08, 0.095, 0.1), (0.062, 0.058, 0.07, 0.052)),
    "woman": ((0.1, 0.066, 0.08, 0.085), (0.062, 0.048, 0.06, 0.045)),
    "doll": ((0.085, 0.047, 0.062, 0.06), (0.055, 0.038, 0.05, 0.036)),
    "hero": ((0.085, 0.08, 0.135, 0.15), (0.06, 0.062, 0.095, 0.075)),
    "slab": ((0.105, 0.105, 0.105, 0.105), (0.06, 0.06, 0.06, 0.06)),
    "peg": ((0.09, 0.09, 0.085, 0.075), (0.075, 0.078, 0.072, 0.06)),
    "pear": ((0.17, 0.19, 0.145, 0.11), (0.15, 0.175, 0.125, 0.085)),
    "barrel": ((0.13, 0.17, 0.17, 0.13), (0.11, 0.15, 0.145, 0.1)),
    "skeleton": ((0.07, 0.018, 0.08, 0.07), (0.04, 0.018, 0.06, 0.04)),
    "stick": ((0.035, 0.03, 0.035, 0.035), (0.03, 0.028, 0.03, 0.028)),
}
_LIFELIKE = {"man": 5.0, "woman": 4, "doll": 1.5, "hero": 1, "barrel": 0.4, "skeleton": 0.3}
_STYLISED = {"man": 2.0, "woman": 1, "doll": 1, "hero": 2, "slab": 2.5, "peg": 3, "pear": 1.5, "barrel": 1.5}


class Physique:
    def __init__(self, dice: Dice) -> None:
        u, around = dice.uniform, dice.around
        self.lifelike = dice.maybe(0.36)
        self.licence = licence = u(0.04, 0.1) if self.lifelike else u(0.1, 0.33)  # How far each size strays.
        self.toon = toon = dice.sometimes(0.3, 0, 0.15) if self.lifelike else dice.sometimes(0.75, 0.05, 1)
        self.jointed = dice.maybe(0.07 if self.lifelike else 0.2)  # Of separate pieces, as a robot or a puppet is.

        self.head = around(0.135, licence) + 0.4 * toon
        self.neck = around(0.035, 0.3) * (1 - toon) if self.lifelike or dice.maybe(0.55) else -u(0, 0.2) * self.head
        below = 1 - self.head - self.neck
        legs = u(0.6, 0.665) if self.lifelike else dice.sometimes(0.2, 0.27, 0.74, u(0.5, 0.66) - toon * u(0, 0.22))
        self.hip = below * legs
        self.trunk = below - self.hip

        kind = dice.weighted(_LIFELIKE if self.lifelike else {**_STYLISED, "skeleton": 0.7, "stick": 0.5})
        stout = kind in ("pear", "barrel")
        bulk = around(1, licence + 0.03) * (1 + toon * u(-0.1, 0.45) * (not stout)) * (1.25 if legs < 0.45 else 1)
        flat = around(1, licence * 0.6) * (1 + toon * u(0, 0.25) * (not stout))
        self.widths = [min(0.33, around(bulk * size, licence * 0.4)) for size in _TRUNKS[kind][0]]
        self.depths = [min(0.3, around(bulk * size * flat, licence * 0.4)) for size in _TRUNKS[kind][1]]
        self.busty = kind in ("woman", "doll") and dice.maybe(0.8)

        flesh = {"skeleton": 0.5, "stick": 0.6, "doll": 0.78, "woman": 0.88, "hero": 1.3}.get(kind, 1.2 if stout else 1)
        flesh *= around(bulk**0.7, licence * 0.7)
        taper = u(0.45, 0.62) if self.lifelike else u(0.5, 1.15)
        upper = min(0.085, around(0.031 * flesh, licence * 0.8))
        wrist = upper * taper * dice.sometimes(licence, 1.2, 1.8, 1)
        self.arm_radii = (upper, around(between(upper, wrist, 0.6), licence * 0.5), wrist)
        self.arm = around(0.365 * below**0.85 * 0.97, licence * 0.7) * dice.sometimes(licence * 0.5, 1.1, 1.5, 1)
        self.upper_arm_share = around(0.52, 0.04)
        self.hand = around(0.105, licence) * (1 - 0.2 * toon)
        self.shoulder = self.widths[3] + upper * u(-0.3, 0.35)

        thigh = min(around(0.051 * flesh, licence * 0.7), 0.3 * self.hip, 0.62 * self.widths[0] + 0.008)
        ankle = thigh * taper * u(0.7, 0.95) * dice.sometimes(licence, 1.1, 1.6, 1)
        self.leg_radii = (thigh, around(between(thigh, ankle, 0.62), licence * 0.5), ankle)
        self.stance = max(self.widths[0] * u(0.47, 0.6), thigh * 0.85) * dice.sometimes(licence * 0.4, 1.2, 1.9, 1)
        self.crotch = min(u(0.04, 0.065) + stout * u(0, 0.04), 0.4 * self.hip)  # How far below the hip joints.
        self.ankle = min(around(0.048, 0.1 + licence * 0.5), 0.25 * self.hip)
        self.foot = around(0.14, licence) * (1 - 0.15 * toon)
        self.muscle = u(0.05, 0.2) if self.lifelike else dice.sometimes(0.5, 0, 0.3)
