// Gibson, "Constrained Elastic Surface Nets", 1998, in its naive form; and Taubin, "A Signal Processing Approach to
// Fair Surface Design", 1995.
#include "sculpt/surface_nets.h"

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>
#include <vector>

#include "base/parallel.h"
#include "mesh/topology.h"
#include "voxel/grid.h"

namespace sinew {
namespace {

/// The field at each cell's centre. Along a row, a sample far from the surface stands in for those just after it.
std::vector<double> sampleField(const Field& field, const Grid& grid, int threads) {
  std::vector<double> samples(grid.cellCount());
  parallelFor(static_cast<std::size_t>(grid.size[1]) * grid.size[2], threads, [&](std::size_t row) {
    const CellIndex end = static_cast<CellIndex>(row + 1) * grid.size[0];
    for (CellIndex cell = end - grid.size[0]; cell < end;) {
      const double value = field(grid.centre(cell));
      const int alike = std::clamp(static_cast<int>(std::abs(value) / 2 / grid.cellSize) - 1, 1, end - cell);
      std::fill_n(samples.begin() + cell, alike, value);
      cell += alike;
    }
  });
  return samples;
}

/// Looks at one square or cube of samples, whose opposite corners are as far from either end of `corners`. If just
/// one such pair differs from all the rest, the surface would pinch between them; then the outside sample nearest to
/// the surface is moved inside. Says whether that happened.
bool unpinch(std::span<const CellIndex> corners, CellIndex base, std::vector<double>& samples) {
  const auto inside = [&](CellIndex corner) { return samples[base + corner] < 0; };
  const auto insideCount = std::ranges::count_if(corners, inside);
  for (std::size_t i = 0; i < corners.size() / 2; ++i) {
    const bool pairInside = inside(corners[i]);
    if (pairInside != inside(corners[corners.size() - 1 - i]) ||
        insideCount != (pairInside ? 2 : std::ssize(corners) - 2))
      continue;
    samples[base + std::ranges::min(corners, {},
                                    [&](CellIndex c) { return std::pair{inside(c), samples[base + c]}; })] = -1e-9;
    return true;
  }
  return false;
}

/// A net has one vertex a cube, so it is a manifold only if no two sheets of the surface share a cube.
void removePinches(const Grid& grid, std::vector<double>& samples) {
  const CellIndex y = grid.stride(1);
  const CellIndex z = grid.stride(2);
  const std::array<std::vector<CellIndex>, 4> shapes{
      {{0, 1, y, y + 1}, {0, 1, z, z + 1}, {0, y, z, z + y}, {0, 1, y, y + 1, z, z + 1, z + y, z + y + 1}}};
  for (bool changed = true; changed;) {
    changed = false;
    for (CellIndex cell = 0; cell + z + y + 1 < grid.cellCount(); ++cell) {
      if (std::abs(samples[cell]) > 4 * grid.cellSize) continue;
      for (const std::vector<CellIndex>& corners : shapes) changed = unpinch(corners, cell, samples) || changed;
    }
  }
}

/// Each cube of eight samples that the surface crosses gets a vertex at the mean of the crossings on its edges, and
/// each crossed edge a quad between the four cubes around it.
Mesh netSurface(const Grid& grid, const std::vector<double>& samples) {
  Mesh mesh;
  std::vector<std::int32_t> vertexOf(samples.size(), -1);
  std::vector<int> crossings;
  const auto addCrossing = [&](CellIndex cube, Vec3 point) {
    if (vertexOf[cube] < 0) {
      vertexOf[cube] = static_cast<std::int32_t>(mesh.positions.size());
      mesh.positions.emplace_back();
      crossings.push_back(0);
    }
    mesh.positions[vertexOf[cube]] += point;
    ++crossings[vertexOf[cube]];
    return static_cast<std::uint32_t>(vertexOf[cube]);
  };

  for (CellIndex cell = 0; cell + grid.stride(2) < grid.cellCount(); ++cell) {
    for (int axis = 0; axis < 3; ++axis) {
      const CellIndex next = cell + grid.stride(axis);
      if ((samples[cell] < 0) == (samples[next] < 0)) continue;
      const Vec3 point = lerp(grid.centre(cell), grid.centre(next), samples[cell] / (samples[cell] - samples[next]));
      const CellIndex u = grid.stride((axis + 1) % 3);
      const CellIndex v = grid.stride((axis + 2) % 3);
      std::array quad{addCrossing(cell - u - v, point), addCrossing(cell - v, point), addCrossing(cell, point),
                      addCrossing(cell - u, point)};
      if (samples[cell] >= 0) std::ranges::reverse(quad);
      mesh.triangles.push_back({quad[0], quad[1], quad[2]});
      mesh.triangles.push_back({quad[0], quad[2], quad[3]});
    }
  }
  for (std::size_t v = 0; v < crossings.size(); ++v) mesh.positions[v] = mesh.positions[v] / crossings[v];
  return mesh;
}

Mesh largestPiece(const Mesh& mesh) {
  const auto [pieceOf, count] = findPieces(mesh);
  std::vector<int> sizes(count);
  for (const std::uint32_t piece : pieceOf) ++sizes[piece];
  const auto largest = static_cast<std::uint32_t>(std::ranges::max_element(sizes) - sizes.begin());

  Mesh kept;
  std::vector<std::uint32_t> keptIndex(mesh.positions.size());
  for (std::size_t v = 0; v < mesh.positions.size(); ++v) {
    keptIndex[v] = static_cast<std::uint32_t>(kept.positions.size());
    if (pieceOf[v] == largest) kept.positions.push_back(mesh.positions[v]);
  }
  for (const auto& [a, b, c] : mesh.triangles) {
    if (pieceOf[a] == largest) kept.triangles.push_back({keptIndex[a], keptIndex[b], keptIndex[c]});
  }
  return kept;
}

/// Moves each vertex of a closed mesh by `amount` of the way to the mean of its neighbours.
void relax(Mesh& mesh, double amount) {
  std::vector<Vec3> sums(mesh.positions.size());
  std::vector<int> counts(mesh.positions.size());
  for (const Triangle& triangle : mesh.triangles) {
    for (int k = 0; k < 3; ++k) {
      sums[triangle[k]] += mesh.positions[triangle[(k + 1) % 3]];
      ++counts[triangle[k]];
    }
  }
  for (std::size_t v = 0; v < sums.size(); ++v)
    mesh.positions[v] = lerp(mesh.positions[v], sums[v] / counts[v], amount);
}

}  // namespace

Mesh meshField(const Field& field, const Bounds& bounds, double cellSize, int threads) {
  constexpr int kSmoothingPasses = 3;
  const Grid grid = Grid::around(bounds, static_cast<int>(std::lround(bounds.longestSide() / cellSize)));
  std::vector<double> samples = sampleField(field, grid, threads);
  removePinches(grid, samples);
  Mesh mesh = largestPiece(netSurface(grid, samples));
  for (int pass = 0; pass < kSmoothingPasses; ++pass) {
    relax(mesh, 0.5);
    // The step back undoes the shrinking, but not the smoothing.
    relax(mesh, -0.53);
  }
  return mesh;
}

}  // namespace sinew
