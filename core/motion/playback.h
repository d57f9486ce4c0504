#pragma once

#include <span>
#include <utility>
#include <vector>

#include "base/affine.h"
#include "rig/clip.h"

namespace sinew {

/// A place for each key of a clip.
using Track = std::vector<Vec3>;

/// Reads a clip in upright space, without the copy that would double a long capture's memory. It borrows the clip and
/// its skeleton.
class Playback {
 public:
  /// With a `rest`, which has each joint's rotation in upright space, turns count from that pose and not from bind.
  Playback(const Clip& clip, const Skeleton& skeleton, Frame frame = {}, bool mirror = false,
           std::vector<Quat> rest = {})
      : clip_(clip),
        bind_(skeleton.positions),
        rest_(std::move(rest)),
        uprighting_{{frame.toUpright(kUnitX), frame.toUpright(kUnitY), frame.toUpright(kUnitZ)}, {}},
        mirror_(mirror) {}

  const std::vector<double>& times() const { return clip_.times; }
  std::size_t keys() const { return clip_.times.size(); }

  Vec3 at(int joint, std::size_t key) const {
    const Vec3 place = uprighting_.linear(bind_[joint] + poseOf(joint, key).offset);
    return mirror_ ? mirrorX(place) : place;
  }

  Quat turn(int joint, std::size_t key) const {
    const Quat filed = poseOf(joint, key).rotation;
    const Vec3 axis = uprighting_.linear(filed.imaginary());
    Quat upright{axis.x, axis.y, axis.z, filed.w};
    if (!rest_.empty()) upright = upright * conjugate(rest_[joint]);
    return mirror_ ? mirrorX(upright) : upright;
  }

  Track trackOf(int joint, double scale = 1) const {
    Track track(keys());
    for (std::size_t k = 0; k < track.size(); ++k) track[k] = at(joint, k) * scale;
    return track;
  }

 private:
  const JointPose& poseOf(int joint, std::size_t key) const { return clip_.poses[key * bind_.size() + joint]; }

  const Clip& clip_;
  std::span<const Vec3> bind_;
  std::vector<Quat> rest_;
  Affine uprighting_;
  bool mirror_;
};

}  // namespace sinew
