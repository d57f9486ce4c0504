#include "voxel/nearest_sources.h"

#include <algorithm>

#include "base/limits.h"
#include "voxel/bucket_queue.h"

namespace sinew {
namespace {

static_assert(kLimits.joints <= 1U << Reach::kSourceBits);

/// Puts `reach` in its place among the four, if it earns one and betters its source's present path.
bool offer(NearestSources::Nearest& nearest, Reach reach) {
  std::size_t vacated = nearest.size() - 1;
  if (reach >= nearest[vacated]) return false;
  for (std::size_t i = 0; i < vacated; ++i) {
    if (!nearest[i].exists() || nearest[i].source() != reach.source()) continue;
    if (nearest[i] <= reach) return false;
    vacated = i;
  }
  for (; vacated > 0 && nearest[vacated - 1] > reach; --vacated) nearest[vacated] = nearest[vacated - 1];
  nearest[vacated] = reach;
  return true;
}

struct Queued {
  CellIndex cell;
  int source;
};

}  // namespace

NearestSources::NearestSources(const Volume& volume, std::span<const std::vector<CellIndex>> seeds) {
  const CellCounts counts = volume.counts();
  checkLimit(counts.surface + counts.interior, kLimits.solidCells, "solid cells at this resolution");
  nearest_.resize(counts.surface + counts.interior);
  slots_.reserve(volume.cells.size());
  std::int32_t nextSlot = 0;
  for (const Cell cell : volume.cells) slots_.push_back(cell == Cell::Exterior ? -1 : nextSlot++);

  BucketQueue<Queued> queue;
  const auto enqueue = [&](CellIndex cell, std::uint32_t cost, int source) {
    if (slots_[cell] < 0 || !offer(nearest_[slots_[cell]], {cost, source})) return false;
    queue.push(cost, {cell, source});
    return true;
  };
  for (std::size_t source = 0; source < seeds.size(); ++source) {
    for (const CellIndex cell : seeds[source]) enqueue(cell, 0, static_cast<int>(source));
  }

  const std::array<NeighbourStep, 26> steps = neighbourSteps(volume.grid);
  queue.drain([&](std::uint32_t cost, Queued queued) {
    const auto [cell, source] = queued;
    const bool superseded = !std::ranges::contains(nearest_[slots_[cell]], Reach{cost, source});
    if (superseded || cost + kLargestStepCost > Reach::kLargestCost) return;
    ++settled_;
    for (const NeighbourStep& step : steps) {
      if (enqueue(cell + step.offset, cost + step.cost, source)) ++pushes_;
    }
  });
}

}  // namespace sinew
