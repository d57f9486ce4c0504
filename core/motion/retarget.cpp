#include "motion/retarget.h"

#include <algorithm>
#include <utility>

#include "base/limits.h"
#include "base/reach.h"
#include "motion/foot_plant.h"

namespace sinew {
namespace {

/// The rig as a mirror shows it, in which its left limbs are right ones.
UprightRig mirrored(UprightRig rig) {
  for (Vec3& position : rig.skeleton.positions) position = mirrorX(position);
  std::swap(rig.roles.arms[Left], rig.roles.arms[Right]);
  std::swap(rig.roles.legs[Left], rig.roles.legs[Right]);
  std::swap(rig.roles.hands[Left], rig.roles.hands[Right]);
  return rig;
}

Clip inUprightSpace(Clip clip, Frame frame, bool mirror) {
  for (auto& [rotation, offset] : clip.poses) {
    rotation = normalized(frame.toUpright(rotation));
    offset = frame.toUpright(offset);
    if (!mirror) continue;
    rotation = mirrorX(rotation);
    offset = mirrorX(offset);
  }
  return clip;
}

/// Where a joint between a limb's own three bends, or the source's IK has stretched it, a joint's rotation does not aim
/// it at the next. This makes it do so.
void aimLimbs(const UprightRig& rig, Clip& clip) {
  std::vector<std::pair<int, int>> bones;
  for (const Side side : kSides) {
    for (const Limb& limb : {rig.roles.arms[side], rig.roles.legs[side]}) {
      bones.insert(bones.end(), {{limb.upper, limb.lower}, {limb.lower, limb.end}, {limb.end, rig.soleOf(limb)}});
    }
  }
  std::erase_if(bones, [&](const auto& bone) {
    return bone.first == bone.second || rig.skeleton.parents[bone.second] == bone.first;
  });
  for (std::size_t k = 0; k < clip.times.size(); ++k) {
    const std::span<JointPose> pose = clip.key(k);
    for (const auto& [from, to] : bones) {
      Quat& rotation = pose[from].rotation;
      rotation =
          rotationBetween(rotation * (rig.at(to) - rig.at(from)), rig.at(to, pose) - rig.at(from, pose)) * rotation;
    }
  }
}

Clip transfer(const UprightRig& source, const Clip& played, const UprightRig& target,
              const std::vector<JointLink>& links) {
  const double scale = target.legLength() / source.legLength();
  Clip clip{played.name, played.loops, played.times,
            std::vector<JointPose>(played.times.size() * target.skeleton.size())};
  Turns turns(target.skeleton.size());
  for (std::size_t k = 0; k < clip.times.size(); ++k) {
    const std::span<const JointPose> pose = played.key(k);
    for (const JointLink& link : links) {
      turns[link.target] =
          slerp(pose[link.source].rotation, pose[link.nextSource].rotation, link.blend) * link.alignment;
    }
    strikePose(target, turns, source.hipsOffset(pose) * scale, clip.key(k));
  }
  plantFeet(source, played, target, clip);
  return clip;
}

UprightRig rigOf(const Rig& given, std::string_view subject) {
  validate(given.anatomy, given.skeleton);
  const auto roles = tetrapodOf(given.skeleton, given.anatomy);
  if (!roles) {
    throw Error(
        ErrorCode::Unsupported,
        "{} is neither a humanoid nor a quadruped; if that is wrong, correct its body type or its joints' roles.",
        subject);
  }
  UprightRig rig{given.skeleton, *roles};
  if (rig.legLength() < kShortest) {
    throw Error(ErrorCode::Unsupported, "{} has legs too short to measure; check its scale.", subject);
  }
  return rig;
}

std::pair<UprightRig, UprightRig> rigsOf(const Rig& source, const Rig& target) {
  requireJoints(target.skeleton);
  UprightRig to = rigOf(target, "The rig's skeleton");
  UprightRig from = rigOf(source, "The motion's skeleton");
  if (from.roles.onAllFours != to.roles.onAllFours) {
    const auto kind = [](const UprightRig& rig) { return rig.roles.onAllFours ? "quadruped" : "humanoid"; };
    throw Error(ErrorCode::Unsupported, "The motion is a {}'s, and cannot drive a {}.", kind(from), kind(to));
  }
  return {std::move(from), std::move(to)};
}

/// The joint that has the same place on the other side of the body; or the joint itself.
int oppositeOf(const UprightRig& rig, int joint) {
  const Vec3 middle = between(rig.skeleton, rig.roles.legs);
  const Vec3 image = mirrorX(rig.at(joint) - middle) + middle;
  const std::vector<Vec3>& at = rig.skeleton.positions;
  const auto nearest = std::ranges::min_element(at, {}, [&](Vec3 other) { return distance(other, image); });
  return distance(*nearest, image) < distance(rig.at(joint), image) ? static_cast<int>(nearest - at.begin()) : joint;
}

}  // namespace

std::vector<int> matchJoints(const Rig& source, const Rig& target, std::span<const JointMatch> corrections) {
  const auto [from, to] = rigsOf(source, target);
  std::vector<int> drivers(target.skeleton.size(), kNoJoint);
  for (const JointLink& link : mapJoints(from, to, corrections))
    drivers[link.target] = link.blend < 0.5 ? link.source : link.nextSource;
  return drivers;
}

std::vector<Clip> retarget(const Rig& source, std::span<const Clip> clips, const Rig& target,
                           const MotionOptions& options, std::span<const JointMatch> corrections) {
  const auto [asFiled, to] = rigsOf(source, target);
  std::size_t keys = 0;
  for (const Clip& clip : clips) {
    validate(clip, source.skeleton);
    keys += clip.times.size();
  }
  checkLimit(std::uint64_t{keys} * target.skeleton.size(), kLimits.jointPoses, "joint poses");

  const UprightRig from = options.mirror ? mirrored(asFiled) : asFiled;
  std::vector<JointMatch> matches(corrections.begin(), corrections.end());
  for (JointMatch& match : matches) {
    if (options.mirror && match.source >= 0 && match.source < source.skeleton.size())
      match.source = oppositeOf(asFiled, match.source);
  }
  const std::vector<JointLink> links = mapJoints(from, to, matches);

  std::vector<Clip> results;
  for (const Clip& clip : clips) {
    Clip played = inUprightSpace(clip, from.roles.frame, options.mirror);
    aimLimbs(from, played);
    results.push_back(finishClip(to, transfer(from, played, to, links), options.inPlace));
    // Travel is scaled by the ratio of the legs, which may take it out of reach.
    validate(results.back(), target.skeleton);
  }
  return results;
}

}  // namespace sinew
