#include <gtest/gtest.h>

#include <string>

#include "anatomy/tetrapod.h"
#include "base/bounds.h"
#include "base/scalar.h"
#include "sculpt/shapes.h"
#include "sculpt/surface_nets.h"
#include "support/figures.h"
#include "support/fitting.h"
#include "support/refusals.h"
#include "voxel/volume.h"

namespace sinew::testing {
namespace {

/// Each joint that bends must be within 4% of the figure's height of where the figure was built around it.
void expectFits(const Character& figure, const Mesh& mesh) {
  const Fit fit = fitOf(mesh);
  ASSERT_EQ(fit.labels.names, figure.labels.names);
  EXPECT_EQ(fit.skeleton.parents, figure.body.skeleton.parents);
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
  EXPECT_EQ(fitOf(mesh).skeleton.positions[0].y, boundsOf(mesh.positions).low.y);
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

/// A T-pose whose hands are replaced by a palm with a thumb and `fingers` more, `spacing` apart.
Mesh withHands(int fingers, double spacing) {
  const Character figure = clayFigure();
  const Vec3 wrist = figure.body.skeleton.positions[jointNamed(figure, "LeftHand")];
  Clay clay{{RoundCone{wrist - kUnitX * 0.06, 0.027, wrist, 0.024}},
            {Ellipsoid{wrist + kUnitX * 0.055, {0.05, 0.017, 0.045}}, 0.01},
            {RoundCone{wrist + Vec3{0.03, 0, 0.03}, 0.011, wrist + Vec3{0.07, 0, 0.095}, 0.009}}};
  for (int i = 0; i < fingers; ++i) {
    const double z = spacing * ((fingers - 1) / 2.0 - i);
    clay.push_back({RoundCone{wrist + Vec3{0.07, 0, 0.8 * z}, 0.009, wrist + Vec3{0.175, 0, 1.2 * z}, 0.008}});
  }
  Mesh body = figure.body.mesh;
  for (Vec3& p : body.positions) p.x = std::clamp(p.x, 0.03 - wrist.x, wrist.x - 0.03);
  const Bounds box{wrist - Vec3{0.11, 0.05, 0.08}, wrist + Vec3{0.2, 0.05, 0.12}};
  Mesh hand = meshField([&](Vec3 p) { return signedDistance(clay, p); }, box, 0.004, 1);
  body = joined(body, hand);
  for (Vec3& p : hand.positions) p = mirrorX(p);
  return joined(body, hand);
}

TEST(HumanoidFit, AHandGetsAsManyFingersAsItHasAndAMittenNone) {
  EXPECT_EQ(fitOf(withHands(4, 0.007)).skeleton.size(), 23);
  EXPECT_EQ(fitOf(withHands(3, 0.028)).skeleton.size(), 23 + 2 * 3 * 4);
  const Mesh mesh = withHands(4, 0.023);
  Character fitted;
  const Fit fit = fitOf(mesh);
  fitted.labels = fit.labels;
  ASSERT_EQ(fit.skeleton.size(), 23 + 2 * 3 * 5);
  double ahead = 1;
  for (const std::string finger : {"Thumb", "Index", "Middle", "Ring", "Little"}) {
    const Vec3 last = fit.skeleton.positions[jointNamed(fitted, "Right" + finger + "Distal")];
    EXPECT_LT(last.z, std::exchange(ahead, last.z) - 0.015) << finger;
    EXPECT_LT(distance(std::ranges::min(mesh.positions, {}, [&](Vec3 p) { return distance(p, last); }), last), 0.011)
        << finger;
  }
}

TEST(HumanoidFit, ATailGetsAChainAndACapeDoesNot) {
  const Character figure = clayFigure();
  const Clay tail{{RoundCone{{0, 0.92, -0.05}, 0.045, {0, 0.45, -0.6}, 0.025}}};
  const Mesh mesh =
      meshField([&](Vec3 p) { return signedDistance(tail, p); }, {{-0.1, 0.35, -0.7}, {0.1, 1.05, 0.05}}, 0.015, 1);
  const Fit fit = fitOf(joined(figure.body.mesh, mesh));
  ASSERT_GE(fit.skeleton.size(), 26);
  for (int j = 23; j < fit.skeleton.size(); ++j) EXPECT_LT(signedDistance(tail, fit.skeleton.positions[j]), 0);
  EXPECT_EQ(std::ssize(requireHumanoid(fit.skeleton, fit.anatomy, "It").tail), fit.skeleton.size() - 23);
  expectFits(figure, joined(figure.body.mesh, box({-0.2, 0.4, -0.125}, {0.2, 1.35, -0.1})));
}

TEST(HumanoidFit, JointsThatWereGuessedAreDoubtful) {
  Mesh robed = clayFigure().body.mesh;
  EXPECT_TRUE(fitOf(robed).doubtful.empty());
  const Fit fit = fitOf(joined(robed, cylinder({}, 0.2, 0.95, 3)));
  std::vector<std::string> names;
  names.reserve(fit.doubtful.size());
  for (const int joint : fit.doubtful) names.push_back(fit.labels.names[joint]);
  EXPECT_TRUE(std::ranges::contains(names, "LeftLowerLeg"));
  EXPECT_FALSE(std::ranges::contains(names, "LeftLowerArm"));
}

TEST(HumanoidFit, APinnedJointStaysAndItsNeighboursFollowWithinTheLimb) {
  const Character figure = clayFigure();
  const Mesh& mesh = figure.body.mesh;
  const Fit free = fitOf(mesh);
  const int shoulder = jointNamed(figure, "LeftUpperArm");
  const Pin pin{shoulder, free.skeleton.positions[shoulder] + Vec3{0.08, 0.03, 0}};
  const Skeleton pinned = withPins(free.skeleton, mesh, {&pin, 1}, 1);
  EXPECT_EQ(pinned.positions[shoulder], pin.position);
  const Vec3 elbowMoved = pinned.positions[shoulder + 1] - free.skeleton.positions[shoulder + 1];
  EXPECT_NEAR(elbowMoved.x, 0.04, 0.012);
  EXPECT_NEAR(elbowMoved.y, 0, 0.008);
  EXPECT_EQ(pinned.positions[jointNamed(figure, "RightLowerArm")],
            free.skeleton.positions[jointNamed(figure, "RightLowerArm")]);
  EXPECT_TRUE(refuses([&] { withPins(free.skeleton, mesh, std::array{Pin{99, {}}}, 1); }, ErrorCode::BadInput, "pin"));
  const Pin far{shoulder, {1e12, 0, 0}};
  EXPECT_EQ(withPins(free.skeleton, mesh, {&far, 1}, 1).positions[shoulder], far.position);
}

TEST(HumanoidFit, TurningMovingAndScalingTheMeshDoesTheSameToTheSkeleton) {
  Body body = clayFigure({.armDrop = degrees(40)}).body;
  body.skeleton = fitOf(body.mesh).skeleton;
  const Body turned = refiled(body, {Axis::PlusZ, Axis::MinusY}, 100, {30, -50, 20});
  const Skeleton fitted = fitOf(turned.mesh, {}, turned.anatomy.upright, 2).skeleton;
  for (int j = 0; j < fitted.size(); ++j)
    EXPECT_LT(distance(fitted.positions[j], turned.skeleton.positions[j]), 0.5) << j;
}

TEST(HumanoidFit, WhatIsOnlySaidToBeAHumanoidGetsAWarningAndASkeletonThatStillWorks) {
  Random random(15);
  const Mesh sheet{{{0, 0, 0}, {1, 0, 0}, {0, 0, 1}}, {{0, 1, 2}}};
  const Mesh lyingDown = refiled(clayFigure().body, {Axis::PlusZ, Axis::MinusY}, 1, {}).mesh;
  for (const Mesh& mesh : {box({0, 0, 0}, {0.3, 1, 0.2}), cylinder({}, 0.01, 2, 2), sheet, lyingDown}) {
    const Fit fit = fitOf(mesh, {BodyType::Humanoid});
    EXPECT_FALSE(fit.warnings.empty());
    EXPECT_EQ(fit.anatomy.body, BodyType::Humanoid);
  }
  for (int trial = 0; trial < 3; ++trial)
    EXPECT_EQ(fitOf(triangleSoup(random, 6), {BodyType::Humanoid}).anatomy.body, BodyType::Humanoid);
}

}  // namespace
}  // namespace sinew::testing
