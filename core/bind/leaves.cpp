#include "bind/leaves.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/scalar.h"

namespace sinew {
namespace {

// In lengths of the parent's bone.
constexpr double kWellBeyond = 0.15;
constexpr double kShortestFoot = 0.3;
constexpr double kLongestFoot = 1.5;
constexpr double kShortestFootInRadii = 2.5;
/// The cosine of its angle with the parent's bone.
constexpr double kSteepestFoot = 0.45;

/// Tells whether a point is nearest to the parent's bone, or to a leaf at its end.
class Claimant {
 public:
  Claimant(std::span<const Bone> bones, const Segment& parentBone) : bones_(bones), parentBone_(parentBone) {}

  bool claims(Vec3 point) {
    const double own = squaredDistance(closestPoint(parentBone_, point), point);
    const auto outranks = [&](const Bone& bone) {
      const auto& [from, to] = bone.segment;
      if (from == parentBone_.from) return false;
      return (from == parentBone_.to && to != from) ||
             squaredDistance(closestPoint(bone.segment, point), point) < 0.99 * own;
    };
    // Neighbouring points mostly lose to the same bone.
    if (outranks(bones_[lastWinner_])) return false;
    const auto winner = std::ranges::find_if(bones_, outranks);
    if (winner != bones_.end()) lastWinner_ = winner - bones_.begin();
    return winner == bones_.end();
  }

 private:
  std::span<const Bone> bones_;
  Segment parentBone_;
  std::size_t lastWinner_ = 0;
};

}  // namespace

bool hasSkinBeyond(const Skin& skin, std::span<const Bone> bones, const Segment& parentBone) {
  const Vec3 along = parentBone.to - parentBone.from;
  const double squaredLength = dot(along, along);
  Claimant claimant(bones, parentBone);
  for (std::size_t node = 0; node < skin.proxy.areas.size(); ++node) {
    const Vec3 point = skin.proxy.mesh.positions[node];
    const Vec3 outward = point - parentBone.to;
    const double beyond = dot(outward, along) / squaredLength;
    const bool far = beyond > kWellBeyond;
    if (far && dot(outward, skin.proxy.normals[node]) >= 0 && claimant.claims(point)) return true;
  }
  return false;
}

std::optional<Vec3> tipBeside(const Skin& skin, std::span<const Bone> bones, const Segment& parentBone) {
  const Vec3 along = normalized(parentBone.to - parentBone.from);
  const double boneLength = distance(parentBone.from, parentBone.to);
  double farthest =
      std::max(kShortestFoot * boneLength, kShortestFootInRadii * fleshRadius(skin.volume, parentBone, 0.75));
  Claimant claimant(bones, parentBone);
  std::optional<Vec3> tip;
  for (std::size_t node = 0; node < skin.proxy.areas.size(); ++node) {
    const Vec3 point = skin.proxy.mesh.positions[node];
    const Vec3 outward = point - parentBone.to;
    if (dot(outward, outward) <= square(farthest) || dot(outward, outward) > square(kLongestFoot * boneLength))
      continue;
    const double reach = length(outward);
    const bool sideways = std::abs(dot(outward, along)) < kSteepestFoot * reach;
    if (!sideways || dot(outward, skin.proxy.normals[node]) < 0 || !claimant.claims(point)) continue;
    if (skin.volume.airAlong({parentBone.to, point}) > 0) continue;
    farthest = reach;
    tip = point;
  }
  return tip;
}

double fleshRadius(const Volume& volume, const Segment& bone, double along) {
  constexpr int kRays = 8;
  const Vec3 axis = normalized(bone.to - bone.from);
  // Mirrored bones get mirrored rays, whichever axis the mirror is across.
  const Vec3 first = normalized(cross(axis, std::abs(axis.z) < 0.9 ? kUnitZ : kUnitY));
  std::array<double, kRays> runs{};
  for (int ray = 0; ray < kRays; ++ray) {
    runs[ray] = volume.runFrom(lerp(bone.from, bone.to, along), axisAngle(axis, 2 * kPi * ray / kRays) * first);
  }
  std::ranges::sort(runs);
  return std::max(volume.grid.cellSize, (runs[1] + runs[2] + runs[3]) / 3);
}

}  // namespace sinew
