#include "voxel/nearest_sources.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <queue>

#include "support/shapes.h"
#include "voxel/distance_field.h"

namespace sinew::testing {
namespace {

/// The textbook algorithm with a binary heap, sharing no code with the search under test.
DistanceField plainDijkstra(const Volume& volume, const std::vector<CellIndex>& seeds) {
  using Entry = std::pair<std::uint32_t, CellIndex>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> queue;
  for (const CellIndex seed : seeds) queue.emplace(0, seed);
  DistanceField costs(volume.cells.size(), kUnreached);
  while (!queue.empty()) {
    const auto [cost, cell] = queue.top();
    queue.pop();
    if (costs[cell] != kUnreached) continue;
    costs[cell] = cost;
    const auto [x, y, z] = volume.grid.coordinates(cell);
    for (int n = 0; n < 27; ++n) {
      const std::array step{n % 3 - 1, n / 3 % 3 - 1, n / 9 - 1};
      const CellIndex next = volume.grid.index({x + step[0], y + step[1], z + step[2]});
      const std::uint32_t stepCost = std::array{17, 14, 10, 0}[std::ranges::count(step, 0)];
      if (volume.solid(next) && costs[next] == kUnreached) queue.emplace(cost + stepCost, next);
    }
  }
  return costs;
}

std::vector<std::vector<CellIndex>> randomSeeds(const Volume& volume, Random& random) {
  std::vector<std::vector<CellIndex>> seeds(1 + random.below(9));
  for (std::vector<CellIndex>& cells : seeds) {
    for (const std::size_t wanted = 1 + random.below(3); cells.size() < wanted;) {
      if (const CellIndex cell = random.below(volume.grid.cellCount()); volume.solid(cell)) cells.push_back(cell);
    }
  }
  // Two sources in one place tie at every cell.
  seeds.push_back(seeds.front());
  return seeds;
}

TEST(NearestSources, EqualsAPlainDijkstraFromEachSource) {
  Random random(10);
  for (int trial = 0; trial < 12; ++trial) {
    const Volume volume = voxelise(joined(triangleSoup(random, 25), box({-0.2, -0.2, -0.2}, {0.3, 0.3, 0.6})), 18, 1);
    const std::vector<std::vector<CellIndex>> seeds = randomSeeds(volume, random);
    std::vector<DistanceField> plain;
    for (const std::vector<CellIndex>& cells : seeds) {
      plain.push_back(plainDijkstra(volume, cells));
      ASSERT_EQ(distancesFrom(volume, cells), plain.back());
    }

    const NearestSources fast(volume, seeds);
    for (CellIndex cell = 0; cell < volume.grid.cellCount(); ++cell) {
      std::vector<Reach> expected(4);
      for (std::size_t source = 0; source < plain.size(); ++source) {
        if (plain[source][cell] != kUnreached) expected.emplace_back(plain[source][cell], static_cast<int>(source));
      }
      std::ranges::sort(expected);
      ASSERT_TRUE(std::ranges::equal(fast.at(cell), std::span(expected).first(4)))
          << "trial " << trial << ", cell " << cell;
    }
  }
}

TEST(NearestSources, SettlesEachCellFourTimesWithAtMost26PushesEach) {
  const Volume volume = voxelise(box({0, 0, 0}, {1, 1, 1}), 12, 1);
  Random random(11);
  std::vector<std::vector<CellIndex>> seeds(40);
  for (std::vector<CellIndex>& cells : seeds) cells = {volume.grid.indexAt(Vec3{0.5, 0.5, 0.5} + random.point(0.5))};
  const NearestSources search(volume, seeds);
  EXPECT_EQ(search.settled(), 4 * 13 * 13 * 13);
  EXPECT_LE(search.pushes(), 26 * search.settled());
}

}  // namespace
}  // namespace sinew::testing
