#include "motion/poser.h"

#include "base/affine.h"
#include "base/error.h"

namespace sinew {

std::vector<Limb> UprightRig::feet() const {
  std::vector<Limb> limbs(roles.legs.begin(), roles.legs.end());
  if (roles.onAllFours) limbs.insert(limbs.end(), roles.arms.begin(), roles.arms.end());
  return limbs;
}

double UprightRig::legLength() const {
  double sum = 0;
  for (const Limb& leg : roles.legs) sum += lengthOf(skeleton, leg) + distance(at(leg.end), at(soleOf(leg)));
  return sum / 2;
}

void turnJoints(const Skeleton& skeleton, const Turns& turns, std::span<JointPose> out) {
  for (int j = 0; j < skeleton.size(); ++j) {
    const int parent = skeleton.parents[j];
    const JointPose above = parent == kNoJoint ? JointPose{} : out[parent];
    const Vec3 bone = parent == kNoJoint ? Vec3{} : skeleton.positions[j] - skeleton.positions[parent];
    const std::optional<Quat>& turn = turns[j];
    out[j] = {turn ? normalized(*turn) : above.rotation, above.offset + above.rotation * bone - bone};
  }
}

void strikePose(const UprightRig& rig, const Turns& turns, Vec3 hipsOffset, std::span<JointPose> out) {
  const Skeleton& skeleton = rig.skeleton;
  turnJoints(skeleton, turns, out);
  for (const Limb& limb : rig.feet()) {
    for (const auto& [above, joint] : {std::pair{limb.lower, limb.end}, std::pair{limb.end, limb.tip}}) {
      if (joint == kNoJoint || isWithin(skeleton, joint, above)) continue;
      const Vec3 bone = rig.at(joint) - rig.at(above);
      const Vec3 shift = out[above].offset + out[above].rotation * bone - bone - out[joint].offset;
      for (int j = joint; j < skeleton.size(); ++j) out[j].offset += isWithin(skeleton, j, joint) ? shift : Vec3{};
    }
  }
  const Vec3 correction = hipsOffset - rig.hipsOffset(out);
  for (JointPose& pose : out) pose.offset += correction;
}

void turnAlong(std::span<const int> chain, Quat first, Quat last, Turns& turns) {
  for (std::size_t i = 0; i < chain.size(); ++i) {
    turns[chain[i]] =
        slerp(first, last, chain.size() == 1 ? 1 : static_cast<double>(i) / static_cast<double>(chain.size() - 1));
  }
}

void validate(const MotionOptions& options) {
  const auto requireWithin = [](const char* option, double value, double least, double most) {
    const bool inRange = value >= least && value <= most;
    if (!inRange)
      throw Error(ErrorCode::BadInput, "The motion's {} must be from {} to {}, and not {}.", option, least, most,
                  value);
  };
  requireWithin("energy", options.energy, -1, 1);
  requireWithin("stride", options.stride, -1, 1);
  requireWithin("posture", options.posture, -1, 1);
  requireWithin("arm space", options.armSpace, -30, 45);
}

Clip finishClip(Clip clip, Frame frame, std::array<int, 2> hips, bool inPlace) {
  const auto hipsAt = [&](std::size_t key) {
    return midpoint(clip.key(key)[hips[0]].offset, clip.key(key)[hips[1]].offset);
  };
  const Affine toModel{{frame.left(), direction(frame.up), frame.ahead()}, {}};
  const Vec3 start = hipsAt(0);
  const Vec3 end = hipsAt(clip.times.size() - 1);
  const double span = clip.duration() - clip.times.front();
  for (std::size_t k = 0; k < clip.times.size(); ++k) {
    const Vec3 steady = lerp(start, end, span > 0 ? (clip.times[k] - clip.times.front()) / span : 0);
    const Vec3 drift = inPlace ? Vec3{steady.x, 0, steady.z} : Vec3{};
    for (auto& [rotation, offset] : clip.key(k)) {
      const Vec3 axis = toModel.linear(rotation.imaginary());
      rotation = {axis.x, axis.y, axis.z, rotation.w};
      offset = toModel.linear(offset - drift);
    }
  }
  return clip;
}

}  // namespace sinew
