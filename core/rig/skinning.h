#pragma once

#include <cstdint>
#include <span>

#include "base/affine.h"
#include "rig/pose.h"
#include "rig/weights.h"

namespace sinew {

enum class Blending : std::uint8_t {
  Linear,          ///< What engines do with glTF. A twisted joint loses volume.
  DualQuaternion,  ///< Kavan et al., "Skinning with Dual Quaternions", 2007. Every vertex moves rigidly.
};

/// The map from the bind pose.
Affine skinTransform(const Skeleton& skeleton, std::span<const JointPose> pose, const Influences& influences,
                     Blending blending);

/// Where linear blending takes a point of the bind pose.
inline Vec3 skinPoint(const Skeleton& skeleton, std::span<const JointPose> pose, const Influences& influences,
                      Vec3 point) {
  return skinTransform(skeleton, pose, influences, Blending::Linear)(point);
}

/// The weighted mean of the influencing joints' rotations.
Quat skinRotation(std::span<const JointPose> pose, const Influences& influences);

}  // namespace sinew
