// After Abdrashitov et al., "Robust Skin Weights Transfer via Weight Inpainting", 2023: weights are copied where the
// two surfaces are close and face alike, and inpainted elsewhere. Here a match holds the more firmly the closer it is,
// and the inpainting is harmonic, so that no weight overshoots and one sparse solve does both.
#include "bind/transfer.h"

#include <algorithm>
#include <cmath>

#include "base/limits.h"
#include "base/parallel.h"
#include "base/scalar.h"
#include "bind/diffusion.h"
#include "bind/ties.h"
#include "mesh/triangle_tree.h"
#include "rig/mixture.h"

namespace sinew {
namespace {

// Of the rigged mesh's size.
constexpr double kOnTheSurface = 0.0005;
constexpr double kOnAnAttachment = 0.01;
constexpr double kFarthestMatch = 0.06;
constexpr double kNearestMiss = 0.1;
constexpr double kUsualMiss = 0.5;
/// The cosines between which two normals come to agree.
constexpr double kCrossed = 0.7;
constexpr double kAlike = 0.9;
/// Holds a piece that matches nowhere, and is too weak to matter on any other.
constexpr double kLeastTrust = 1e-4;

/// For each triangle, 1 if it is of hair, cloth, a wing or a prop.
std::vector<std::uint32_t> attachedTriangles(const Body& body) {
  std::vector<bool> attached(body.skeleton.size());
  for (std::size_t j = 0; j < body.anatomy.roles.size(); ++j) {
    const BodyPart part = body.anatomy.roles[j].part;
    attached[j] = (part >= BodyPart::Hair && part <= BodyPart::Socket) ||
                  (part == BodyPart::Wing && body.anatomy.body == BodyType::Humanoid);
  }
  std::vector<std::uint32_t> ranks;
  ranks.reserve(body.mesh.triangles.size());
  for (const Triangle& triangle : body.mesh.triangles)
    ranks.push_back(shareOf(body.weights[triangle[0]], attached) > 0 ? 1 : 0);
  return ranks;
}

struct Match {
  Mixture weights;
  double gap = 0;
  double trust = 0;  ///< From 0 to 1.
};

class Matcher {
 public:
  explicit Matcher(const Body& body)
      : body_(body),
        size_(boundsOf(body.mesh.positions).longestSide()),
        ranks_(attachedTriangles(body)),
        tree_(body.mesh, ranks_) {}

  double size() const { return size_; }

  /// A coat is not to follow the sword or the hair that lies on it, though their own LODs are.
  Match match(Vec3 point, Vec3 normal) const {
    TriangleTree::Hit hit = tree_.nearest(point, Bounds::kFar, 2).value_or(TriangleTree::Hit{});
    if (ranks_[hit.triangle] == 1 && distance(hit.point.position, point) > kOnAnAttachment * size_)
      hit = tree_.nearest(point, Bounds::kFar, 1).value_or(hit);
    const double gap = distance(hit.point.position, point);
    // Either way round, since a garment has a lining, and a messy file has flipped faces.
    const double agreement =
        std::abs(dot(normalized(normal), normalized(body_.mesh.areaVector(body_.mesh.triangles[hit.triangle]))));
    const double alike =
        std::max(smoothstep(kCrossed, kAlike, agreement), smoothstep(kOnAnAttachment / 2, 0, gap / size_));
    return {weightsAt(hit), gap, alike * smoothstep(kFarthestMatch, kFarthestMatch / 2, gap / size_)};
  }

  std::optional<Mixture> weightsOn(Vec3 point) const {
    return tree_.nearest(point, kOnTheSurface * size_, 2).transform([&](const auto& hit) { return weightsAt(hit); });
  }

 private:
  Mixture weightsAt(const TriangleTree::Hit& hit) const {
    Mixture mixture;
    for (int corner = 0; corner < 3; ++corner)
      mixture.add(Mixture(body_.weights[body_.mesh.triangles[hit.triangle][corner]]), hit.point.shares[corner]);
    return mixture;
  }

  const Body& body_;
  double size_;
  std::vector<std::uint32_t> ranks_;
  TriangleTree tree_;
};

void requireNear(std::span<const Match> matches, double size) {
  std::vector<double> gaps;
  for (const Match& match : matches) gaps.push_back(match.gap);
  std::ranges::sort(gaps);
  const bool apart = gaps.front() > kNearestMiss * size;
  if (!apart && gaps[gaps.size() / 2] <= kUsualMiss * size) return;
  throw Error(ErrorCode::Unsupported,
              "{} lies {:.3g} m from the rig, which is {:.3g} m across; save it in the same place, axes and unit.",
              apart ? "The mesh" : "Most of the mesh", apart ? gaps.front() : gaps[gaps.size() / 2], size);
}

}  // namespace

Transfer transferWeights(const PreparedMesh& mesh, const Body& rigged, int maxInfluences, const Context& context) {
  requireSkin(rigged);
  maxInfluences = std::clamp(maxInfluences, 1, kMaxInfluences);
  const Skin skin(mesh, kLimits.minResolution);
  const Proxy& proxy = skin.proxy;
  const Matcher matcher(rigged);
  std::vector<Match> matches(proxy.areas.size());
  parallelFor(matches.size(), context.threads, [&](std::size_t node) {
    matches[node] = matcher.match(proxy.mesh.positions[node], proxy.normals[node]);
  });
  requireNear(matches, matcher.size());
  context.report(0.5);

  Transfer transfer;
  double area = 0;
  std::vector<double> diagonal;
  std::vector<SourceTerm> terms;
  for (std::uint32_t node = 0; node < matches.size(); ++node) {
    const auto& [weights, gap, trust] = matches[node];
    const double hold = std::max(trust, kLeastTrust) * proxy.areas[node] / square(gap + kOnTheSurface * matcher.size());
    const Influences copied = weights.normalised();
    diagonal.push_back(std::max(hold, 1e-9));
    for (int slot = 0; slot < kMaxInfluences; ++slot)
      terms.push_back({node, copied.joints[slot], diagonal.back() * copied.weights[slot] / kWeightSum});
    transfer.matched += trust * proxy.areas[node];
    area += proxy.areas[node];
  }
  transfer.matched = area > 0 ? transfer.matched / area : 0;

  CholeskyFactor factor(diagonal.size(), proxy.laplacian);
  factor.factorise(diagonal);
  std::vector<TopWeights> heats = diffuse(factor, terms, context.threads);
  // A button goes with its coat, and not with the body behind that.
  if (std::vector<Tie> ties = findTies(skin); !ties.empty()) {
    for (Tie& tie : ties) {
      tie.conductance *= smoothstep(0, kOnAnAttachment, matches[tie.node].gap / matcher.size());
      diagonal[tie.node] += tie.conductance;
    }
    factor.factorise(diagonal);
    heats = diffuse(factor, withTies(terms, ties, heats), context.threads);
  }

  transfer.weights = weightsFrom(skin, heats, {maxInfluences}, context.threads);
  parallelFor(transfer.weights.size(), context.threads, [&](std::size_t v) {
    if (const auto own = matcher.weightsOn(mesh.mesh().positions[v]))
      transfer.weights[v] = own->normalised(maxInfluences);
  });
  context.report(1);
  return transfer;
}

}  // namespace sinew
