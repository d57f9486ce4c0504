#pragma once

#include <optional>
#include <span>
#include <vector>

#include "anatomy/anatomy.h"

namespace sinew {

/// What is left out stays as it was. Joints are numbered as before any change, and new ones after those.
struct JointChange {
  int joint = 0;
  std::optional<int> parent{};
  std::optional<Vec3> position{};
  std::optional<Role> role{};  ///< One that only one joint can have is taken from the joint that had it.
  bool removed = false;        ///< Its children go to its parent.
};

struct ChangedRig {
  Skeleton skeleton;  ///< Parents first, and otherwise in the order that they had.
  Anatomy anatomy;
  std::vector<Quat> axes;    ///< As in JointLabels.
  std::vector<int> sources;  ///< For each joint, its number in the changes.
  /// Why the body is a creature and not of the type that was asked for; or empty.
  std::string shortfall;
};

/// A joint that is added between two of one role, as in a spine or a tail, has that role too.
ChangedRig changedRig(const Rig& rig, std::span<const Quat> axes, BodyType body, std::span<const JointChange> changes);

}  // namespace sinew
