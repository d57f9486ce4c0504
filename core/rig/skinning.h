#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "rig/pose.h"
#include "rig/weights.h"

namespace sinew {

enum class Blending : std::uint8_t {
  Linear,          ///< What engines do with glTF. A twisted joint loses volume.
  DualQuaternion,  ///< Kavan et al., "Skinning with Dual Quaternions", 2007. Every vertex moves rigidly.
};

/// An affine map from the bind pose.
struct SkinTransform {
  std::array<Vec3, 3> columns{};
  Vec3 shift;

  Vec3 operator()(Vec3 point) const {
    return columns[0] * point.x + columns[1] * point.y + columns[2] * point.z + shift;
  }
  /// The factor by which it changes volume.
  double determinant() const { return dot(columns[0], cross(columns[1], columns[2])); }
};

SkinTransform skinTransform(const Skeleton& skeleton, std::span<const JointPose> pose, const Influences& influences,
                            Blending blending);

/// Where linear blending takes a point of the bind pose.
inline Vec3 skinPoint(const Skeleton& skeleton, std::span<const JointPose> pose, const Influences& influences,
                      Vec3 point) {
  return skinTransform(skeleton, pose, influences, Blending::Linear)(point);
}

/// The weighted mean of the influencing joints' rotations.
Quat skinRotation(std::span<const JointPose> pose, const Influences& influences);

}  // namespace sinew
