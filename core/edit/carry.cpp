#include "edit/carry.h"

#include <algorithm>

namespace sinew {
namespace {

/// Folds each removed joint's articulation into those of its children.
void inheritFromRemoved(const Skeleton& before, std::span<const int> successors, std::span<Articulation> own) {
  for (int j = 0; j < before.size(); ++j) {
    const int parent = before.parents[j];
    if (parent == kNoJoint || successors[parent] != kNoJoint) continue;
    own[j] = {own[parent].rotation * own[j].rotation, own[parent].shift + own[parent].rotation * own[j].shift};
  }
}

}  // namespace

std::vector<Clip> carryClips(std::span<const Clip> clips, const Skeleton& before, const Skeleton& after,
                             std::span<const int> sources) {
  const std::vector<int> successors = successorsOf(before, after, sources);
  std::vector<Articulation> old(before.size());
  std::vector<Articulation> now(after.size());
  std::vector<Clip> carried;
  carried.reserve(clips.size());
  for (const Clip& clip : clips) {
    validate(clip, before);
    Clip& out = carried.emplace_back(clip.name, clip.loops, clip.times);
    out.poses.resize(clip.times.size() * after.size());
    for (std::size_t k = 0; k < clip.times.size(); ++k) {
      articulate(before, clip.key(k), old);
      inheritFromRemoved(before, successors, old);
      for (int j = 0; j < after.size(); ++j) {
        if (sources[j] == kNoJoint) continue;
        // A root has no parent to carry it, so it takes the whole of its old motion.
        const auto [rotation, offset] = clip.key(k)[sources[j]];
        now[j] = after.parents[j] == kNoJoint ? Articulation{rotation, offset} : old[sources[j]];
      }
      compose(after, now, out.key(k));
    }
  }
  return carried;
}

std::vector<Influences> carryWeights(std::span<const Influences> weights, const Skeleton& before, const Skeleton& after,
                                     std::span<const int> sources) {
  std::vector<int> heirs = successorsOf(before, after, sources);
  validate(weights, weights.size(), before.size());
  for (int j = 0; j < before.size(); ++j) {
    if (heirs[j] != kNoJoint) continue;
    const auto nearest =
        std::ranges::min_element(after.positions, {}, [&](Vec3 other) { return distance(other, before.positions[j]); });
    heirs[j] =
        before.parents[j] != kNoJoint ? heirs[before.parents[j]] : static_cast<int>(nearest - after.positions.begin());
  }
  std::vector<std::uint16_t> joints;
  std::vector<float> amounts;
  for (const Influences& influences : weights) {
    for (int slot = 0; slot < kMaxInfluences; ++slot) {
      joints.push_back(static_cast<std::uint16_t>(heirs[influences.joints[slot]]));
      amounts.push_back(influences.weights[slot]);
    }
  }
  return importWeights(joints, amounts, kMaxInfluences);
}

}  // namespace sinew
