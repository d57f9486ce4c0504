#include "voxel/volume.h"

#include <gtest/gtest.h>

#include "support/refusals.h"
#include "support/shapes.h"
#include "voxel/fill.h"
#include "voxel/islands.h"

namespace sinew::testing {
namespace {

TEST(Volume, TheThreeCountsSumToTheGrid) {
  Random random(8);
  for (int trial = 0; trial < 20; ++trial) {
    const Mesh mesh = joined(triangleSoup(random, 1 + random.below(30)), box(random.point(0.2), {0.9, 0.9, 0.9}));
    const Volume volume = voxelise(mesh, 8 + random.below(24), 1 + random.below(3));
    const auto [surface, interior, exterior] = volume.counts();
    EXPECT_EQ(surface + interior + exterior, volume.grid.size[0] * volume.grid.size[1] * volume.grid.size[2]);
    EXPECT_GT(std::min(surface, exterior), 0);
  }
}

TEST(Volume, ACubeHasTheCellsThatArithmeticGives) {
  // Its faces pass through the middles of the first and eleventh layers, inside two of padding.
  const auto [surface, interior, exterior] = voxelise(box({0, 0, 0}, {1, 1, 1}), 10, 1).counts();
  EXPECT_EQ(interior, 9 * 9 * 9);
  EXPECT_EQ(surface, 11 * 11 * 11 - interior);
  EXPECT_EQ(exterior, 15 * 15 * 15 - 11 * 11 * 11);
}

TEST(Volume, EveryPointOfEveryTriangleIsInASurfaceCell) {
  Random random(9);
  const Mesh mesh = triangleSoup(random, 40);
  const Volume volume = voxelise(mesh, 24, 3);
  const auto isSurface = [&](Vec3 point) { return volume.cells[volume.grid.indexAt(point)] == Cell::Surface; };
  int missed = 0;
  for (const Triangle& triangle : mesh.triangles) {
    const auto corner = [&](int k) { return mesh.positions[triangle[k]]; };
    // Corners are rounded to the lattice, so a point may lie a little to one side.
    const Vec3 aside = normalized(mesh.areaVector(triangle)) * (volume.grid.cellSize / 100);
    for (int sample = 0; sample < 100; ++sample) {
      const Vec3 onEdge = lerp(corner(1), corner(2), random.between(0, 1));
      const Vec3 point = lerp(corner(0), onEdge, random.between(0, 1));
      if (!isSurface(point) && !isSurface(point + aside) && !isSurface(point - aside)) ++missed;
    }
  }
  EXPECT_EQ(missed, 0);
  EXPECT_EQ(volume.cells, voxelise(mesh, 24, 1).cells);
}

TEST(Volume, ASlantedTriangleMarksOnlyTheCellsNearIt) {
  const Mesh mesh{{kUnitX, kUnitY, kUnitZ}, {{0, 1, 2}}};
  const Volume volume = voxelise(mesh, 20, 1);
  for (CellIndex cell = 0; cell < volume.grid.cellCount(); ++cell) {
    const Vec3 centre = volume.grid.centre(cell);
    if (volume.solid(cell)) EXPECT_NEAR(centre.x + centre.y + centre.z, 1, 1.51 * volume.grid.cellSize);
  }
}

TEST(Volume, RefusesAGridOverTheLimitBeforeMakingIt) {
  EXPECT_TRUE(refuses([] { voxelise(box({}, {1, 1, 1}), 512, 1); }, ErrorCode::OverLimit, "grid cells"));
  EXPECT_TRUE(refuses([] { voxelise(box({}, {1, 1, 1}), 7, 1); }, ErrorCode::OverLimit, "from 8 to 512"));
}

TEST(Fill, AnOpenTubeFillsAsTheClosedOneDoes) {
  const Mesh tube = cylinder({}, 0.3, 2, 5, false);
  Volume volume = voxelise(tube, 32, 1);
  EXPECT_EQ(volume.counts().interior, 0);
  fillThroughHoles(tube, volume);
  const Volume closed = voxelise(cylinder({}, 0.3, 2, 5), 32, 1);
  for (CellIndex cell = 0; cell < volume.grid.cellCount(); ++cell) {
    const double y = volume.grid.centre(cell).y;
    if (y > 0.01 && y < 1.99) ASSERT_EQ(volume.solid(cell), closed.solid(cell)) << cell;
  }
}

TEST(Fill, TheAirBetweenClosedPartsStaysAir) {
  const Mesh mesh = joined(joined(box({0, 0, 0}, {1, 3, 1}), box({2, 0, 0}, {3, 3, 1})), box({0, 3, 0}, {3, 4, 1}));
  Volume volume = voxelise(mesh, 32, 1);
  const std::vector<Cell> before = volume.cells;
  fillThroughHoles(mesh, volume);
  EXPECT_EQ(volume.cells, before);
}

TEST(Islands, ANearPartIsJoinedAndAFarOneDropped) {
  Volume volume = voxelise(
      joined(joined(box({0, 0, 0}, {2, 1, 1}), box({2.3, 0, 0}, {3, 1, 1})), box({5, 0, 0}, {6, 1, 1})), 60, 1);
  keepMainland(volume, 4);
  EXPECT_TRUE(volume.solidAt({1, 0.5, 0.5}));
  EXPECT_TRUE(volume.solidAt({2.7, 0.5, 0.5}));
  EXPECT_FALSE(volume.solidAt({5.5, 0.5, 0.5}));
}

}  // namespace
}  // namespace sinew::testing
