#pragma once

#include <span>
#include <vector>

#include "bind/bones.h"
#include "bind/skin.h"

namespace sinew {

/// A bone as an artist would draw it. A joint may have several.
struct DrawnBone : Bone {
  /// For the first bone of a limb, its length over the width of the flesh at its start; otherwise 0.
  double slenderness = 0;

  bool operator==(const DrawnBone&) const = default;
};

/// Where limbs branch off in mirrored pairs, a joint's bones run only to its other children, as a spine does.
/// A joint with no other carries on in its parent's direction while it stays in the volume, or turns into a foot.
std::vector<DrawnBone> drawBones(const Skeleton& skeleton, std::span<const JointUse> uses, const Skin& skin);

}  // namespace sinew
