#pragma once

#include <span>
#include <string>
#include <vector>

#include "rig/pose.h"
#include "rig/skeleton.h"

namespace sinew {

/// Timed poses of one skeleton.
struct Clip {
  std::string name;
  bool loops = false;            ///< Whether the last key is the first again, apart from travel.
  std::vector<double> times;     ///< Seconds from 0 up, rising; at least one.
  std::vector<JointPose> poses;  ///< For each key, one for each joint.

  double duration() const { return times.back(); }
  std::size_t jointCount() const { return poses.size() / times.size(); }

  std::span<const JointPose> key(std::size_t k) const {
    return std::span(poses).subspan(k * jointCount(), jointCount());
  }
  std::span<JointPose> key(std::size_t k) { return std::span(poses).subspan(k * jointCount(), jointCount()); }
};

/// Refuses a clip whose times do not rise, or whose poses are not whole, finite and of unit rotations.
void validate(const Clip& clip, const Skeleton& skeleton);

/// The pose at `seconds`, held beyond either end. It interpolates articulations and rebuilds the offsets, since
/// blending offsets would shorten bones.
void samplePose(const Skeleton& skeleton, const Clip& clip, double seconds, std::span<JointPose> out);

/// How far the first root has moved by the clip's last key.
Vec3 travelOf(const Clip& clip);

}  // namespace sinew
