#include "fit/humanoid_fit.h"

#include <gtest/gtest.h>

#include <string>

#include "base/bounds.h"
#include "base/scalar.h"
#include "rig/humanoid.h"
#include "support/figures.h"
#include "voxel/volume.h"

namespace sinew::testing {
namespace {

/// Each joint that bends must be within 4% of the figure's height of where the figure was built around it.
void expectFits(const Character& figure, const Mesh& mesh) {
  const Fit fit = fitHumanoid(mesh, {}, {});
  ASSERT_EQ(fit.labels.names, figure.labels.names);
  EXPECT_TRUE(fit.warnings.empty());
  const double height = boundsOf(figure.body.mesh.positions).size().y;
  const Volume volume = voxelise(figure.body.mesh, 64, 1);
  for (int j = 1; j < fit.skeleton.size(); ++j) {
    EXPECT_LT(distance(fit.skeleton.positions[j], figure.body.skeleton.positions[j]), 0.04 * height)
        << fit.labels.names[j];
    EXPECT_TRUE(volume.solidAt(fit.skeleton.positions[j])) << fit.labels.names[j];
  }
}

void expectFits(const Proportions& proportions) {
  const Character figure = clayFigure(proportions);
  expectFits(figure, figure.body.mesh);
}

TEST(HumanoidFit, ATPose) { expectFits({}); }
TEST(HumanoidFit, TheRootIsOnTheFloor) {
  const Mesh mesh = clayFigure().body.mesh;
  EXPECT_EQ(fitHumanoid(mesh, {}, {}).skeleton.positions[0].y, boundsOf(mesh.positions).low.y);
}
TEST(HumanoidFit, AnAPose) { expectFits({.armDrop = degrees(50)}); }
TEST(HumanoidFit, ABigHeadOnShortLimbs) { expectFits({.leg = 0.45, .trunk = 0.42, .arm = 0.42, .head = 0.3}); }
TEST(HumanoidFit, AStoutBodyWithLongArms) {
  expectFits({.armDrop = degrees(30), .leg = 0.65, .arm = 0.7, .girth = 1.6});
}

TEST(HumanoidFit, HolesFlippedTrianglesAndAStrayCube) {
  const Character figure = clayFigure({.armDrop = degrees(35)});
  Mesh mesh = figure.body.mesh;
  Random random(14);
  for (int hole = 0; hole < 8; ++hole) {
    const Vec3 centre = mesh.positions[random.below(static_cast<int>(mesh.positions.size()))];
    std::erase_if(mesh.triangles, [&](const Triangle& t) { return distance(mesh.positions[t[0]], centre) < 0.035; });
  }
  for (std::size_t t = 0; t < mesh.triangles.size(); t += 5) std::swap(mesh.triangles[t][0], mesh.triangles[t][1]);
  expectFits(figure, joined(mesh, box({1, 1.2, 0}, {1.1, 1.3, 0.1})));
}

TEST(HumanoidFit, ASwordInEachHand) {
  const Character figure = clayFigure();
  const auto sword = [](double x) { return box({x - 0.03, 1.385, 0}, {x + 0.03, 1.395, 0.9}); };
  expectFits(figure, joined(joined(figure.body.mesh, sword(0.78)), sword(-0.78)));
}

TEST(HumanoidFit, AStaffHeldInOneHand) {
  const Character figure = clayFigure();
  expectFits(figure, joined(figure.body.mesh, cylinder({0.8, -0.2, 0}, 0.03, 2, 2)));
}

TEST(HumanoidFit, TurningMovingAndScalingTheMeshDoesTheSameToTheSkeleton) {
  Body body = clayFigure({.armDrop = degrees(40)}).body;
  body.skeleton = fitHumanoid(body.mesh, {}, {}).skeleton;
  const Body turned = refiled(body, {Axis::PlusZ, Axis::MinusY}, 100, {30, -50, 20});
  const Skeleton fitted = fitHumanoid(turned.mesh, turned.frame, {2, {}}).skeleton;
  for (int j = 0; j < fitted.size(); ++j)
    EXPECT_LT(distance(fitted.positions[j], turned.skeleton.positions[j]), 0.5) << j;
}

TEST(HumanoidFit, WhatIsNoHumanoidGetsAWarningAndASkeletonThatStillWorks) {
  Random random(15);
  const Mesh sheet{{{0, 0, 0}, {1, 0, 0}, {0, 0, 1}}, {{0, 1, 2}}};
  const Mesh lyingDown = refiled(clayFigure().body, {Axis::PlusZ, Axis::MinusY}, 1, {}).mesh;
  for (const Mesh& mesh : {box({0, 0, 0}, {0.3, 1, 0.2}), cylinder({}, 0.01, 2, 2), sheet, lyingDown}) {
    const Fit fit = fitHumanoid(mesh, {}, {});
    EXPECT_FALSE(fit.warnings.empty());
    EXPECT_TRUE(findHumanoid(fit.skeleton, {}));
  }
  for (int trial = 0; trial < 3; ++trial)
    EXPECT_TRUE(findHumanoid(fitHumanoid(triangleSoup(random, 6), {}, {}).skeleton, {}));
}

}  // namespace
}  // namespace sinew::testing
