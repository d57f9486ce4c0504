#include "export/joint_axes.h"

#include <algorithm>
#include <cmath>
#include <optional>

#include "anatomy/tetrapod.h"
#include "base/scalar.h"

namespace sinew {
namespace {

/// A limb whose direction has more than this share to the side is an arm or a wing.
constexpr double kSideways = 0.6;
/// A child that would turn its parent's bone by more than this starts a chain of its own.
constexpr double kSharpestBend = degrees(135);

/// How one joint's axes are to be found.
struct Aim {
  int heir = kNoJoint;  ///< The child that its bone runs to.
  Vec3 along;           ///< Where its bone points, if that is not for its heir to say.
  /// Set where a chain must start afresh: 0 for one that lies in the plane of symmetry, or the side that it reaches to.
  std::optional<double> outward;
};

/// At a fork, the bone goes on with the child that carries the most, and that leaves it straightest.
std::vector<Aim> aimsByShape(const Skeleton& skeleton) {
  const std::vector<Vec3>& at = skeleton.positions;
  std::vector<Aim> aims(skeleton.size());
  std::vector<double> reach(skeleton.size());
  std::vector<double> bestMerit(skeleton.size(), -1);
  for (int j = skeleton.size() - 1; j >= 0; --j) {
    const int parent = skeleton.parents[j];
    if (parent == kNoJoint) continue;
    const Vec3 bone = at[j] - at[parent];
    const double run = reach[j] + length(bone);
    reach[parent] = std::max(reach[parent], run);
    const int above = skeleton.parents[parent];
    const Vec3 arriving = above == kNoJoint ? kUnitY : normalized(at[parent] - at[above]);
    // A spine is not to be drawn aside by a limb that is longer than the neck.
    const double aside = std::abs(normalized(bone).x - arriving.x);
    const double merit = run * (2 + dot(arriving, normalized(bone)) + normalized(bone).z) * std::exp(-8 * aside);
    if (merit <= bestMerit[parent]) continue;
    bestMerit[parent] = merit;
    aims[parent].heir = j;
  }
  return aims;
}

/// Makes each joint from `first` down to `last` the heir of the one before.
void follow(const Skeleton& skeleton, int first, int last, std::vector<Aim>& aims) {
  if (last == kNoJoint || !isWithin(skeleton, last, first)) return;
  for (int j = last; j != first; j = skeleton.parents[j]) aims[skeleton.parents[j]].heir = j;
}

/// Towards the middle of its knuckles, and not along any one finger.
Vec3 alongHand(const Skeleton& skeleton, int wrist) {
  const Segment bone = bonesOf(skeleton)[wrist];
  return bone.to - bone.from;
}

void aimByRoles(const Skeleton& skeleton, const Tetrapod& roles, std::vector<Aim>& aims) {
  follow(skeleton, roles.hips(), roles.neck.empty() ? roles.chest() : roles.neck.back(), aims);
  if (!roles.neck.empty()) {
    // Ears, eyes and hair do not say which way a head points.
    aims[roles.neck.back()] = {.along = roles.onAllFours ? kUnitZ : kUnitY, .outward = {}};
  }
  for (const Side side : kSides) {
    for (const Limb* limb : {&roles.arms[side], &roles.legs[side]}) {
      const int first = limb->girdle == kNoJoint ? limb->upper : limb->girdle;
      follow(skeleton, first, limb->lower, aims);
      follow(skeleton, limb->lower, limb->end, aims);
      const bool isArm = limb == &roles.arms[side] && !roles.onAllFours;
      aims[limb->upper].outward = isArm ? outwardSign(side) : 0;
      if (!isArm) continue;
      aims[first].outward = outwardSign(side);
      aims[limb->end].along = alongHand(skeleton, limb->end);
    }
  }
}

Quat swungTo(Quat axes, Vec3 along) { return rotationBetween(axes * kUnitY, along) * axes; }

Quat firstOfChain(Vec3 along, double outward) {
  if (outward != 0) return swungTo(axisAngle(kUnitZ, -outward * kPi / 2), along);
  return swungTo(axisAngle(kUnitX, std::atan2(along.z, along.y)), along);
}

/// A leaf points as its parent's bone does, or straight on from its parent if that bone goes elsewhere.
Vec3 directionOf(const Skeleton& skeleton, const Aim& aim, int joint) {
  const std::vector<Vec3>& at = skeleton.positions;
  const Vec3 toHeir = aim.heir == kNoJoint ? Vec3{} : at[aim.heir] - at[joint];
  for (const Vec3 along : {aim.along, toHeir, at[joint] - at[skeleton.parents[joint]]}) {
    if (length(along) > 0) return normalized(along);
  }
  return kUnitY;
}

}  // namespace

std::vector<Quat> engineAxes(const Skeleton& skeleton, const Anatomy& anatomy) {
  validate(anatomy, skeleton);
  const Skeleton upright = toUpright(skeleton, anatomy.upright);
  std::vector<Aim> aims = aimsByShape(upright);
  if (anatomy.body != BodyType::Creature) aimByRoles(upright, *tetrapodOf(skeleton, anatomy), aims);

  std::vector<Quat> axes(skeleton.size());
  std::vector<bool> reachesOut(skeleton.size());
  for (int j = 0; j < skeleton.size(); ++j) {
    const int parent = skeleton.parents[j];
    if (parent == kNoJoint) continue;
    const BodyPart part = anatomy.roles.empty() ? BodyPart::None : anatomy.roles[j].part;
    if (part == BodyPart::Twist || part == BodyPart::Socket) {
      axes[j] = axes[parent];
      continue;
    }
    const Vec3 along = directionOf(upright, aims[j], j);
    // Carrying the parent's axes on, with no twist, keeps the roll alike down a limb and across a hand's fingers.
    const bool goesOn = !aims[j].outward && (aims[parent].heir == j || reachesOut[parent]) &&
                        angleBetween(axes[parent] * kUnitY, along) < kSharpestBend;
    const double outward = aims[j].outward.value_or(std::abs(along.x) > kSideways ? std::copysign(1.0, along.x) : 0);
    axes[j] = normalized(goesOn ? swungTo(axes[parent], along) : firstOfChain(along, outward));
    reachesOut[j] = goesOn ? reachesOut[parent] : outward != 0;
  }
  for (Quat& one : axes) one = conjugate(anatomy.upright.uprighting()) * one;
  return axes;
}

}  // namespace sinew
