#include "mesh/weld.h"

#include <gtest/gtest.h>

#include <cmath>

#include "mesh/topology.h"
#include "support/refusals.h"
#include "support/shapes.h"

namespace sinew::testing {
namespace {

TEST(Weld, MergesSplitVerticesEvenIfTheyWereRoundedDifferently) {
  Mesh split = splitAtEveryCorner(box({0, 0, 0}, {1, 2, 3}));
  Random random(3);
  for (Vec3& position : split.positions) position += random.point(3e-7);
  const WeldedMesh welded = weld(split);
  EXPECT_EQ(welded.mesh.positions.size(), 8);
  EXPECT_EQ(findPieces(welded.mesh).count, 1);
  for (std::size_t v = 0; v < split.positions.size(); ++v) {
    EXPECT_LT(distance(welded.mesh.positions[welded.weldedIndex[v]], split.positions[v]), 2e-6);
  }
}

TEST(Weld, KeepsApartShellsThatAreMerelyClose) {
  EXPECT_EQ(findPieces(weld(joined(box({0, 0, 0}, {1, 1, 1}), box({1.001, 0, 0}, {2, 1, 1}))).mesh).count, 2);
}

TEST(Weld, APointFarAwayDoesNotWeldTheModelShut) {
  Mesh mesh = splitAtEveryCorner(box({0, 0, 0}, {1, 2, 3}));
  mesh.positions.push_back({1e9, 0, 0});
  EXPECT_DOUBLE_EQ(signedVolume(weld(mesh).mesh), 6);
}

TEST(Weld, RefusesWhatHasNoAreaLeft) {
  const Mesh sliver{{{0, 0, 0}, {1, 0, 0}, {1, 1e-9, 0}}, {{0, 1, 2}}};
  EXPECT_TRUE(refuses([&] { weld(sliver); }, ErrorCode::Unsupported, "no triangles with any area"));
}

TEST(Weld, MendsFlippedDoubledAndCollapsedTriangles) {
  Mesh mesh = box({0, 0, 0}, {1, 2, 3});
  for (const int t : {0, 3, 4, 7, 8, 9, 10}) std::swap(mesh.triangles[t][0], mesh.triangles[t][1]);
  mesh.triangles.insert(mesh.triangles.end(), {{1, 2, 3}, {3, 2, 1}, {5, 5, 6}});
  const Mesh mended = weld(mesh).mesh;
  EXPECT_EQ(mended.triangles.size(), 12);
  EXPECT_DOUBLE_EQ(signedVolume(mended), 6);
}

TEST(Weld, AnOpenPatchKeepsTheWindingThatMostOfItHas) {
  const Mesh tube = cylinder({}, 1, 2, 3, false);
  Mesh damaged = tube;
  std::swap(damaged.triangles[0][1], damaged.triangles[0][2]);
  EXPECT_EQ(weld(damaged).mesh.triangles, tube.triangles);
}

TEST(Weld, NormalsPointOutwardsAndAgreeAcrossSeams) {
  const Mesh tube = cylinder({}, 1, 2, 3, false);
  Mesh soup;
  for (const auto& triangle : tube.triangles) {
    const auto first = static_cast<std::uint32_t>(soup.positions.size());
    for (const std::uint32_t corner : triangle) soup.positions.push_back(tube.positions[corner]);
    soup.triangles.push_back({first, first + 1, first + 2});
  }
  const std::vector<Vec3> whole = seamlessNormals(tube);
  const std::vector<Vec3> split = seamlessNormals(soup);
  for (std::size_t v = 0; v < soup.positions.size(); ++v) {
    const Vec3 place = soup.positions[v];
    EXPECT_GT(dot(split[v], Vec3{place.x, 0, place.z}), 0.99);
    EXPECT_NEAR(dot(split[v], whole[tube.triangles[v / 3][v % 3]]), 1, 1e-12);
  }
}

TEST(Mesh, NamesWhatIsWrongWithIt) {
  Mesh mesh = box({0, 0, 0}, {1, 1, 1});
  mesh.triangles[2][1] = 8;
  EXPECT_TRUE(refuses([&] { validate(mesh); }, ErrorCode::BadInput, "uses vertex 8"));
  mesh.positions[5].y = std::nan("");
  EXPECT_TRUE(refuses([&] { validate(mesh); }, ErrorCode::BadInput, "vertex 5 is not a number"));
  EXPECT_TRUE(
      refuses([] { requireSurface(box({}, {1, 0, 0})); }, ErrorCode::Unsupported, "no triangles with any area"));
}

}  // namespace
}  // namespace sinew::testing
