#pragma once

#include <span>
#include <vector>

#include "anatomy/tetrapod.h"
#include "clips/stage.h"

namespace sinew {

/// Blending joints' rotations drags a planted foot. This notes how each foot should move, and then bends the legs so
/// that it does. It does nothing for a creature.
class Footing {
 public:
  /// The stage must outlive it.
  Footing(const Stage& stage, const Rig& rig);

  /// Where each foot's ankle, hock or wrist is.
  std::vector<Vec3> feetIn(std::span<const JointPose> pose) const;

  /// `wanted` has the feet at each key of `clip`. Their heights are kept to, and their moves along the floor from key
  /// to key. Each foot still ends where the clip has it: it makes up the difference in the air, close to the time
  /// `from` and `to` that was blended, or takes a step for it.
  void keep(Clip& clip, std::span<const std::vector<Vec3>> wanted, double from, double to) const;

 private:
  void reach(std::span<JointPose> pose, const Limb& leg, Vec3 target) const;
  /// For each key, how far the body must sink for every foot to reach its target.
  std::vector<double> crouchFor(const Clip& clip, std::span<const std::vector<Vec3>> targets) const;
  Vec3 at(std::span<const JointPose> pose, int joint) const;

  const Stage* stage_;
  std::vector<Limb> legs_;  ///< Left and right, and the hind ones first.
};

}  // namespace sinew
