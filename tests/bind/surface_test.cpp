#include <gtest/gtest.h>

#include <cmath>

#include "support/binding.h"
#include "support/figures.h"

namespace sinew::testing {
namespace {

TEST(Surface, HeatAlongATubeFallsAsTheEquationSays) {
  // With H = 12 / r^2, a joint's share falls from a half as exp(-sqrt(12) x / r).
  const Elbow elbow;
  const std::vector<Influences> weights =
      bindBy(BindMethod::Surface, cylinder({}, 0.15, 2, 201), elbow.skeleton).weights;
  for (const int ring : {100, 97, 92}) {
    EXPECT_NEAR(weightOn(weights[std::size_t{16} * ring], 1),
                2048 * std::exp(-std::sqrt(12) * (100 - ring) * 0.01 / 0.15), 40);
  }
}

TEST(Surface, AnArmIsNotNearestToTheFlankItHangsBeside) {
  const Character figure = clayFigure({.armDrop = 1.25, .girth = 1.2});
  const Body& body = figure.body;
  const int arm = jointNamed(figure, "LeftUpperArm");
  const Segment spine{body.skeleton.positions[jointNamed(figure, "Hips")],
                      body.skeleton.positions[jointNamed(figure, "Chest")]};
  const auto flankOnArm = [&](BindMethod method) {
    const std::vector<Influences> weights = bindBy(method, body.mesh, body.skeleton, 96).weights;
    int count = 0;
    for (std::size_t v = 0; v < weights.size(); ++v) {
      const Vec3 p = body.mesh.positions[v];
      if (p.y < spine.to.y && distance(spine, p) < 0.17 && isWithin(body.skeleton, weights[v].joints[0], arm)) ++count;
    }
    return count;
  };
  EXPECT_EQ(flankOnArm(BindMethod::Surface), 0);
  EXPECT_GT(flankOnArm(BindMethod::Nearest), 0);
}

TEST(Surface, PruningManyShortBonesToFourLeavesNoCrack) {
  Skeleton chain;
  for (int j = 0; j < 40; ++j) chain.parents.push_back(j - 1), chain.positions.push_back({0, 0.05 * j, 0});
  const std::vector<Influences> weights = bindBy(BindMethod::Surface, cylinder({}, 0.5, 2, 401), chain).weights;
  // Dropping the fifth weight outright would move a seventh of the whole in one step.
  for (std::size_t ring = 100; ring < 300; ++ring)
    EXPECT_LT(difference(weights[16 * ring], weights[16 * ring + 16]), 300);
}

}  // namespace
}  // namespace sinew::testing
