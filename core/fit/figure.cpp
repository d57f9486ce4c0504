#include "fit/figure.h"

#include <algorithm>
#include <cmath>
#include <ranges>
#include <utility>

#include "voxel/distance_field.h"
#include "voxel/fill.h"
#include "voxel/islands.h"

namespace sinew {
namespace {

/// Parts are joined across a gap of this share of the model's longest side.
constexpr int kGapsAcrossTheModel = 32;

}  // namespace

Figure figureOf(Volume volume) {
  const Grid grid = volume.grid;
  keepMainland(volume, std::ranges::max(grid.size) / kGapsAcrossTheModel);
  const DistanceField depths = depthsOf(volume);

  Figure figure;
  figure.places.assign(grid.cellCount(), Figure::kAir);
  for (CellIndex cell = 0; cell < grid.cellCount(); ++cell) {
    if (!volume.solid(cell)) continue;
    // The skin passes somewhere through the outermost cell.
    const double depth = (0.5 + static_cast<double>(depths[cell]) / kCostPerCell) * grid.cellSize;
    figure.places[cell] = static_cast<int>(figure.cells.size());
    figure.cells.push_back({cell, grid.centre(cell), depth});
    figure.bounds.include(grid.centre(cell));
    figure.centroid += grid.centre(cell);
  }
  figure.centroid = figure.centroid / static_cast<double>(figure.cells.size());
  figure.volume = std::move(volume);
  return figure;
}

int resolutionFor(const Mesh& body, double solidCells, int finest) {
  constexpr int kTrial = 32;
  constexpr int kStep = 8;
  Volume volume = voxelise(body, kTrial, 1);
  fillThroughHoles(body, volume);
  const CellCounts counts = volume.counts();
  // About half of a surface cell is inside. In steps, so that a cell more or less changes nothing.
  const double scale = std::cbrt(solidCells / (counts.interior + 0.4 * counts.surface));
  return std::clamp(kStep * static_cast<int>(kTrial * scale / kStep), kTrial, finest);
}

Figure solidify(const Mesh& body, int resolution, int threads) {
  Volume volume = voxelise(body, resolution, threads);
  fillThroughHoles(body, volume);
  return figureOf(std::move(volume));
}

Vec3 coreOf(const Figure& figure) {
  CoreAverage core;
  for (const SolidCell& cell : figure.cells) core.add(cell);
  return core.centreOr({});
}

std::optional<Figure> insideOf(const Figure& figure) {
  Volume volume = figure.volume;
  if (std::ranges::count(volume.cells, Cell::Interior) < std::ssize(figure.cells) / 3) return std::nullopt;
  std::ranges::replace(volume.cells, Cell::Surface, Cell::Exterior);
  return figureOf(std::move(volume));
}

Figure symmetricPart(const Figure& figure) {
  // A plane is known by the sum of the x coordinates of any two cells that it mirrors.
  const int width = figure.volume.grid.size[0];
  const auto mirrorIsSolid = [&](const SolidCell& cell, int plane) {
    const int x = cell.index % width;
    return plane - x >= 0 && plane - x < width && figure.volume.solid(cell.index + plane - 2 * x);
  };
  const int best = std::ranges::max(std::views::iota(0, 2 * width), {}, [&](int plane) {
    // A prime, so that the samples fall in no pattern.
    constexpr std::size_t kSampling = 13;
    int kept = 0;
    for (std::size_t i = 0; i < figure.cells.size(); i += kSampling)
      kept += mirrorIsSolid(figure.cells[i], plane) ? 1 : 0;
    return kept;
  });

  Volume volume = figure.volume;
  for (const SolidCell& cell : figure.cells) {
    if (!mirrorIsSolid(cell, best)) volume.cells[cell.index] = Cell::Exterior;
  }
  return figureOf(std::move(volume));
}

}  // namespace sinew
