#include "bind/transfer.h"

#include <gtest/gtest.h>

#include "character/deformation.h"
#include "mesh/triangle_tree.h"
#include "motion/built_in.h"
#include "support/binding.h"
#include "support/dressing.h"
#include "support/refusals.h"

namespace sinew::testing {
namespace {

/// The skin between two heights, so far out from itself.
Mesh coatOver(const Mesh& skin, double low, double high, double gap) {
  Mesh coat = skin;
  std::vector<bool> bare;
  const std::vector<Vec3> normals = vertexNormals(skin);
  for (std::size_t v = 0; v < normals.size(); ++v) {
    coat.positions[v] += normals[v] * gap;
    bare.push_back(skin.positions[v].y < low || skin.positions[v].y > high);
  }
  return without(coat, bare);
}

/// The share of a coat's vertices that are under the skin, at the worst of some keys of a run.
double buriedShare(const Body& body, const Mesh& coat, std::span<const Influences> weights) {
  const Clip run = generateMotion(body, "run", {});
  double worst = 0;
  for (std::size_t k = 0; k < run.times.size() / 2; k += 5) {
    const Mesh skin{posedVertices(body, run.key(k), Blending::Linear), body.mesh.triangles};
    const TriangleTree tree(skin, std::vector<std::uint32_t>(skin.triangles.size()));
    double buried = 0;
    for (std::size_t v = 0; v < weights.size(); ++v) {
      const Vec3 point = skinPoint(body.skeleton, run.key(k), weights[v], coat.positions[v]);
      const auto hit = tree.nearest(point, 0.05, 1);
      buried += hit && dot(point - hit->point.position, skin.areaVector(skin.triangles[hit->triangle])) < 0 ? 1 : 0;
    }
    worst = std::max(worst, buried / static_cast<double>(weights.size()));
  }
  return worst;
}

double largestStretchOf(const Body& body, const Mesh& mesh, std::span<const Influences> weights) {
  const Clip walk = generateMotion(body, "walk", {});
  double largest = 0;
  for (std::size_t k = 0; k < walk.times.size(); k += 4) {
    const auto posed = [&](std::uint32_t v) {
      return skinPoint(body.skeleton, walk.key(k), weights[v], mesh.positions[v]);
    };
    for (const auto [a, b, c] : mesh.triangles)
      largest = std::max(largest, distance(posed(a), posed(b)) / distance(mesh.positions[a], mesh.positions[b]));
  }
  return largest;
}

TEST(Transfer, AnLodGetsTheVeryWeightsOfTheSurfaceThatItLiesOn) {
  const Body body = boundFigure().body;
  const Transfer transfer = transferWeights(subdivided(body.mesh), body, kMaxInfluences, {});
  EXPECT_GT(transfer.matched, 0.95);
  for (std::size_t v = 0; v < body.weights.size(); ++v)
    ASSERT_LE(difference(transfer.weights[v], body.weights[v]), 4) << v;
}

TEST(Layers, ACoatStaysOverTheBodyWhetherItIsTransferredOrBoundWithIt) {
  const Body body = boundFigure().body;
  const Mesh coat = coatOver(body.mesh, 0.95, 1.46, 0.012);
  EXPECT_LT(buriedShare(body, coat, transferWeights(coat, body, kMaxInfluences, {}).weights), 0.05);

  Body together = body;
  together.mesh = joined(body.mesh, coat);
  const std::vector<Influences> weights = bind(together, {.resolution = 48}, {}).weights;
  Body beneath = body;
  beneath.weights.assign(weights.begin(), weights.begin() + std::ssize(body.weights));
  EXPECT_LT(buriedShare(beneath, coat, std::span(weights).last(coat.positions.size())), 0.05);
}

TEST(Layers, TheSkullItsEyesAndItsTeethAreRigidWithTheHeadAndAPauldronWithOneJoint) {
  Character figure = clayFigure({.armDrop = degrees(20), .head = 0.22});
  const Vec3 head = placeOf(figure, "Head");
  const Vec3 shoulder = placeOf(figure, "LeftUpperArm");
  const std::size_t skin = figure.body.mesh.positions.size();
  const Mesh pauldron = subdivided(box(shoulder + Vec3{-0.03, 0.055, -0.07}, shoulder + Vec3{0.11, 0.07, 0.07}));
  for (const Vec3 place : {Vec3{0.07, 0.2, 0.18}, Vec3{0, 0.04, 0.11}})
    figure.body.mesh = joined(figure.body.mesh, box(head + place, head + place + Vec3{0.03, 0.02, 0.03}));
  const std::size_t face = figure.body.mesh.positions.size();
  figure.body.mesh = joined(figure.body.mesh, pauldron);
  const std::vector<Influences> weights = bind(figure.body, {.resolution = 48}, {}).weights;
  for (std::size_t v = 0; v < face; ++v) {
    if (v < skin && figure.body.mesh.positions[v].y < head.y + 0.13) continue;
    ASSERT_EQ(weights[v], rigidlyOn(jointNamed(figure, "Head"))) << v;
  }
  for (std::size_t v = face; v < weights.size(); ++v) ASSERT_EQ(weights[v], rigidlyOn(weights.back().joints[0]));
}

TEST(Transfer, ASkirtDoesNotSplitBetweenTheLegs) {
  const Body body = boundFigure().body;
  const Mesh skirt = skirtDownTo(0.45);
  const Transfer transfer = transferWeights(skirt, body, kMaxInfluences, {});
  EXPECT_LT(transfer.matched, 0.8);
  std::vector<Influences> copied;
  copied.reserve(skirt.positions.size());
  for (const Vec3 point : skirt.positions) copied.push_back(body.weights[nearestOn(body.mesh.positions, point)]);
  EXPECT_GT(largestStretchOf(body, skirt, copied), 5);
  EXPECT_LT(largestStretchOf(body, skirt, transfer.weights), 2.5);
}

TEST(Transfer, AMeshThatIsNowhereNearIsRefusedWithTheDistance) {
  const Body body = boundFigure().body;
  EXPECT_TRUE(refuses([&] { transferWeights(box({0, 6.705, 0}, {1, 8, 1}), body, 4, {}); }, ErrorCode::Unsupported,
                      "lies 5 m from the rig"));
  Mesh inCentimetres = body.mesh;
  for (Vec3& position : inCentimetres.positions) position = position * 100;
  EXPECT_TRUE(refuses([&] { transferWeights(inCentimetres, body, 4, {}); }, ErrorCode::Unsupported, "axes and unit"));
}

}  // namespace
}  // namespace sinew::testing
