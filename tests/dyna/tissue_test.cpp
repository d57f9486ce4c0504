#include "dyna/tissue.h"

#include <gtest/gtest.h>

#include <algorithm>

#include "base/scalar.h"
#include "dyna/chest.h"
#include "dyna/spring.h"
#include "motion/built_in.h"
#include "support/figures.h"

namespace sinew::testing {
namespace {

constexpr Anchor kChest{0, {}, 60, 100, 0.032, 0.1, 256, 7, 25, 16};

double largestOffset(const TissueMotion& motion) { return length(std::ranges::max(motion.offsets, {}, length)); }

/// The whole body, turned by `rotation`, at each of `places` a second apart.
Clip carried(const Body& body, Quat rotation, const std::vector<Vec3>& places) {
  Clip clip;
  for (const Vec3 place : places) {
    clip.times.push_back(static_cast<double>(clip.times.size()));
    for (const Vec3 joint : body.skeleton.positions) clip.poses.push_back({rotation, rotation * joint - joint + place});
  }
  return clip;
}

TEST(Spring, TheChestsConstantsRingAt2Point51Hz) {
  Spring spring{kUnitY * 0.01, {}};
  std::vector<double> crossings;
  for (int tick = 0; tick < 64; ++tick) {
    const double before = spring.offset.y;
    spring.advance(kChest, {});
    if (before * spring.offset.y < 0) crossings.push_back(tick + before / (before - spring.offset.y));
  }
  const double halfPeriod = (crossings.back() - crossings.front()) / static_cast<double>(crossings.size() - 1);
  EXPECT_NEAR(kTicksPerSecond / (2 * halfPeriod), 2.51, 0.01);
}

TEST(Spring, StaysWithinTheMaskAndTheClampWhateverItsConstants) {
  Random random(16);
  for (int trial = 0; trial < 50; ++trial) {
    Anchor anchor = kChest;
    anchor.stiffness = random.below(3000);
    anchor.damping = random.below(3000);
    anchor.axisMask = 5;
    Spring spring;
    for (int tick = 0; tick < 1000; ++tick) {
      spring.advance(anchor, random.point(10));
      ASSERT_EQ(spring.offset.y, 0);
      ASSERT_LE(length(spring.offset), 0.032 + 1e-12);
    }
  }
}

TEST(Tissue, ReachesOnlyTheTrunkWithinItsRadiusAndFallsOffAsDeclared) {
  const Character figure = boundFigure({.armDrop = degrees(68), .bust = 0.06});
  Anchor anchor = measureChest(figure.body).anchors.at(0);
  anchor.radius = 0.25;
  anchor.falloff = 512;
  const TissueMotion motion = simulateTissue(figure.body, std::array{anchor}, carried(figure.body, {}, {{}})).at(0);

  int armVerticesInRadius = 0;
  for (std::uint32_t v = 0; v < figure.body.weights.size(); ++v) {
    const double d = distance(figure.body.mesh.positions[v], anchor.position);
    const auto found = std::ranges::find(motion.vertices, v);
    const double share = found == motion.vertices.end() ? 0 : motion.shares[found - motion.vertices.begin()];
    const bool onArm = figure.body.weights[v].joints[0] == jointNamed(figure, "LeftUpperArm") &&
                       figure.body.weights[v].weights[0] > 2048;
    if (onArm && d < anchor.radius) ++armVerticesInRadius;
    if (onArm || d >= anchor.radius) EXPECT_EQ(share, 0);
    if (d < 0.05) EXPECT_NEAR(share, square(smoothstep(0, 1, 1 - d / anchor.radius)), 1e-6);
  }
  EXPECT_GT(armVerticesInRadius, 20);
}

TEST(Tissue, IsStillAtASteadySpeedAndLagsInTheBodysOwnAxesWhenThatChanges) {
  const Body body = boundFigure({.bust = 0.06}).body;
  const std::vector<Anchor> anchors = measureChest(body).anchors;
  const Quat facingX = axisAngle(kUnitY, degrees(90));
  const std::vector<Vec3> offsets =
      simulateTissue(body, anchors, carried(body, facingX, {{}, kUnitX * 0.32, kUnitX * 0.32}))[0].offsets;
  EXPECT_LT(length(offsets[kTicksPerSecond]), 1e-12);
  // It stops from 0.01 m a tick, and the tissue carries on forward by that much.
  EXPECT_LT(distance(offsets[kTicksPerSecond + 1], kUnitZ * 0.01), 1e-12);
}

TEST(Tissue, BouncesInAWalkAndLoopsWithIt) {
  const Body body = boundFigure({.bust = 0.06}).body;
  Clip walk = generateMotion(body, "walk", {});
  // A whole number of ticks, so that the last is the first again.
  const double duration = walk.duration();
  for (double& time : walk.times) time /= duration;
  for (const TissueMotion& motion : simulateTissue(body, measureChest(body).anchors, walk)) {
    EXPECT_GT(largestOffset(motion), 0.005);
    EXPECT_LT(largestOffset(motion), 0.03);
    EXPECT_LT(distance(motion.offsets[0], motion.offsets[kTicksPerSecond]), 1e-6);
  }
}

}  // namespace
}  // namespace sinew::testing
