#include "fit/pins.h"

#include <algorithm>

#include "base/reach.h"
#include "fit/upright_fit.h"

namespace sinew {
namespace {

/// Each joint moves by the mean of its neighbours' moves, the nearer counting for more. Pins hold their own, and the
/// ends and forks of the tree, which the mesh fixes, hold none.
std::vector<Vec3> spreadMoves(const Skeleton& skeleton, std::span<const Pin> pins) {
  constexpr int kPasses = 200;
  const std::vector<std::vector<int>> children = childrenOf(skeleton);
  std::vector<Vec3> moves(skeleton.size());
  std::vector<bool> held(skeleton.size());
  for (int j = 0; j < skeleton.size(); ++j) held[j] = children[j].size() != 1 || skeleton.parents[j] == kNoJoint;
  for (const auto& [joint, position] : pins) {
    moves[joint] = position - skeleton.positions[joint];
    held[joint] = true;
  }
  for (int pass = 0; pass < kPasses; ++pass) {
    for (int j = 0; j < skeleton.size(); ++j) {
      if (held[j]) continue;
      const double before = distance(skeleton.positions[j], skeleton.positions[skeleton.parents[j]]);
      const double after = distance(skeleton.positions[j], skeleton.positions[children[j][0]]);
      moves[j] = lerp(moves[skeleton.parents[j]], moves[children[j][0]], before > 0 ? before / (before + after) : 0);
    }
  }
  return moves;
}

}  // namespace

void requirePlace(Vec3 position) {
  if (!isFinite(position)) throw Error(ErrorCode::BadInput, "A pin or a marker needs a position that is a number.");
  checkReach(position);
}

Skeleton withPins(Skeleton skeleton, const Mesh& body, std::span<const Pin> pins, int threads) {
  requireJoints(skeleton);
  for (const auto& [joint, position] : pins) {
    if (joint < 0 || joint >= skeleton.size())
      throw Error(ErrorCode::BadInput, "A pin needs one of the {} joints.", skeleton.size());
    requirePlace(position);
  }
  const std::vector<Vec3> moves = spreadMoves(skeleton, pins);
  if (std::ranges::all_of(moves, [](Vec3 move) { return move == Vec3{}; })) return skeleton;
  const VoxelBody voxels = voxelBodyOf(fleshOf(body, threads));
  const std::vector<Segment> bones = bonesOf(skeleton);
  for (int j = 0; j < skeleton.size(); ++j) {
    if (length(moves[j]) == 0) continue;
    // A joint slides along its limb, and keeps the place across it that it had.
    const Vec3 axis = bones[j].to - bones[j].from;
    const double reach = voxels.depthAt(bones[j].from) + length(moves[j]);
    const Vec3 offCentre = bones[j].from - centredAcross(voxels, bones[j].from, axis, reach);
    skeleton.positions[j] = centredAcross(voxels, bones[j].from + moves[j], axis, reach) + offCentre;
  }
  for (const auto& [joint, position] : pins) skeleton.positions[joint] = position;
  return skeleton;
}

}  // namespace sinew
