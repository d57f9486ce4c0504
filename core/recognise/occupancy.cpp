#include "recognise/occupancy.h"

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "base/bounds.h"
#include "base/error.h"
#include "recognise/model.h"

namespace sinew {
namespace {

/// A hair under 62, so that the ends of the mesh are not on the faces of cells, where rounding would choose.
constexpr double kCellsAlong = 61.999;

/// Marks points at most half a cell apart, on lines from one corner to the shortest edge.
void markSurface(std::array<Vec3, 3> corners, const Occupancy& grid, std::vector<std::uint8_t>& surface) {
  const auto opposite = [&](int i) { return distance(corners[(i + 1) % 3], corners[(i + 2) % 3]); };
  std::swap(corners[0], corners[std::ranges::min({0, 1, 2}, {}, opposite)]);
  const auto stepsOver = [&](double span) { return 1 + static_cast<int>(2 * span / grid.cellSize); };
  const int lines = stepsOver(opposite(0));
  const int steps = stepsOver(std::max(opposite(1), opposite(2)));
  for (int line = 0; line <= lines; ++line) {
    const Vec3 end = lerp(corners[1], corners[2], static_cast<double>(line) / lines);
    for (int step = 0; step <= steps; ++step)
      surface[grid.solid.indexOf(grid.cellOf(lerp(corners[0], end, static_cast<double>(step) / steps)))] = 1;
  }
}

/// Empties the cells that can be seen from outside along one axis.
void carve(Tensor& solid, int axis, const std::vector<std::uint8_t>& surface) {
  const int u = (axis + 1) % 3;
  const int v = (axis + 2) % 3;
  const int cells = solid.size[axis];
  Tensor::Cell at{};
  at[axis] = 1;
  const std::size_t stride = solid.indexOf(at);
  at[axis] = 0;
  for (at[u] = 0; at[u] < solid.size[u]; ++at[u]) {
    for (at[v] = 0; at[v] < solid.size[v]; ++at[v]) {
      const std::size_t start = solid.indexOf(at);
      int low = 0;
      for (; low < cells && surface[start + low * stride] == 0; ++low) solid.values[start + low * stride] = 0;
      for (int high = cells - 1; high > low && surface[start + high * stride] == 0; --high)
        solid.values[start + high * stride] = 0;
    }
  }
}

}  // namespace

Tensor::Cell Occupancy::cellOf(Vec3 point) const {
  const Vec3 at = (point - origin) * (1 / cellSize);
  const auto layer = [](double cells, int count) { return static_cast<int>(std::clamp(cells, 0.0, count - 1.0)); };
  return {layer(at.x, solid.size[0]), layer(at.y, solid.size[1]), layer(at.z, solid.size[2])};
}

Occupancy Occupancy::mirrored() const {
  Occupancy image = *this;
  const std::size_t slab = solid.indexOf({1, 0, 0});
  for (int x = 0; x < solid.size[0]; ++x)
    std::copy_n(&solid.values[x * slab], slab, &image.solid.values[(solid.size[0] - 1 - x) * slab]);
  return image;
}

double Occupancy::asymmetry() const {
  const std::vector<float> image = mirrored().solid.values;
  double all = 0;
  double kept = 0;
  for (std::size_t i = 0; i < image.size(); ++i) {
    all += image[i];
    kept += image[i] * solid.values[i];
  }
  return 1 - kept / all;
}

bool Occupancy::isShapeless() const {
  Bounds box;
  double count = 0;
  for (std::size_t cell = 0; cell < solid.cellCount(); ++cell) {
    if (solid.values[cell] == 0) continue;
    const auto [x, y, z] = solid.cellAt(cell);
    box.include(Vec3{1.0 * x, 1.0 * y, 1.0 * z});
    ++count;
  }
  const Vec3 sides = box.size() + Vec3{1, 1, 1};
  return count > 0.75 * sides.x * sides.y * sides.z;
}

Occupancy occupancyOf(const Mesh& mesh) {
  const Bounds bounds = boundsOf(mesh.positions);
  const double cellSize = bounds.longestSide() / kCellsAlong;
  if (!std::isnormal(cellSize) || !std::isnormal(1 / cellSize))
    throw Error(ErrorCode::Unsupported, "The model is too small or too large to measure; check its scale.");
  Tensor::Cell size;
  Vec3 origin;
  for (int axis = 0; axis < 3; ++axis) {
    size[axis] =
        Model::kCoarsestCell * static_cast<int>(std::ceil((bounds.size()[axis] / cellSize + 1) / Model::kCoarsestCell));
    // Just off the middle, where a mirror plane or a flat sheet would lie on the faces of cells too.
    origin[axis] = bounds.centre()[axis] - cellSize * (size[axis] / 2.0 + 2e-4);
  }
  Occupancy grid{origin, cellSize, Tensor(size, 1)};
  std::vector<std::uint8_t> surface(grid.solid.cellCount());
  for (const Triangle& triangle : mesh.triangles) markSurface(mesh.cornersOf(triangle), grid, surface);
  // A thin strand of a dense mesh has vertices and no triangles.
  for (const Vec3 point : mesh.positions) surface[grid.solid.indexOf(grid.cellOf(point))] = 1;
  std::ranges::fill(grid.solid.values, 1);
  for (int axis = 0; axis < 3; ++axis) carve(grid.solid, axis, surface);
  return grid;
}

}  // namespace sinew
