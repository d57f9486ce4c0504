#include "dyna/bake.h"

#include <algorithm>
#include <cmath>
#include <format>
#include <map>
#include <numeric>
#include <ranges>

#include "base/error.h"
#include "base/limits.h"
#include "dyna/anchors.h"
#include "dyna/spring.h"
#include "dyna/swing.h"
#include "dyna/tissue.h"
#include "rig/skinning.h"

namespace sinew {
namespace {

/// The clip's own keys, and each tick that is not all but on one of them.
std::vector<double> withTicks(const std::vector<double>& keys) {
  constexpr double kSameMoment = 0.0002;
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

/// The pose of a joint that rides on the skin at an anchor, with the tissue's offset.
JointPose riding(const Skeleton& skeleton, std::span<const JointPose> pose, const Influences& carrier, Vec3 anchor,
                 Vec3 offset) {
  return {skinRotation(pose, carrier), skinPoint(skeleton, pose, carrier, anchor + offset) - anchor};
}

Clip bakedClip(const Character& character, const Skeleton& baked, std::span<const Influences> carriers,
               const Clip& clip) {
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
      pose[j] = riding(baked, pose, carriers[j - first], baked.positions[j],
                       lerp(offsetAt(motion, result.times[k]), motion.offsets.front(), closing));
    }
  }
  return result;
}

/// What the anchors ask of one vertex.
struct Sharing {
  std::vector<Claim> claims;
  double total = 0;
  std::map<int, double> supplied;  ///< By joint, the weight that those anchors' joints already bring with them.
};

/// The anchors' joints take their shares, out of the joints that they themselves ride on where the vertex has those.
Influences sharedOut(const Influences& own, Sharing sharing, int maxInfluences) {
  std::array<double, kMaxInfluences> left{};
  for (int slot = 0; slot < kMaxInfluences; ++slot) {
    left[slot] =
        std::max(0.0, static_cast<double>(own.weights[slot]) / kWeightSum - sharing.supplied[own.joints[slot]]);
  }
  const double sum = std::accumulate(left.begin(), left.end(), 0.0);
  for (int slot = 0; slot < kMaxInfluences && sum > 0; ++slot)
    sharing.claims.push_back(fractionalClaim(own.joints[slot], (1 - sharing.total) * left[slot] / sum));
  return normalise(sharing.claims, std::clamp(maxInfluences, 1, kMaxInfluences));
}

/// Where tissues overlap their shares add up, as their offsets do.
void shareWeights(Character& character, std::span<const Influences> carriers, int maxInfluences) {
  Body& body = character.body;
  const Clip still{"", false, {0}, std::vector<JointPose>(body.skeleton.size())};
  const std::vector<TissueMotion> motions = simulateTissue(body, character.anchors, still);
  std::map<std::uint32_t, Sharing> sharings;
  for (int a = 0; a < std::ssize(motions); ++a) {
    for (const auto& [vertex, share] : std::views::zip(motions[a].vertices, motions[a].shares)) {
      Sharing& sharing = sharings[vertex];
      sharing.total += share;
      sharing.claims.push_back(fractionalClaim(body.skeleton.size() + a, share));
      for (int slot = 0; slot < kMaxInfluences; ++slot)
        sharing.supplied[carriers[a].joints[slot]] +=
            static_cast<double>(share) * carriers[a].weights[slot] / kWeightSum;
    }
  }
  for (const auto& [vertex, sharing] : sharings)
    body.weights[vertex] = sharedOut(body.weights[vertex], sharing, maxInfluences);
}

}  // namespace

Character bakeTissue(Character character, int maxInfluences) {
  for (Clip& clip : character.clips) clip = swungClip(character.body, character.springs, clip);
  character.springs = {};
  if (character.anchors.empty()) return character;
  validate(character);
  requireSkin(character.body);
  const Skeleton& skeleton = character.body.skeleton;
  Skeleton baked = skeleton;
  std::vector<Influences> carriers;
  JointLabels& labels = character.labels;
  for (const Anchor& anchor : character.anchors) {
    baked.parents.push_back(carriers.emplace_back(carrierOf(character.body, anchor.position)).joints[0]);
    baked.positions.push_back(anchor.position);
    if (!labels.names.empty()) labels.names.push_back(std::format("SoftTissue{}", baked.size() - skeleton.size()));
    if (!labels.axes.empty()) labels.axes.emplace_back();
  }
  validate(baked);
  for (Clip& clip : character.clips) clip = bakedClip(character, baked, carriers, clip);

  std::vector<JointPose> loosePoses;
  for (std::size_t at = 0; at < character.loosePoses.size(); at += skeleton.size()) {
    const auto pose = std::span(character.loosePoses).subspan(at, skeleton.size());
    loosePoses.insert(loosePoses.end(), pose.begin(), pose.end());
    for (int j = skeleton.size(); j < baked.size(); ++j)
      loosePoses.push_back(riding(baked, pose, carriers[j - skeleton.size()], baked.positions[j], {}));
  }
  shareWeights(character, carriers, maxInfluences);
  if (std::vector<Role>& roles = character.body.anatomy.roles; !roles.empty()) roles.resize(baked.size());
  character.body.skeleton = std::move(baked);
  character.loosePoses = std::move(loosePoses);
  character.anchors.clear();
  return character;
}

}  // namespace sinew
