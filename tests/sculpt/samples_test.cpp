#include <gtest/gtest.h>

#include <map>

#include "base/bounds.h"
#include "base/scalar.h"
#include "bind/bind.h"
#include "dyna/chest.h"
#include "mesh/topology.h"
#include "sculpt/dog.h"
#include "sculpt/person.h"
#include "sculpt/shark.h"
#include "sculpt/surface_nets.h"
#include "support/shapes.h"

namespace sinew::testing {
namespace {

/// Every edge runs once each way, and vertices less edges plus faces is 2.
void expectOneClosedSkin(const Mesh& mesh) {
  std::map<std::pair<std::uint32_t, std::uint32_t>, int> edges;
  for (const Triangle& triangle : mesh.triangles) {
    for (int k = 0; k < 3; ++k) ++edges[{triangle[k], triangle[(k + 1) % 3]}];
  }
  for (const auto& [edge, uses] : edges) {
    const Vec3 at = mesh.positions[edge.first];
    ASSERT_TRUE(uses == 1 && edges.contains({edge.second, edge.first})) << at.x << ", " << at.y << ", " << at.z;
  }
  EXPECT_EQ(std::ssize(mesh.positions) - std::ssize(edges) / 2 + std::ssize(mesh.triangles), 2);
  EXPECT_EQ(findPieces(mesh).count, 1);
}

TEST(SurfaceNets, KeepTheLargerOfTwoSpheresAtItsVolume) {
  const auto spheres = [](Vec3 p) { return std::min(length(p) - 1, distance(p, {1.6, 0, 0}) - 0.3); };
  const Mesh mesh = meshField(spheres, {{-1, -1, -1}, {2, 1, 1}}, 0.08, 2);
  expectOneClosedSkin(mesh);
  EXPECT_NEAR(signedVolume(mesh), 4 * kPi / 3, 0.04);
}

TEST(Animals, EachIsOneClosedSkinWithTwoEyes) {
  for (Character animal : {sculptDog({}), sculptShark({2, {}})}) {
    validate(animal);
    ASSERT_EQ(animal.appearance.parts.size(), 3);
    animal.body.mesh.positions.resize(animal.appearance.parts[0].vertexCount);
    animal.body.mesh.triangles.resize(animal.appearance.parts[0].triangleCount);
    expectOneClosedSkin(animal.body.mesh);
  }
}

TEST(Person, IsOneClosedSkinOn19BonesAndIsTheReferenceFigure) {
  Character person = sculptPerson({2, {}});
  EXPECT_NO_THROW(validate(person));
  expectOneClosedSkin(person.body.mesh);
  const Bounds bounds = boundsOf(person.body.mesh.positions);
  EXPECT_EQ(bounds.low.y, 0);
  EXPECT_NEAR(bounds.high.y, 1.715, 1e-9);

  const auto [weights, report] = bind(person.body, {.resolution = 64}, {2, {}});
  EXPECT_EQ(person.body.skeleton.size() - report.floorRoots, 19);
  EXPECT_EQ(report.projectedJoints, 0);
  person.body.weights = weights;
  EXPECT_NEAR(measureChest(person.body).anchors.at(0).maxDisplacement, 0.032, 1e-5);
}

}  // namespace
}  // namespace sinew::testing
