#include "clips/mirror.h"

#include <algorithm>
#include <utility>

#include "base/bounds.h"
#include "clips/stage.h"
#include "edit/symmetry.h"

namespace sinew {
namespace {

int auntOf(const Skeleton& skeleton, const std::vector<int>& twins, int joint) {
  return skeleton.parents[joint] == kNoJoint ? kNoJoint : twins[skeleton.parents[joint]];
}

/// Of the free joints with the opposite role, the nearest to its image. One that hangs from its parent's twin is first.
int twinByRole(const Stage& stage, const std::vector<Role>& roles, const std::vector<int>& twins, int joint) {
  const Skeleton& skeleton = stage.skeleton();
  const Vec3 middle = skeleton.positions[stage.hips()];
  const Vec3 image = middle + mirrorX(skeleton.positions[joint] - middle);
  const Role opposite{roles[joint].part, roles[joint].side == Left ? Right : Left};
  const int aunt = auntOf(skeleton, twins, joint);
  int best = kNoJoint;
  std::pair least{true, Bounds::kFar};
  for (int other = 0; other < skeleton.size(); ++other) {
    const std::pair rank{skeleton.parents[other] != aunt, distance(skeleton.positions[other], image)};
    if (roles[other] != opposite || twins[other] != kNoJoint || rank >= least) continue;
    least = rank;
    best = other;
  }
  return best;
}

/// For each joint: its twin, itself if it is on the midline, or kNoJoint. Roles decide, and places where there are
/// none, or where the two sides were read differently and only places agree with the tree.
std::vector<int> twinsOf(const Stage& stage, const std::vector<Role>& roles) {
  const Skeleton& skeleton = stage.skeleton();
  const std::vector<int> byPlace = findSymmetry(skeleton, Frame{}).partners;
  std::vector<int> twins(skeleton.size(), kNoJoint);
  for (int j = 0; j < skeleton.size(); ++j) {
    const bool onMidline = roles[j].part >= BodyPart::Hips && roles[j].part <= BodyPart::Tail;
    if (onMidline || isWithin(skeleton, stage.hips(), j)) twins[j] = j;
  }
  for (int j = 0; j < skeleton.size(); ++j) {
    if (twins[j] != kNoJoint) continue;
    const auto isCousin = [&](int other) {
      return other != kNoJoint && skeleton.parents[other] == auntOf(skeleton, twins, j);
    };
    const int role = roles[j].side ? twinByRole(stage, roles, twins, j) : kNoJoint;
    int place = byPlace[j];
    if (place != kNoJoint && (twins[place] != kNoJoint || (roles[place].side && !roles[j].side))) place = kNoJoint;
    const bool byTree = !isCousin(role) && isCousin(place) && place != j;
    twins[j] = role == kNoJoint || byTree ? place : role;
    if (twins[j] != kNoJoint) twins[twins[j]] = j;
  }
  return twins;
}

/// For each joint, the turn that lays its bone along the image of its twin's at bind. Feet stay flat.
std::vector<Quat> alignmentsOf(const Skeleton& skeleton, const Anatomy& anatomy, const std::vector<Role>& roles,
                               const std::vector<int>& twins) {
  constexpr std::array kAimed{BodyPart::UpperArm, BodyPart::LowerArm, BodyPart::UpperLeg,
                              BodyPart::LowerLeg, BodyPart::Leg,      BodyPart::Wing};
  std::vector<int> next(skeleton.size(), kNoJoint);
  for (const Chain& chain : anatomy.chains) {
    for (std::size_t i = 1; i < chain.joints.size(); ++i) next[chain.joints[i - 1]] = chain.joints[i];
  }
  const std::vector<Vec3>& at = skeleton.positions;
  std::vector<Quat> alignments(skeleton.size());
  for (int j = 0; j < skeleton.size(); ++j) {
    const BodyPart part = roles[j].part;
    const bool isPaw = anatomy.body == BodyType::Quadruped && part == BodyPart::Hand;
    if (skeleton.parents[j] == kNoJoint || part == BodyPart::Foot || isPaw) continue;
    const Quat above = alignments[j] = alignments[skeleton.parents[j]];
    if (!std::ranges::contains(kAimed, part) || next[j] == kNoJoint) continue;
    if (twins[j] == kNoJoint || twins[next[j]] == kNoJoint) continue;
    alignments[j] = rotationBetween(above * (at[next[j]] - at[j]), mirrorX(at[twins[next[j]]] - at[twins[j]])) * above;
  }
  return alignments;
}

}  // namespace

Clip mirroredClip(const Rig& rig, const Clip& clip) {
  Stage stage(rig);
  Clip image = stage.enter(clip);
  const Skeleton& skeleton = stage.skeleton();
  std::vector<Role> roles = rig.anatomy.roles;
  roles.resize(skeleton.size());
  const std::vector<int> twins = twinsOf(stage, roles);
  const std::vector<Quat> alignments = alignmentsOf(skeleton, rig.anatomy, roles, twins);

  std::vector<Articulation> own(skeleton.size());
  std::vector<Articulation> swapped(skeleton.size());
  std::vector<Quat> turns(skeleton.size());
  for (std::size_t k = 0; k < image.times.size(); ++k) {
    const std::span<JointPose> pose = image.key(k);
    const Vec3 place = mirrorX(stage.placeOf(pose));
    articulate(skeleton, pose, own);
    for (int j = 0; j < skeleton.size(); ++j) {
      const int parent = skeleton.parents[j];
      const int twin = twins[j] == kNoJoint && parent == kNoJoint ? j : twins[j];
      const Quat above = parent == kNoJoint ? Quat{} : turns[parent];
      turns[j] = twin == kNoJoint ? above * own[j].rotation : mirrorX(pose[twin].rotation) * alignments[j];
      swapped[j] = {conjugate(above) * turns[j], twin == kNoJoint ? own[j].shift : mirrorX(own[twin].shift)};
    }
    compose(skeleton, swapped, pose);
    stage.stand(pose, 0, place);
  }
  return stage.leave(std::move(image));
}

}  // namespace sinew
