#include "rig/node_tracks.h"

#include <algorithm>

namespace sinew {
namespace {

/// Metres. Rounding two offsets to NXA's 0.01 mm can shift a joint by up to 0.017 mm.
constexpr double kRoundingShift = 2e-5;

struct Node {
  Quat rotation;
  Vec3 translation;
};

Node nodeOf(const Skeleton& skeleton, const std::vector<Quat>& axes, int joint, const Articulation& articulation) {
  const auto axesOf = [&](int j) { return j == kNoJoint || axes.empty() ? Quat{} : normalized(axes[j]); };
  const int parent = skeleton.parents[joint];
  const Vec3 bone = skeleton.positions[joint] - (parent == kNoJoint ? Vec3{} : skeleton.positions[parent]);
  const Quat intoParent = conjugate(axesOf(parent));
  return {intoParent * articulation.rotation * axesOf(joint), intoParent * (bone + articulation.shift)};
}

}  // namespace

std::vector<NodeTrack> restNodes(const Skeleton& skeleton, const std::vector<Quat>& axes) {
  std::vector<NodeTrack> tracks;
  for (int j = 0; j < skeleton.size(); ++j) {
    const Node node = nodeOf(skeleton, axes, j, {});
    tracks.push_back({{node.rotation}, {node.translation}});
  }
  return tracks;
}

std::vector<NodeTrack> nodeTracks(const Skeleton& skeleton, const std::vector<Quat>& axes, const Clip& clip) {
  std::vector<NodeTrack> tracks(skeleton.size());
  std::vector<bool> shifts(skeleton.size());
  std::vector<Articulation> articulations(skeleton.size());
  for (std::size_t k = 0; k < clip.times.size(); ++k) {
    articulate(skeleton, clip.key(k), articulations);
    for (int j = 0; j < skeleton.size(); ++j) {
      const Node node = nodeOf(skeleton, axes, j, articulations[j]);
      auto& [rotations, translations] = tracks[j];
      rotations.push_back(inHemisphereOf(node.rotation, k == 0 ? Quat{} : rotations.back()));
      translations.push_back(node.translation);
      if (length(articulations[j].shift) > kRoundingShift) shifts[j] = true;
    }
  }
  for (int j = 0; j < skeleton.size(); ++j) {
    if (!shifts[j]) tracks[j].translations.clear();
  }
  return tracks;
}

}  // namespace sinew
