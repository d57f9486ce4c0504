#include "motion/retarget.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/bounds.h"
#include "base/limits.h"
#include "base/reach.h"
#include "motion/arm_room.h"
#include "motion/chain_map.h"
#include "motion/foot_plant.h"
#include "motion/source_rest.h"

namespace sinew {
namespace {

/// All that two bodies need to be told once, for any number of clips. It is in upright space, mirrored if asked.
struct Casting {
  Performer source;
  Performer target;
  std::vector<JointLink> links;
  double scale = 1;  ///< Of travel.
  std::vector<Quat> sourceRest{};
  /// The source's limb bones that a joint's rotation may not aim: another joint bends between, or IK has moved the end.
  std::vector<std::pair<int, int>> looseBones{};
  std::optional<UprightRig> tetrapod{};  ///< The target, unless it goes chain by chain.
};

void mirror(Skeleton& skeleton) {
  for (Vec3& position : skeleton.positions) position = mirrorX(position);
}

std::vector<Chain> chainsOf(const Rig& rig, bool mirrored) {
  std::vector<Chain> chains = rig.anatomy.chains;
  for (Chain& chain : chains) chain.side = mirrored ? -chain.side : chain.side;
  return chains;
}

/// Whether the two go by roles, and not chain by chain. A creature may have a tetrapod's roles.
bool shareRoles(const Rig& source, const Rig& target) {
  requireJoints(target.skeleton);
  validate(target.anatomy, target.skeleton);
  validate(source.anatomy, source.skeleton);
  const auto from = tetrapodOf(source.skeleton, source.anatomy);
  const auto to = tetrapodOf(target.skeleton, target.anatomy);
  if (from && to && from->onAllFours == to->onAllFours) return true;
  const auto kindOf = [](const Rig& rig) { return kBodyTypeNames[std::to_underlying(rig.anatomy.body)]; };
  const auto either = [&](BodyType type) { return source.anatomy.body == type || target.anatomy.body == type; };
  for (const auto& [rig, subject] : {std::pair{&target, "rig"}, std::pair{&source, "motion"}}) {
    const std::vector<Chain>& chains = rig->anatomy.chains;
    if (chains.empty() || (chains.size() == 1 && chains.front().joints.size() == 1) ||
        (rig->anatomy.body == BodyType::Creature && either(BodyType::Humanoid))) {
      throw Error(ErrorCode::Unsupported,
                  "The {}'s skeleton is neither a humanoid nor a quadruped; if that is wrong, correct its body type or "
                  "its joints' roles.",
                  subject);
    }
  }
  if (either(BodyType::Creature)) return false;
  throw Error(ErrorCode::Unsupported, "The motion is a {}'s, and cannot drive a {}.", kindOf(source), kindOf(target));
}

void requireSize(double size, std::string_view subject) {
  if (size < kShortest)
    throw Error(ErrorCode::Unsupported, "The {}'s skeleton has legs too short to measure; check its scale.", subject);
}

UprightRig uprightRigOf(const Rig& given, std::string_view subject) {
  UprightRig rig{given.skeleton, *tetrapodOf(given.skeleton, given.anatomy)};
  requireSize(rig.legLength(), subject);
  return rig;
}

std::vector<std::pair<int, int>> limbBonesOf(const UprightRig& rig) {
  std::vector<std::pair<int, int>> bones;
  for (const Side side : kSides) {
    for (const Limb& limb : {rig.roles.arms[side], rig.roles.legs[side]})
      bones.insert(bones.end(), {{limb.upper, limb.lower}, {limb.lower, limb.end}, {limb.end, rig.soleOf(limb)}});
  }
  return bones;
}

bool restAlike(const UprightRig& a, const UprightRig& b) {
  return std::ranges::equal(limbBonesOf(a), limbBonesOf(b), [&](const auto& one, const auto& other) {
    return angleBetween(a.at(one.second) - a.at(one.first), b.at(other.second) - b.at(other.first)) < degrees(5);
  });
}

/// Brings a source whose rest is a posed frame to a T, and returns each joint's turn to that; or nothing.
std::vector<Quat> standUp(const Rig& source, std::span<const Clip> clips, UprightRig& rig) {
  const PosedParts parts = posedPartsOf(rig);
  if (!parts.any() || clips.empty()) return {};
  std::vector<Playback> played;
  for (const Clip& clip : clips) played.emplace_back(clip, source.skeleton, rig.roles.frame);
  std::vector<Quat> rest;
  for (const auto& [rotation, offset] : standingPoseOf(rig, played, parts)) {
    rig.skeleton.positions[rest.size()] += offset;
    rest.push_back(rotation);
  }
  return rest;
}

Casting castByRoles(const Rig& source, std::span<const Clip> clips, const Body& body, bool mirrored) {
  const UprightRig to = uprightRigOf({body.skeleton, body.anatomy}, "rig");
  UprightRig from = uprightRigOf(source, "motion");
  // Onto a rig that is posed as it is, such as its own, turns carry over as they are.
  const bool asItIs = from.roles.onAllFours || (restAlike(from, to) && !mirrored);
  std::vector<Quat> rest = asItIs ? std::vector<Quat>{} : standUp(source, clips, from);
  if (mirrored) {
    mirror(from.skeleton);
    std::swap(from.roles.arms[Left], from.roles.arms[Right]);
    std::swap(from.roles.legs[Left], from.roles.legs[Right]);
    std::swap(from.roles.hands[Left], from.roles.hands[Right]);
  }
  std::vector<std::pair<int, int>> bones = limbBonesOf(from);
  std::erase_if(bones, [&](const auto& bone) {
    return bone.first == bone.second || from.skeleton.parents[bone.second] == bone.first;
  });
  std::vector<JointLink> links = mapJoints(from, to);
  links.append_range(mapWings({from.skeleton, chainsOf(source, mirrored)}, {to.skeleton, body.anatomy.chains}));
  return {performerOf(from),
          performerOf(to, body),
          std::move(links),
          to.legLength() / from.legLength(),
          std::move(rest),
          std::move(bones),
          to};
}

double extentOf(const ChainRig& rig) {
  Bounds box;
  for (const Chain& chain : rig.chains) {
    for (const int joint : chain.joints) box.include(rig.skeleton.positions[joint]);
  }
  return length(box.size());
}

Casting castByChains(const Rig& source, const Body& body, bool mirrored) {
  ChainRig from{toUpright(source.skeleton, source.anatomy.upright), chainsOf(source, mirrored)};
  const ChainRig to = withTips(body);
  if (!areOfLikeBuild(from, to)) {
    throw Error(ErrorCode::Unsupported, "The motion is that of a body with {}, and cannot drive one with {}.",
                buildOf(from), buildOf(to));
  }
  if (mirrored) mirror(from.skeleton);
  ChainMap map = mapChains(from, to);
  Casting casting{performerOf(from.skeleton, map.sourceLegs), performerOf(to.skeleton, to.chains),
                  std::move(map.links)};
  for (std::size_t i = 0; i < casting.source.feet.size(); ++i) {
    const Limb& driver = casting.source.feet[i].limb;
    const Limb& leg = casting.target.feet[i].limb;
    if (leg.tip == kNoJoint || driver.tip == kNoJoint) continue;
    // A foot lies flat when the source's does, wherever along its leg that is.
    for (const int joint : casting.target.feet[i].parts[2]) {
      const int foot = joint == leg.end ? driver.end : driver.tip;
      casting.links.push_back({joint, foot, foot, 0, {}});
    }
  }
  casting.source.hips.fill(map.sourceHub);
  if (casting.source.feet.empty()) {
    casting.source.size = extentOf(from);
    casting.target.size = extentOf(to);
  }
  requireSize(casting.target.size, "rig");
  requireSize(casting.source.size, "motion");
  casting.scale = casting.target.size / casting.source.size;
  return casting;
}

/// The joint that has the same place on the other side of the body; or the joint itself.
int oppositeOf(const Performer& performer, int joint) {
  const Vec3 middle = midpoint(performer.at(performer.hips[0]), performer.at(performer.hips[1]));
  const Vec3 image = mirrorX(performer.at(joint) - middle) + middle;
  const std::vector<Vec3>& at = performer.skeleton.positions;
  const auto nearest = std::ranges::min_element(at, {}, [&](Vec3 other) { return distance(other, image); });
  return distance(*nearest, image) < distance(at[joint], image) ? static_cast<int>(nearest - at.begin()) : joint;
}

Casting cast(const Rig& source, std::span<const Clip> clips, const Body& target, bool mirrored,
             std::span<const JointMatch> corrections) {
  const bool byRoles = shareRoles(source, {target.skeleton, target.anatomy});
  for (const Clip& clip : clips) validate(clip, source.skeleton);
  Casting casting = byRoles ? castByRoles(source, clips, target, mirrored) : castByChains(source, target, mirrored);
  std::vector<JointMatch> matches(corrections.begin(), corrections.end());
  for (JointMatch& match : matches) {
    if (mirrored && match.source >= 0 && match.source < source.skeleton.size())
      match.source = oppositeOf(casting.source, match.source);
  }
  correctLinks(source.skeleton, target.skeleton, matches, casting.links);
  return casting;
}

/// Legs that are built differently take their feet to different places for the same turns. So each foot is moved from
/// its place as the source's is from its own, unless the two were modelled in different stances.
void followFeet(const Casting& casting, const Playback& played, std::size_t key, std::span<JointPose> pose) {
  const Performer& source = casting.source;
  const Performer& target = casting.target;
  for (std::size_t i = 0; i < source.feet.size(); ++i) {
    const Limb& from = source.feet[i].limb;
    const Limb& to = target.feet[i].limb;
    const Vec3 theirs = source.at(from.end) - source.at(from.upper);
    const Vec3 own = target.at(to.end) - target.at(to.upper);
    const Quat trunk = played.turn(source.hips[0], key);
    const Vec3 moved = played.at(from.end, key) - played.at(from.upper, key) - trunk * theirs;
    const Vec3 shift = target.at(to.upper, pose) + trunk * own + moved * casting.scale - target.at(to.end, pose);
    moveEnd(target, target.feet[i], shift * smoothstep(degrees(50), degrees(30), angleBetween(theirs, own)), pose);
  }
}

/// Turns each joint as its link says, and takes the hips along the source's scaled path.
void transfer(const Casting& casting, const Playback& played, Clip& clip) {
  const Performer& source = casting.source;
  const Performer& target = casting.target;
  const auto [left, right] = source.hips;
  std::vector<Quat> driving(source.skeleton.size());
  Turns turns(target.skeleton.size());
  for (std::size_t k = 0; k < played.keys(); ++k) {
    for (int j = 0; j < source.skeleton.size(); ++j) driving[j] = played.turn(j, k);
    for (const auto& [from, to] : casting.looseBones) {
      const Quat turn = normalized(driving[from]);
      driving[from] =
          rotationBetween(turn * (source.at(to) - source.at(from)), played.at(to, k) - played.at(from, k)) * turn;
    }
    for (const auto& [joint, first, next, blend, alignment] : casting.links) {
      const bool single = first == next || blend == 1;
      turns[joint] = (single ? driving[next] : slerp(driving[first], driving[next], blend)) * alignment;
    }
    const Vec3 travel =
        midpoint(played.at(left, k) - source.at(left), played.at(right, k) - source.at(right)) * casting.scale;
    const std::span<JointPose> pose = clip.key(k);
    if (casting.tetrapod) {
      strikePose(*casting.tetrapod, turns, travel, pose);
    } else {
      turnJoints(target.skeleton, turns, pose);
      const Vec3 correction = travel - pose[target.hips[0]].offset;
      for (JointPose& joint : pose) joint.offset += correction;
      followFeet(casting, played, k, pose);
    }
  }
}

void dropJointsAfter(int count, Clip& clip) {
  const std::size_t all = clip.jointCount();
  std::size_t kept = 0;
  for (std::size_t i = 0; i < clip.poses.size(); ++i) {
    if (std::cmp_less(i % all, count)) clip.poses[kept++] = clip.poses[i];
  }
  clip.poses.resize(kept);
}

/// A creature may never come down, so one that rests on the floor of its file is taken to have played on that.
Ground groundOf(const Casting& casting, const Playback& played) {
  const Performer& source = casting.source;
  const bool restsOnFloor = !casting.tetrapod && std::abs(source.floor) < 0.25 * source.size;
  return restsOnFloor ? findGround(source, played, source.floor) : findGround(source, played);
}

}  // namespace

std::vector<int> matchJoints(const Rig& source, const Rig& target, std::span<const JointMatch> corrections) {
  const Casting casting = cast(source, {}, {target.anatomy, {}, target.skeleton, {}}, false, corrections);
  std::vector<int> drivers(target.skeleton.size(), kNoJoint);
  for (const JointLink& link : casting.links) drivers[link.target] = link.blend < 0.5 ? link.source : link.nextSource;
  return drivers;
}

std::vector<Clip> retarget(const Rig& source, std::span<const Clip> clips, const Body& target,
                           const MotionOptions& options, std::span<const JointMatch> corrections) {
  validate(options);
  std::uint64_t keys = 0;
  for (const Clip& clip : clips) keys += clip.times.size();
  checkLimit(keys * target.skeleton.size(), kLimits.jointPoses, "joint poses");
  if (!target.weights.empty()) requireSkin(target);
  const Casting casting = cast(source, clips, target, options.mirror, corrections);

  std::vector<Clip> results;
  for (const Clip& given : clips) {
    const Playback played(given, source.skeleton, source.anatomy.upright, options.mirror, casting.sourceRest);
    Clip clip{given.name, given.loops, given.times, {}};
    clip.poses.resize(played.keys() * casting.target.skeleton.size());
    transfer(casting, played, clip);
    if (!casting.target.hands.empty()) {
      makeRoomForArms(casting.target, degrees(options.armSpace), clip);
      joinHands(casting.source, played, casting.target, clip);
    }
    if (!casting.source.feet.empty())
      plantLimbs(casting.source, played, groundOf(casting, played), casting.target, clip);
    dropJointsAfter(target.skeleton.size(), clip);
    results.push_back(finishClip(std::move(clip), target.anatomy.upright, casting.target.hips, options.inPlace));
    // Travel is scaled by the ratio of the legs, which may take it out of reach.
    validate(results.back(), target.skeleton);
  }
  return results;
}

}  // namespace sinew
