#include "voxel/prepared_mesh.h"

#include <gtest/gtest.h>

#include "support/refusals.h"
#include "support/shapes.h"

namespace sinew::testing {
namespace {

TEST(PreparedMesh, LeavesAStrayPieceOutOfItsSurfacesAndItsVolume) {
  const Mesh body = cylinder({}, 0.3, 2, 20);
  PreparedMesh prepared(joined(body, box({9, 0, 0}, {9.1, 0.1, 0.1})));
  EXPECT_EQ(prepared.pieces().count, 2);
  EXPECT_EQ(prepared.coarseSurface(), body);
  EXPECT_DOUBLE_EQ(prepared.volume(20).grid.cellSize, 0.1);
  EXPECT_DOUBLE_EQ(prepared.volume(40).grid.cellSize, 0.05);
}

TEST(PreparedMesh, AfterAPlacementIsWhatAFreshOneWouldBe) {
  const Mesh body = cylinder({}, 0.3, 2, 20);
  Mesh mesh = joined(joined(body, body), box({9, 0, 0}, {9.1, 0.1, 0.1}));
  PreparedMesh prepared(mesh);
  prepared.volume(20);
  const Frame lying{Axis::PlusZ, Axis::MinusY};
  for (Vec3& position : mesh.positions) position = lying.toUpright(position) * 0.01 + kUnitX;
  prepared.followPlacement();

  const PreparedMesh fresh(mesh);
  EXPECT_EQ(prepared.welded().weldedIndex, fresh.welded().weldedIndex);
  EXPECT_EQ(prepared.coarseSurface(), fresh.coarseSurface());
  EXPECT_EQ(prepared.volume(20).grid.origin, fresh.volume(20).grid.origin);
  EXPECT_EQ(prepared.volume(20).cells, fresh.volume(20).cells);
}

TEST(PreparedMesh, RefusesAMeshWithNoSurfaceOnlyWhenAskedForOne) {
  PreparedMesh prepared(Mesh{});
  EXPECT_TRUE(refuses([&] { prepared.proxy(); }, ErrorCode::Unsupported, "no triangles"));
}

}  // namespace
}  // namespace sinew::testing
