// After Sato et al., "TEASAR: Tree-structure Extraction Algorithm for Accurate and Robust Skeletons", 2000.
#include "fit/centre_lines.h"

#include <algorithm>
#include <cmath>

#include "base/scalar.h"

namespace sinew {
namespace {

constexpr int kHighestToll = 120;
constexpr std::size_t kMostBranches = 40;
/// Of the figure's size.
constexpr double kLeastProminence = 0.035;
/// The flesh around a centre line is taken to be this many times its depth, since few bodies are round.
constexpr double kFleshReach = 1.25;

/// Dial's search, which can be taken up again from new sources. `costOf(cell)`, up to kHighestToll, scales the step
/// into a cell, and `onReach(cell, from)` hears of each shorter way.
class Search {
 public:
  explicit Search(const VoxelBody& voxels)
      : voxels_(voxels),
        steps_(neighbourSteps(voxels.volume.grid)),
        costs_(voxels.cells.size(), INT32_MAX),
        buckets_(kBuckets) {}

  const std::vector<int>& costs() const { return costs_; }

  /// Sources must lie within kBuckets of one another in cost.
  bool offer(int cell, int cost) {
    if (cost >= costs_[cell]) return false;
    costs_[cell] = cost;
    bucketOf(cost).push_back(cell);
    lowest_ = waiting_++ == 0 ? cost : std::min(lowest_, cost);
    return true;
  }

  template <class CostOf, class OnReach>
  void run(const CostOf& costOf, const OnReach& onReach) {
    for (int cost = lowest_; waiting_ > 0; ++cost) {
      std::vector<int>& bucket = bucketOf(cost);
      for (const int cell : bucket) {
        if (costs_[cell] != cost) continue;
        const CellIndex index = voxels_.cells[cell].index;
        for (const NeighbourStep& step : steps_) {
          const int next = voxels_.places[index + step.offset];
          if (next != VoxelBody::kAir && offer(next, cost + static_cast<int>(step.cost) * costOf(next)))
            onReach(next, cell);
        }
      }
      waiting_ -= bucket.size();
      bucket.clear();
    }
  }

 private:
  static constexpr unsigned kBuckets = 2048;
  static_assert(kHighestToll * kLargestStepCost < kBuckets);

  std::vector<int>& bucketOf(int cost) { return buckets_[static_cast<unsigned>(cost) % kBuckets]; }

  const VoxelBody& voxels_;
  std::array<NeighbourStep, 26> steps_;
  std::vector<int> costs_;
  std::vector<std::vector<int>> buckets_;
  std::size_t waiting_ = 0;
  int lowest_ = 0;
};

/// There is air between limbs, but none between the corners of a box.
bool areOnlyCorners(const VoxelBody& voxels, std::span<const Branch> branches, std::span<const int> seeds) {
  Polyline ends{voxels.cells[seeds.front()].centre, voxels.cells[seeds.back()].centre};
  for (const Branch& branch : branches) ends.push_back(branch.tip());
  return std::ranges::all_of(ends, [&](Vec3 a) {
    return std::ranges::all_of(ends, [&](Vec3 b) { return voxels.volume.solidAt(midpoint(a, b)); });
  });
}

}  // namespace

Routes::Routes(const VoxelBody& voxels, std::span<const int> seeds) : next_(voxels.cells.size(), VoxelBody::kAir) {
  std::vector<int> tolls;
  tolls.reserve(voxels.cells.size());
  for (const SolidCell& cell : voxels.cells) {
    const double shallowness = voxels.cellSize() / (cell.depth + voxels.cellSize() / 2);
    tolls.push_back(std::clamp(static_cast<int>(std::lround(kHighestToll * shallowness * std::sqrt(shallowness))), 1,
                               kHighestToll));
  }
  Search search(voxels);
  for (const int seed : seeds) search.offer(seed, 0);
  search.run([&](int cell) { return tolls[cell]; }, [&](int cell, int from) { next_[cell] = from; });
}

std::vector<int> Routes::to(int cell) const {
  std::vector<int> way;
  for (; cell != VoxelBody::kAir; cell = next_[cell]) way.push_back(cell);
  std::ranges::reverse(way);
  return way;
}

Polyline lineThrough(const VoxelBody& voxels, std::span<const int> cells) {
  constexpr int kPasses = 4;
  Polyline line;
  for (const int cell : cells) line.push_back(voxels.cells[cell].centre);
  for (int pass = 0; pass < kPasses; ++pass) {
    const Polyline rough = line;
    for (std::size_t i = 1; i + 1 < line.size(); ++i)
      line[i] = midpoint(rough[i], midpoint(rough[i - 1], rough[i + 1]));
  }
  return line;
}

std::vector<Branch> findBranches(const VoxelBody& voxels, std::span<const int> seeds) {
  const Routes routes(voxels, seeds);
  const double perCost = voxels.cellSize() / kCostPerCell;
  // How far each cell is outside the flesh around the lines so far, and the branch whose flesh that is.
  Search outside(voxels);
  std::vector<int> owners(voxels.cells.size(), Branch::kNone);
  const auto cover = [&](std::span<const int> cells, int owner) {
    for (const int cell : cells) {
      if (outside.offer(cell, -static_cast<int>(kFleshReach * voxels.cells[cell].depth / perCost)))
        owners[cell] = owner;
    }
    outside.run([](int /*cell*/) { return 1; }, [&](int cell, int from) { owners[cell] = owners[from]; });
  };
  cover(seeds, Branch::kNone);

  std::vector<Branch> branches;
  const std::vector<int>& costs = outside.costs();
  while (branches.size() < kMostBranches) {
    const auto tip = static_cast<int>(std::ranges::max_element(costs) - costs.begin());
    const double prominence = costs[tip] * perCost;
    if (prominence < std::max(kLeastProminence * voxels.size(), 2 * voxels.cellSize())) break;
    const std::vector<int> way = routes.to(tip);
    std::size_t exit = way.size() - 1;
    while (exit > 0 && costs[way[exit]] > 0) --exit;
    branches.push_back({lineThrough(voxels, way), owners[way[exit]], exit, prominence, {}});
    cover(std::span(way).subspan(exit + 1), static_cast<int>(branches.size()) - 1);
  }
  if (areOnlyCorners(voxels, branches, seeds)) return {};
  for (std::size_t cell = 0; cell < owners.size(); ++cell) {
    if (owners[cell] != Branch::kNone) branches[owners[cell]].cells.push_back(static_cast<int>(cell));
  }
  for (std::size_t i = branches.size(); i-- > 0;) {
    Branch& branch = branches[i];
    branch.bulk += branch.cells.size();
    const bool lesser = branch.parent != Branch::kNone && branch.prominence < 0.6 * branches[branch.parent].prominence;
    if (lesser) branches[branch.parent].bulk += branch.bulk;
  }
  return branches;
}

int heartOf(const VoxelBody& voxels) {
  const auto merit = [&](const SolidCell& cell) { return cell.depth - 0.5 * distance(cell.centre, voxels.centroid); };
  return static_cast<int>(std::ranges::max_element(voxels.cells, {}, merit) - voxels.cells.begin());
}

double flatnessOf(const VoxelBody& voxels, const Branch& branch) {
  const Polyline line = branch.free();
  // The skin lies about half a cell deeper into the outermost cells than a round section would suggest.
  double roundVolume = 0;
  for (std::size_t i = 1; i < line.size(); ++i) {
    roundVolume += kPi * square(voxels.depthAt(line[i]) + 0.7 * voxels.cellSize()) * distance(line[i - 1], line[i]);
  }
  return roundVolume > 0 ? static_cast<double>(branch.bulk) * std::pow(voxels.cellSize(), 3) / roundVolume : 1;
}

}  // namespace sinew
