#include <algorithm>

#include "base/disjoint_sets.h"
#include "check/faults.h"
#include "rig/skinning.h"

namespace sinew {
namespace {

/// An edge is torn when it is so many times as long as at bind, and longer by so much of the figure's size.
struct Tear {
  double stretch;
  double opening;
};

constexpr Tear kSlight{4, 0.03};
constexpr Tear kGrave{8, 0.06};
// Of the figure's size. A seam has no length to stretch, and any gap in it is a hole.
constexpr double kSlightCrack = 0.005;
constexpr double kGraveCrack = 0.02;

/// Two vertices at one place.
using Seam = std::array<std::uint32_t, 2>;

/// Of the joints that move two vertices unequally, the one that pulls them apart most in this pose.
int culpritOf(const Specimen& specimen, Seam ends, const Moment& moment) {
  const Body& body = specimen.whole;
  int culprit = body.weights[ends[0]].joints[0];
  double most = 0;
  for (const std::uint32_t v : ends) {
    const Vec3 place = body.mesh.positions[v];
    for (const int joint : body.weights[v].joints) {
      const double step = weightOn(body.weights[ends[0]], joint) - weightOn(body.weights[ends[1]], joint);
      const double pull =
          std::abs(step) * distance(skinPoint(body.skeleton, moment.pose, rigidlyOn(joint), place), place);
      if (pull <= most) continue;
      most = pull;
      culprit = joint;
    }
  }
  return culprit;
}

Finding tearBetween(const Specimen& specimen, Seam ends, const Moment& moment, double opening) {
  const int joint = culpritOf(specimen, ends, moment);
  const std::uint32_t pulled =
      std::ranges::max(ends, {}, [&](std::uint32_t v) { return weightOn(specimen.whole.weights[v], joint); });
  return specimen.onSkin(Fault::TornSkin, joint, pulled, moment, opening);
}

/// Those whose two sides have different weights.
std::vector<Seam> unequalSeams(const Specimen& specimen, DisjointSets& parts) {
  const WeldedMesh& welded = specimen.prepared.welded();
  const std::vector<Influences>& weights = specimen.whole.weights;
  std::vector<std::uint32_t> firsts(welded.mesh.positions.size(), UINT32_MAX);
  std::vector<Seam> seams;
  for (std::uint32_t v = 0; v < weights.size(); ++v) {
    std::uint32_t& first = firsts[welded.weldedIndex[v]];
    if (first == UINT32_MAX)
      first = v;
    else if (weights[first] == weights[v])
      parts.join(first, v);
    else
      seams.push_back({first, v});
  }
  return seams;
}

/// For each node, the most unequal of the seams at it that should hold. Rigid parts, such as a robot's, only touch.
/// Marks the nodes of all unequal seams in `split`.
std::vector<std::optional<Seam>> weakestSeams(const Specimen& specimen, std::vector<bool>& split) {
  const std::vector<Influences>& weights = specimen.whole.weights;
  DisjointSets parts(weights.size());
  const std::vector<Seam> seams = unequalSeams(specimen, parts);
  if (seams.empty()) return {};
  for (const auto [a, b, c] : specimen.whole.mesh.triangles) {
    parts.join(a, b);
    parts.join(a, c);
  }
  std::vector<bool> bends(weights.size());
  for (std::uint32_t v = 0; v < weights.size(); ++v) {
    if (weights[v] != weights[parts.find(v)]) bends[parts.find(v)] = true;
  }
  const auto stepAt = [&](Seam seam) { return differenceOf(weights[seam[0]], weights[seam[1]]); };
  std::vector<std::optional<Seam>> weakest(split.size());
  for (const Seam seam : seams) {
    const std::uint32_t node = specimen.nodeOf(seam[0]);
    split[node] = true;
    const bool holds = bends[parts.find(seam[0])] && bends[parts.find(seam[1])];
    std::optional<Seam>& last = weakest[node];
    if (holds && (!last || stepAt(seam) > stepAt(*last))) last = seam;
  }
  return weakest;
}

/// Closed parts that meet leave no hole when they part. Round a vertex of one, its triangles' far edges add up to zero.
void dropClosedSeams(const Specimen& specimen, std::vector<std::optional<Seam>>& seams) {
  if (seams.empty()) return;
  const Body& body = specimen.whole;
  const WeldedMesh& welded = specimen.prepared.welded();
  const auto placeOf = [&](std::uint32_t v) { return welded.mesh.positions[welded.weldedIndex[v]]; };
  std::vector<std::array<Vec3, 2>> rims(seams.size());
  for (const Triangle& corners : body.mesh.triangles) {
    for (int k = 0; k < 3; ++k) {
      const std::uint32_t node = specimen.nodeOf(corners[k]);
      const std::optional<Seam> seam = seams[node];
      if (!seam || placeOf(corners[k]) != placeOf(seam->front())) continue;
      const bool onFirstSide = body.weights[corners[k]] == body.weights[seam->front()];
      rims[node][onFirstSide ? 0 : 1] += placeOf(corners[(k + 2) % 3]) - placeOf(corners[(k + 1) % 3]);
    }
  }
  for (std::size_t node = 0; node < seams.size(); ++node) {
    if (std::min(length(rims[node][0]), length(rims[node][1])) < 1e-9 * specimen.size) seams[node].reset();
  }
}

void addCrack(const Specimen& specimen, Seam seam, Suspects& suspects) {
  const Body& body = specimen.whole;
  const Vec3 place = body.mesh.positions[seam[0]];
  const auto gapAt = [&](const Moment& moment) {
    return distance(skinPoint(body.skeleton, moment.pose, body.weights[seam[0]], place),
                    skinPoint(body.skeleton, moment.pose, body.weights[seam[1]], place));
  };
  const Moment widest = std::ranges::max(specimen.extremes, {}, gapAt);
  const double gap = gapAt(widest);
  if (gap > kSlightCrack * specimen.size)
    suspects.push_back({tearBetween(specimen, seam, widest, gap), gap / specimen.size / kGraveCrack});
}

void addTears(const Specimen& specimen, std::span<const Edge> edges, Suspects& suspects) {
  const std::vector<Vec3>& bind = specimen.coarse.mesh.positions;
  std::vector<Vec3> posed(bind.size());
  std::vector<std::pair<double, const Moment*>> longest(edges.size());
  for (const Moment& moment : specimen.extremes) {
    for (std::uint32_t node = 0; node < bind.size(); ++node) posed[node] = specimen.posedNode(node, moment);
    for (std::size_t e = 0; e < edges.size(); ++e) {
      const double now = distance(posed[edges[e].a], posed[edges[e].b]);
      if (now > longest[e].first) longest[e] = {now, &moment};
    }
  }
  for (std::size_t e = 0; e < edges.size(); ++e) {
    const auto [a, b, conductance] = edges[e];
    const double before = distance(bind[a], bind[b]);
    const double opening = longest[e].first - before;
    const auto shareOf = [&](Tear tear) {
      return opening / std::max((tear.stretch - 1) * before, tear.opening * specimen.size);
    };
    if (shareOf(kSlight) >= 1)
      suspects.push_back(
          {tearBetween(specimen, {specimen.vertexOf[a], specimen.vertexOf[b]}, *longest[e].second, opening),
           shareOf(kGrave)});
  }
}

}  // namespace

Suspects findTornSkin(const Specimen& specimen, const std::vector<bool>& explained) {
  Suspects suspects;
  std::vector<bool> split(explained.size());
  std::vector<std::optional<Seam>> seams = weakestSeams(specimen, split);
  dropClosedSeams(specimen, seams);
  const auto isOpen = [&](std::size_t node) { return !explained[node] && !specimen.isScenery[node]; };
  for (std::size_t node = 0; node < seams.size(); ++node) {
    if (const std::optional<Seam> seam = seams[node]; seam && isOpen(node)) addCrack(specimen, *seam, suspects);
  }
  std::vector<Edge> edges = specimen.prepared.proxy().laplacian;
  std::erase_if(edges, [&](const Edge& edge) {
    const auto [a, b, conductance] = edge;
    return !isOpen(a) || !isOpen(b) || split[a] || split[b] || specimen.coarse.weights[a] == specimen.coarse.weights[b];
  });
  addTears(specimen, edges, suspects);
  return suspects;
}

}  // namespace sinew
