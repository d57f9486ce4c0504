// Solves (L + M H) w = M H p for each joint, after Baran and Popovic, "Automatic Rigging and Animation of 3D
// Characters", 2007: L is the cotangent Laplacian, M the vertex areas, and p marks the vertices that the joint warms.
#include "bind/diffusion.h"

#include <Eigen/SparseCholesky>
#include <algorithm>
#include <set>

#include "base/error.h"
#include "base/parallel.h"

namespace sinew {
namespace {

using SparseMatrix = Eigen::SparseMatrix<double>;

/// H = kHeatGain / d^2. A larger gain makes the blend between two bones narrower.
constexpr double kHeatGain = 4;
/// Keeps a sliver from swamping the system's precision.
constexpr double kLargestCotangent = 1e4;
/// M H has no unit. This much holds a vertex that has no area, such as one that no triangle uses.
constexpr double kLeastCoupling = 1e-9;

/// The lower triangle of L + M H.
SparseMatrix systemMatrix(const Mesh& surface, const Eigen::VectorXd& coupling) {
  std::vector<Eigen::Triplet<double>> entries;
  entries.reserve(3 * surface.triangles.size() + surface.positions.size());
  for (const Triangle& triangle : surface.triangles) {
    const double twiceArea = length(surface.areaVector(triangle));
    for (int k = 0; k < 3 && twiceArea > 0; ++k) {
      const Vec3 apex = surface.positions[triangle[k]];
      const auto [a, b] = std::minmax(triangle[(k + 1) % 3], triangle[(k + 2) % 3]);
      const double cotangent = dot(surface.positions[a] - apex, surface.positions[b] - apex) / twiceArea;
      entries.emplace_back(b, a, -std::clamp(cotangent, -kLargestCotangent, kLargestCotangent) / 2);
    }
  }
  const auto size = static_cast<int>(coupling.size());
  for (int v = 0; v < size; ++v) entries.emplace_back(v, v, 0);
  SparseMatrix matrix(size, size);
  matrix.setFromTriplets(entries.begin(), entries.end());

  // An edge across two obtuse angles would have a negative weight, which could take heat below 0.
  Eigen::VectorXd diagonal = coupling;
  for (int column = 0; column < size; ++column) {
    for (SparseMatrix::InnerIterator entry(matrix, column); entry; ++entry) {
      entry.valueRef() = std::min(entry.value(), 0.0);
      diagonal[entry.row()] -= entry.value();
      diagonal[column] -= entry.value();
    }
  }
  matrix.diagonal() = diagonal;
  return matrix;
}

/// Joints are offered in rising order, so the lower of two equally warm ones stays ahead.
void offer(Warmest& warmest, JointHeat offered) {
  std::size_t slot = warmest.size() - 1;
  if (offered.heat <= warmest[slot].heat) return;
  for (; slot > 0 && warmest[slot - 1].heat < offered.heat; --slot) warmest[slot] = warmest[slot - 1];
  warmest[slot] = offered;
}

std::vector<int> warmingJoints(std::span<const HeatSource> sources) {
  std::set<int> joints;
  for (const HeatSource& source : sources) joints.insert({source.joint, source.tiedJoint});
  return {joints.begin(), joints.end()};
}

}  // namespace

std::vector<Warmest> diffuse(const Mesh& surface, std::span<const HeatSource> sources, const Context& context) {
  const auto size = static_cast<int>(sources.size());
  const std::vector<double> areas = vertexAreas(surface);
  Eigen::VectorXd coupling(size);
  for (int v = 0; v < size; ++v) {
    coupling[v] = std::max(kLeastCoupling, kHeatGain * areas[v] / (sources[v].distance * sources[v].distance));
  }
  const Eigen::SimplicialLDLT<SparseMatrix, Eigen::Lower> solver(systemMatrix(surface, coupling));
  if (solver.info() != Eigen::Success) {
    throw Error(ErrorCode::Unsupported, "Heat cannot be spread over this mesh; try the geodesic method.");
  }

  const auto solveFor = [&](int joint) -> Eigen::VectorXd {
    Eigen::VectorXd warmed(size);
    for (int v = 0; v < size; ++v) {
      warmed[v] = coupling[v] * ((sources[v].joint == joint ? 0.5 : 0) + (sources[v].tiedJoint == joint ? 0.5 : 0));
    }
    return solver.solve(warmed);
  };

  // A batch at a time, so that memory does not grow with vertices times joints.
  const std::vector<int> joints = warmingJoints(sources);
  std::vector<Eigen::VectorXd> batch(std::size_t{2} * std::max(context.threads, 1));
  std::vector<Warmest> warmest(size);
  for (std::size_t first = 0; first < joints.size(); first += batch.size()) {
    context.report(0.5 + 0.5 * static_cast<double>(first) / static_cast<double>(joints.size()));
    const std::size_t count = std::min(batch.size(), joints.size() - first);
    parallelFor(count, context.threads, [&](std::size_t i) { batch[i] = solveFor(joints[first + i]); });
    for (std::size_t i = 0; i < count; ++i) {
      for (int v = 0; v < size; ++v) offer(warmest[v], {joints[first + i], batch[i][v]});
    }
  }
  return warmest;
}

}  // namespace sinew
