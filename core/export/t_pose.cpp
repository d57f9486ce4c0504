#include "export/t_pose.h"

#include <cmath>
#include <utility>

#include "anatomy/tetrapod.h"
#include "base/scalar.h"
#include "export/rebinding.h"

namespace sinew {
namespace {

/// A palm that seems to need more of a twist than this has had its thumb mistaken.
constexpr double kMostPalmTwist = degrees(120);
/// A foot that seems to be splayed by more than this is too short to tell.
constexpr double kMostSplay = degrees(70);

/// Poses an upright skeleton one turn after another, as an artist would.
class Mannequin {
 public:
  Mannequin(Skeleton skeleton, const Tetrapod& roles) : skeleton_(std::move(skeleton)), pose_(skeleton_.size()) {
    // A hand or a foot that hangs from an IK control must still follow its limb.
    for (const Side side : kSides) {
      for (const Limb& limb : {roles.arms[side], roles.legs[side]}) {
        if (!isWithin(skeleton_, limb.end, limb.lower) && !isWithin(skeleton_, limb.lower, limb.end))
          leaders_[limb.end] = limb.lower;
      }
    }
  }

  const std::vector<JointPose>& pose() const { return pose_; }
  Vec3 at(int joint) const { return skeleton_.positions[joint] + pose_[joint].offset; }

  void turn(int joint, Quat rotation) {
    const Vec3 pivot = at(joint);
    for (int j = 0; j < skeleton_.size(); ++j) {
      if (follows(j, joint))
        pose_[j] = {rotation * pose_[j].rotation, pivot + rotation * (at(j) - pivot) - skeleton_.positions[j]};
    }
  }

  void aim(int joint, Vec3 point, Vec3 along) { turn(joint, rotationBetween(point - at(joint), along)); }

  void move(int joint, Vec3 offset) {
    for (int j = 0; j < skeleton_.size(); ++j) {
      if (follows(j, joint)) pose_[j].offset += offset;
    }
  }

 private:
  bool follows(int joint, int leader) const {
    while (joint != leader && joint != kNoJoint) joint = leaders_[joint];
    return joint == leader;
  }

  Skeleton skeleton_;
  std::vector<int> leaders_ = skeleton_.parents;
  std::vector<JointPose> pose_;
};

/// `fingers` are those beside the thumb, in order away from it.
void flattenHand(Mannequin& mannequin, const Limb& arm, std::span<const std::vector<int>> fingers, Vec3 outward) {
  Vec3 knuckles;
  for (const std::vector<int>& finger : fingers)
    knuckles += mannequin.at(finger[0]) / static_cast<double>(fingers.size());
  mannequin.aim(arm.end, knuckles, outward);

  // With the palm down, the thumb's side is to the front. The forearm takes half of the twist, as a real one does.
  const Vec3 across = mannequin.at(fingers.front()[0]) - mannequin.at(fingers.back()[0]);
  if (const double twist = std::atan2(across.y, across.z); fingers.size() > 1 && std::abs(twist) < kMostPalmTwist) {
    for (const int joint : {arm.lower, arm.end}) mannequin.turn(joint, axisAngle(kUnitX, twist / 2));
  }
  for (const std::vector<int>& finger : fingers) {
    for (std::size_t i = 1; i < finger.size(); ++i) mannequin.aim(finger[i - 1], mannequin.at(finger[i]), outward);
  }
}

void straighten(Mannequin& mannequin, const Limb& limb, Vec3 along) {
  mannequin.aim(limb.upper, mannequin.at(limb.lower), along);
  mannequin.aim(limb.lower, mannequin.at(limb.end), along);
}

/// Radians from straight ahead, towards the left. With no toes, it is the long axis of the foot's skin from above.
double splayOf(const Body& body, const Limb& leg, Frame frame) {
  const std::vector<Vec3>& joints = body.skeleton.positions;
  if (leg.tip != kNoJoint) {
    const Vec3 foot = frame.toUpright(joints[leg.tip] - joints[leg.end]);
    return std::hypot(foot.x, foot.z) > 0.2 * length(foot) ? std::atan2(foot.x, foot.z) : 0;
  }
  std::vector<Vec3> skin;
  for (std::size_t v = 0; v < body.weights.size(); ++v) {
    if (isWithin(body.skeleton, body.weights[v].joints[0], leg.end))
      skin.push_back(frame.toUpright(body.mesh.positions[v]));
  }
  Vec3 middle;
  for (const Vec3 point : skin) middle += point / static_cast<double>(skin.size());
  double slant = 0;
  double excess = 0;
  double spread = 0;
  for (const Vec3 point : skin) {
    const Vec3 p = point - middle;
    slant += 2 * p.x * p.z;
    excess += p.z * p.z - p.x * p.x;
    spread += p.z * p.z + p.x * p.x;
  }
  return std::hypot(slant, excess) > 0.3 * spread ? std::atan2(slant, excess) / 2 : 0;
}

std::vector<JointPose> tPoseOf(const Body& body, const Tetrapod& roles, Reposing what) {
  const Skeleton& skeleton = body.skeleton;
  Mannequin mannequin(toUpright(skeleton, roles.frame), roles);
  const bool whole = what == Reposing::Whole;
  double sunk = 0;
  for (const Side side : kSides) {
    const Limb& arm = roles.arms[side];
    const Vec3 outward = kUnitX * outwardSign(side);
    if (whole) straighten(mannequin, arm, outward);
    const auto& [palm, fingers] = roles.hands[side];
    if (palm == arm.end && !fingers.empty()) {
      if (whole) flattenHand(mannequin, arm, std::span(fingers).subspan(1), outward);
      const std::vector<int>& thumb = fingers.front();
      for (std::size_t i = 1; i < thumb.size(); ++i)
        mannequin.aim(thumb[i - 1], mannequin.at(thumb[i]), outward + kUnitZ);
    }

    const Limb& leg = roles.legs[side];
    if (whole) straighten(mannequin, leg, -kUnitY);
    mannequin.turn(leg.end, conjugate(mannequin.pose()[leg.end].rotation));
    if (const double splay = splayOf(body, leg, roles.frame); std::abs(splay) < kMostSplay)
      mannequin.turn(leg.end, axisAngle(kUnitY, -splay));
    sunk -= mannequin.pose()[leg.end].offset.y / 2;
  }
  mannequin.move(roles.hips(), kUnitY * sunk);

  std::vector<JointPose> pose = mannequin.pose();
  for (JointPose& joint : pose)
    joint = {roles.frame.fromUpright(normalized(joint.rotation)), roles.frame.fromUpright(joint.offset)};
  return pose;
}

}  // namespace

Character inTPose(Character character, Reposing what) {
  const Body& body = character.body;
  requireJoints(body.skeleton);
  const std::vector<JointPose> pose = tPoseOf(body, requireHumanoid(body.skeleton, body.anatomy, "The rig"), what);
  return boundInPose(std::move(character), pose);
}

}  // namespace sinew
