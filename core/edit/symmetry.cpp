#include "edit/symmetry.h"

#include <algorithm>
#include <ranges>

#include "base/bounds.h"
#include "character/character.h"
#include "edit/require_joint.h"

namespace sinew {
namespace {

// Shares of the skeleton's longest side, by which a joint may miss the mirror image of its partner.
constexpr double kStrangerGap = 0.01;
constexpr double kOwnGap = 0.04;
constexpr double kCousinGap = 0.35;
/// The plane passes through one of the first few joints, though the very first may be a control off to one side.
constexpr int kPlanesTried = 4;

double bestOffset(const Skeleton& skeleton, Vec3 normal, double size) {
  const auto answered = [&](int through) {
    const Symmetry plane{normal, dot(skeleton.positions[through], normal), {}};
    return std::ranges::count_if(skeleton.positions, [&](Vec3 point) {
      const Vec3 image = plane.reflected(point);
      return std::ranges::any_of(skeleton.positions,
                                 [&](Vec3 other) { return distance(other, image) <= kStrangerGap * size; });
    });
  };
  const int best = std::ranges::max(std::views::iota(0, std::min(kPlanesTried, skeleton.size())), {}, answered);
  return dot(skeleton.positions[best], normal);
}

/// Among the joints that have no partner yet. Those that hang from its parent's partner outrank any other.
int partnerOf(const Skeleton& skeleton, const Symmetry& symmetry, int joint, double size) {
  const Vec3 image = symmetry.reflected(skeleton.positions[joint]);
  const int parent = skeleton.parents[joint];
  const int aunt = parent == kNoJoint ? kNoJoint : symmetry.partners[parent];
  const double ownGap = distance(skeleton.positions[joint], image);
  int best = kNoJoint;
  double least = Bounds::kFar;
  for (int other = joint; other < skeleton.size(); ++other) {
    if (symmetry.partners[other] != kNoJoint) continue;
    const double gap = distance(skeleton.positions[other], image);
    const bool cousin = skeleton.parents[other] == aunt && (aunt != kNoJoint || parent == kNoJoint);
    // A sibling must be well across the plane, or a lone prop would pair with the spine beside it.
    const double cousinGap = aunt == parent ? std::min(kCousinGap * size, 0.45 * ownGap) : kCousinGap * size;
    const double allowed = other == joint ? kOwnGap * size : (cousin ? cousinGap : kStrangerGap * size);
    const double rank = cousin ? gap : gap + size;
    if (gap > allowed || rank >= least) continue;
    least = rank;
    best = other;
  }
  return best;
}

}  // namespace

Symmetry findSymmetry(const Skeleton& skeleton, Frame frame) {
  validate(frame);
  requireJoints(skeleton);
  const double size = boundsOf(skeleton.positions).longestSide();
  Symmetry symmetry{frame.left(), bestOffset(skeleton, frame.left(), size), std::vector(skeleton.size(), kNoJoint)};
  for (int j = 0; j < skeleton.size(); ++j) {
    if (symmetry.partners[j] != kNoJoint) continue;
    const int partner = partnerOf(skeleton, symmetry, j, size);
    if (partner == kNoJoint) continue;
    symmetry.partners[j] = partner;
    symmetry.partners[partner] = j;
  }
  return symmetry;
}

std::vector<Vec3> movedInMirror(const Skeleton& skeleton, Frame frame, int joint, Vec3 target) {
  const Symmetry symmetry = findSymmetry(skeleton, frame);
  requireJoint(skeleton, joint);
  const int partner = symmetry.partners[joint];
  const Vec3 move = target - skeleton.positions[joint];
  std::vector<Vec3> positions = skeleton.positions;
  positions[joint] = partner == joint ? target - symmetry.normal * dot(move, symmetry.normal) : target;
  if (partner != joint && partner != kNoJoint) positions[partner] += symmetry.reflectedVector(move);
  return positions;
}

}  // namespace sinew
