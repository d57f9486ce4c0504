#include "dyna/bake.h"

#include <algorithm>
#include <cmath>
#include <format>

#include "base/error.h"
#include "base/limits.h"
#include "dyna/anchors.h"
#include "dyna/spring.h"
#include "dyna/tissue.h"

namespace sinew {
namespace {

/// The clip's own keys, and each tick that is not all but on one of them.
std::vector<double> withTicks(const std::vector<double>& keys) {
  constexpr double kSameMoment = 0.004;
  std::vector<double> times = keys;
  for (int tick = 1; tick < keys.back() * kTicksPerSecond; ++tick) {
    const double seconds = static_cast<double>(tick) / kTicksPerSecond;
    if (*std::ranges::lower_bound(keys, seconds - kSameMoment) > seconds + kSameMoment) times.push_back(seconds);
  }
  std::ranges::sort(times);
  return times;
}

Vec3 offsetAt(const TissueMotion& motion, double seconds) {
  const double ticks = seconds * motion.ticksPerSecond;
  const std::size_t tick = std::min(static_cast<std::size_t>(ticks), motion.offsets.size() - 2);
  return lerp(motion.offsets[tick], motion.offsets[tick + 1], ticks - static_cast<double>(tick));
}

JointPose riding(const Skeleton& baked, int joint, std::span<const JointPose> pose, Vec3 offset) {
  const JointPose& carrier = pose[baked.parents[joint]];
  const Vec3 bone = baked.positions[joint] - baked.positions[baked.parents[joint]];
  return {carrier.rotation, carrier.offset + carrier.rotation * (bone + offset) - bone};
}

Clip bakedClip(const Character& character, const Skeleton& baked, const Clip& clip) {
  const std::vector<TissueMotion> motions = simulateTissue(character.body, character.anchors, clip);
  const int first = character.body.skeleton.size();
  Clip result{clip.name, clip.loops, withTicks(clip.times), {}};
  checkLimit(std::uint64_t{result.times.size()} * baked.size(), kLimits.jointPoses, "joint poses");
  result.poses.resize(result.times.size() * baked.size());
  for (std::size_t k = 0; k < result.times.size(); ++k) {
    const std::span<JointPose> pose = result.key(k);
    samplePose(character.body.skeleton, clip, result.times[k], pose.first(first));
    // The ticks do not divide a loop evenly, so its end is eased onto its start.
    const double closing = clip.loops && clip.duration() > 0 ? std::pow(result.times[k] / clip.duration(), 8) : 0;
    for (int j = first; j < baked.size(); ++j) {
      const TissueMotion& motion = motions[j - first];
      pose[j] = riding(baked, j, pose, lerp(offsetAt(motion, result.times[k]), motion.offsets.front(), closing));
    }
  }
  return result;
}

Influences sharedWith(const Influences& influences, int joint, double share, int maxInfluences) {
  std::array<Claim, kMaxInfluences + 1> claims{fractionalClaim(joint, share)};
  for (int slot = 0; slot < kMaxInfluences; ++slot)
    claims[slot + 1] = fractionalClaim(influences.joints[slot], (1 - share) * influences.weights[slot] / kWeightSum);
  return normalise(claims, maxInfluences);
}

}  // namespace

Character bakeTissue(Character character, int maxInfluences) {
  if (character.anchors.empty()) return character;
  validate(character);
  requireSkin(character.body);
  const Skeleton& skeleton = character.body.skeleton;
  Skeleton baked = skeleton;
  JointLabels& labels = character.labels;
  for (const Anchor& anchor : character.anchors) {
    baked.parents.push_back(carrierOf(character.body, anchor.position).joints[0]);
    baked.positions.push_back(anchor.position);
    if (!labels.names.empty()) labels.names.push_back(std::format("SoftTissue{}", baked.size() - skeleton.size()));
    if (!labels.axes.empty()) labels.axes.emplace_back();
  }
  validate(baked);
  for (Clip& clip : character.clips) clip = bakedClip(character, baked, clip);

  std::vector<JointPose> loosePoses;
  for (std::size_t at = 0; at < character.loosePoses.size(); at += skeleton.size()) {
    const auto pose = std::span(character.loosePoses).subspan(at, skeleton.size());
    loosePoses.insert(loosePoses.end(), pose.begin(), pose.end());
    for (int j = skeleton.size(); j < baked.size(); ++j) loosePoses.push_back(riding(baked, j, pose, {}));
  }
  const Clip still{"", false, {0}, std::vector<JointPose>(skeleton.size())};
  int joint = skeleton.size();
  for (const TissueMotion& motion : simulateTissue(character.body, character.anchors, still)) {
    for (std::size_t i = 0; i < motion.vertices.size(); ++i) {
      Influences& influences = character.body.weights[motion.vertices[i]];
      influences = sharedWith(influences, joint, motion.shares[i], std::clamp(maxInfluences, 1, kMaxInfluences));
    }
    ++joint;
  }
  character.body.skeleton = std::move(baked);
  character.loosePoses = std::move(loosePoses);
  character.anchors.clear();
  return character;
}

}  // namespace sinew
