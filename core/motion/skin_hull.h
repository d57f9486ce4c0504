#pragma once

#include <span>
#include <vector>

#include "character/character.h"

namespace sinew {

/// The outermost points of the skin of some joints, which are enough to lay that part of a body on the floor.
class SkinHull {
 public:
  SkinHull() = default;
  /// Of the joints in `roots` and all beneath them, less those in and beneath `without`. `body` is in upright space.
  /// What it wears or holds is left out, and so is skin that is below `above` at bind.
  SkinHull(const Body& body, std::span<const int> roots, std::span<const int> without = {}, double above = -1e300);

  std::vector<Vec3> posed(const Skeleton& skeleton, std::span<const JointPose> pose) const;

  /// How far its lowest point is above `floor`; 0 if it has no skin.
  double heightOver(double floor, const Skeleton& skeleton, std::span<const JointPose> pose) const;

  /// Swings it about its first root: up until it is out of the floor, or else `droop` of the way down to the floor.
  void settle(double floor, double droop, const Skeleton& skeleton, std::span<JointPose> pose) const;

 private:
  struct Point {
    Vec3 place;
    Influences influences;
  };

  int root_ = kNoJoint;
  std::vector<int> joints_;
  std::vector<Point> points_;
};

/// In upright space, and with no more of a dense skin than it takes to measure it.
Body uprightBody(const Body& body);

}  // namespace sinew
