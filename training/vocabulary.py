"""What the model is asked, in the order in which it answers. The core reads its outputs in the same order."""

from enum import IntEnum


class Body(IntEnum):
    HUMANOID = 0
    QUADRUPED = 1
    CREATURE = 2


class Label(IntEnum):
    TORSO = 0
    HEAD = 1
    ARM = 2  # Or a front leg.
    LEG = 3
    TAIL = 4
    WING = 5  # Or a fin.
    HAIR = 6  # All that is on the head but is not skull: hats, horns and ears too.
    CLOTH = 7  # All that hangs on the trunk: packs and saddles too.
    PROP = 8
    BASE = 9


def _landmarks(plan: str, middle: str, paired: str) -> list[str]:
    sided = [f"{side}.{name}" for side in ("left", "right") for name in paired.split()]
    return [f"{plan}.{name}" for name in middle.split() + sided]


LANDMARKS = _landmarks(
    "humanoid", "hips spine chest neck head crown", "collar shoulder elbow wrist fingertip hip knee ankle toes"
) + _landmarks(
    "animal",
    "hips spine chest neck head nose tailBase tailMiddle tailTip",
    "shoulder elbow wrist frontPaw hip knee hock hindPaw",
)

# For each landmark, the index of its twin on the other side.
TWINS = [
    LANDMARKS.index(name.replace("left", "right") if "left" in name else name.replace("right", "left"))
    for name in LANDMARKS
]

UP_AXES = 6  # +X, -X, +Y, -Y, +Z, -Z
UPRIGHT = 2
HEADINGS = 24  # Equal turns about +Y, from +Z towards +X.
VOTE_CHANNELS = 5  # A logit, an offset, and the logarithm of a spread.
VOTE_STRIDE = 4  # Input cells along the side of a cell that votes.
LABEL_STRIDE = 2  # Input cells along the side of a cell that labels them.
