#include "fit/fit.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/reach.h"
#include "character/character.h"
#include "fit/creature_fit.h"
#include "fit/humanoid_fit.h"
#include "fit/posture.h"
#include "fit/quadruped_fit.h"

namespace sinew {
namespace {

constexpr double kSolidCells = 30'000;
constexpr int kFinestResolution = 160;
/// A free skeleton can follow any shape, so a known layout is kept unless it explains this much less.
constexpr double kWorthOfALayout = 0.12;
/// What has no limbs is a snake or a worm if it is this many times as long as it is thick.
constexpr double kSlenderBody = 6;

Figure detailedFigure(const Mesh& body, int threads) {
  return solidify(body, resolutionFor(body, kSolidCells, kFinestResolution), threads);
}

Candidate fitFreely(const Figure& figure, const BodyPlan& plan) {
  const bool limbs = std::ranges::any_of(plan.appendages, [](const Appendage& one) { return one.sides.size() == 2; });
  const double thickness = 2 * std::ranges::max(figure.cells, {}, &SolidCell::depth).depth;
  const bool slender = lengthOf(plan.backbone) > kSlenderBody * thickness;
  return limbs || slender ? fitCreature(figure, plan) : fitPlainChain(figure);
}

Candidate chooseFit(const Mesh& body, const Figure& figure, std::optional<BodyType> type) {
  const Vec3 spread = spreadOf(figure);
  if (type == BodyType::Humanoid || (!type && spread.y > spread.z)) {
    if (std::optional<Candidate> humanoid = fitHumanoid(body, figure)) return *std::move(humanoid);
    if (type) return standInHumanoid(figure);
  }
  const BodyPlan plan = findBodyPlan(figure);
  if (type == BodyType::Quadruped) return fitQuadruped(figure, plan);
  Candidate free = fitFreely(figure, plan);
  if (type || plan.ofKind(ChainKind::Leg).size() != 2 || !plan.ofKind(ChainKind::Wing).empty()) return free;
  Candidate quadruped = fitQuadruped(figure, plan);
  const double loss = misfitOf(figure, quadruped.rig.skeleton) - misfitOf(figure, free.rig.skeleton);
  return quadruped.guessed.empty() && loss < kWorthOfALayout ? quadruped : free;
}

std::vector<int> doubtfulAmong(const std::vector<double>& confidence) {
  std::vector<int> doubtful;
  for (int j = 0; j < std::ssize(confidence); ++j) {
    if (confidence[j] < kDoubtful) doubtful.push_back(j);
  }
  return doubtful;
}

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

Fit fitSkeleton(const PreparedMesh& mesh, Frame frame, std::optional<BodyType> type, const Context& context) {
  validate(frame);
  const Mesh body{toUpright(mesh.surface().positions, frame), mesh.surface().triangles};
  context.report(0.2);
  const Figure figure = detailedFigure(body, context.threads);
  context.report(0.5);
  Candidate best = chooseFit(body, figure, type);

  const std::vector<double> confidence = confidenceIn(figure, best);
  Anatomy anatomy = anatomyOf(best.rig.skeleton, best.type, frame, std::move(best.rig.roles));
  Fit fit{std::move(anatomy), std::move(best.rig.skeleton), std::move(best.rig.labels), 0,
          confidence,         doubtfulAmong(confidence),    std::move(best.warnings)};
  Vec3& root = fit.skeleton.positions.front();
  // The grid knows the floor only to the nearest cell.
  if (const double soles = boundsOf(body.positions).low.y; std::abs(root.y - soles) < figure.cellSize()) root.y = soles;
  fit.mirror = root.x;
  for (Vec3& position : fit.skeleton.positions) position = frame.fromUpright(position);
  context.report(1);
  return fit;
}

Fit refit(Fit fit, const PreparedMesh& mesh, std::span<const Pin> pins, const Context& context) {
  Skeleton& skeleton = fit.skeleton;
  requireJoints(skeleton);
  for (const auto& [joint, position] : pins) {
    if (joint < 0 || joint >= skeleton.size() || !isFinite(position)) {
      throw Error(ErrorCode::BadInput, "A pin needs one of the {} joints, and a position that is a number.",
                  skeleton.size());
    }
    checkReach(position);
  }
  const Figure figure = detailedFigure(mesh.surface(), context.threads);
  const std::vector<Vec3> moves = spreadMoves(skeleton, pins);
  const std::vector<Segment> bones = bonesOf(skeleton);
  for (int j = 0; j < skeleton.size(); ++j) {
    if (length(moves[j]) == 0) continue;
    // A joint slides along its limb, and keeps the place across it that it had.
    const Vec3 axis = bones[j].to - bones[j].from;
    const double reach = figure.depthAt(bones[j].from) + length(moves[j]);
    const Vec3 offCentre = bones[j].from - centredAcross(figure, bones[j].from, axis, reach);
    skeleton.positions[j] = centredAcross(figure, bones[j].from + moves[j], axis, reach) + offCentre;
  }
  fit.confidence.resize(skeleton.size(), 1);
  for (const auto& [joint, position] : pins) {
    skeleton.positions[joint] = position;
    fit.confidence[joint] = 1;
  }
  fit.doubtful = doubtfulAmong(fit.confidence);
  return fit;
}

}  // namespace sinew
