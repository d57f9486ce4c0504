#include <gtest/gtest.h>

#include <algorithm>
#include <ranges>

#include "base/bounds.h"
#include "base/scalar.h"
#include "character/deformation.h"
#include "motion/built_in.h"
#include "rig/skinning.h"
#include "support/binding.h"
#include "support/figures.h"

namespace sinew::testing {
namespace {

class Walk : public ::testing::TestWithParam<Proportions> {
 public:
  Vec3 at(std::size_t key, std::string_view joint) const {
    return posedJoint(figure.body.skeleton, clip.key(key), jointNamed(figure, joint));
  }
  std::size_t lastKey() const { return clip.times.size() - 1; }

  Character figure = boundFigure(GetParam());
  Clip clip = generateMotion(figure.body, "walk", {});
};

TEST_P(Walk, LoopsAStrideFurtherOnAndStretchesNoBone) {
  const Vec3 travel = travelOf(clip);
  EXPECT_TRUE(clip.loops);
  EXPECT_GT(travel.z, GetParam().leg);
  EXPECT_LT(std::hypot(travel.x, travel.y), 1e-9);
  for (int j = 0; j < figure.body.skeleton.size(); ++j) {
    EXPECT_LT(distance(clip.key(0)[j].offset + travel, clip.key(lastKey())[j].offset), 1e-9);
    EXPECT_LT(angleOf(conjugate(clip.key(0)[j].rotation) * clip.key(lastKey())[j].rotation), 1e-7);
  }
  for (std::size_t k = 0; k <= lastKey(); ++k) EXPECT_LT(largestStretch(figure.body.skeleton, clip.key(k)), 1e-12);
  EXPECT_LT(length(travelOf(generateMotion(figure.body, "walk", {.inPlace = true}))), 1e-9);
}

TEST_P(Walk, APlantedFootDoesNotMove) {
  // The left foot is flat from an eighth of the cycle, and on its toes until six tenths.
  for (std::size_t k = lastKey() / 8; k < lastKey() * 6 / 10; ++k) {
    EXPECT_LT(distance(at(k + 1, "LeftToes"), at(k, "LeftToes")), 1e-9) << k;
  }
  EXPECT_NEAR(at(lastKey() / 4, "LeftFoot").y, 0.09, 1e-9);
}

TEST_P(Walk, TheSolesStayOutOfTheFloorAndOneIsAlwaysOnIt) {
  const Body& body = figure.body;
  const double floor = std::ranges::min(body.mesh.positions, {}, &Vec3::y).y;
  for (std::size_t k = 0; k < lastKey(); ++k) {
    double lowest = 1;
    for (std::size_t v = 0; v < body.weights.size(); ++v) {
      if (body.mesh.positions[v].y > 0.1) continue;
      lowest = std::min(lowest, skinPoint(body.skeleton, clip.key(k), body.weights[v], body.mesh.positions[v]).y);
    }
    EXPECT_NEAR(lowest, floor, 0.012) << k;
  }
}

TEST(Walking, AFootWhoseSkinDoesNotFollowItsToesKeepsThemOutOfTheFloor) {
  Character figure = boundFigure();
  Body& body = figure.body;
  for (const std::string side : {"Left", "Right"}) {
    for (Influences& influences : body.weights) {
      if (weightOn(influences, jointNamed(figure, side + "Toes")) > 0)
        influences = rigidlyOn(jointNamed(figure, side + "Foot"));
    }
  }
  const double floor = boundsOf(body.mesh.positions).low.y;
  for (const char* motion : {"walk", "run"}) {
    const Clip clip = generateMotion(body, motion, {});
    for (std::size_t k = 0; k < clip.times.size(); ++k)
      ASSERT_GT(boundsOf(posedVertices(body, clip.key(k), Blending::Linear)).low.y, floor - 0.012) << motion << k;
  }
}

TEST_P(Walk, KneesBendForwardAndArmsHangAndSwingAgainstTheLegs) {
  for (std::size_t k = 0; k < lastKey(); ++k) {
    const Vec3 thigh = at(k, "LeftLowerLeg") - at(k, "LeftUpperLeg");
    EXPECT_GT(cross(thigh, at(k, "LeftFoot") - at(k, "LeftLowerLeg")).x, 0) << k;
    EXPECT_LT(angleBetween(at(k, "LeftLowerArm") - at(k, "LeftUpperArm"), -kUnitY), degrees(35)) << k;
  }
  EXPECT_GT(at(0, "LeftFoot").z, at(0, "RightFoot").z + 0.1);
  EXPECT_LT(at(0, "LeftHand").z, at(0, "RightHand").z - 0.1);
}

TEST_P(Walk, MirroredItLeadsWithTheOtherFoot) {
  const Clip mirrored = generateMotion(figure.body, "walk", {.mirror = true});
  const Vec3 rightFoot = posedJoint(figure.body.skeleton, mirrored.key(9), jointNamed(figure, "RightFoot"));
  EXPECT_LT(distance(mirrorX(rightFoot), at(9, "LeftFoot")), 0.002);
}

TEST_P(Walk, ARunLeavesTheGroundAndAJumpComesBackToIt) {
  const auto lowerToe = [&](std::size_t k) { return std::min(at(k, "LeftToes").y, at(k, "RightToes").y) - 0.03; };
  for (const auto& [name, least] : {std::pair{"run", 0.02}, std::pair{"jump", 0.4}}) {
    clip = generateMotion(figure.body, name, {});
    const auto [low, high] =
        std::ranges::minmax(std::views::iota(std::size_t{0}, lastKey()) | std::views::transform(lowerToe));
    EXPECT_NEAR(low, 0, 1e-9) << name;
    EXPECT_GT(high, least * GetParam().leg) << name;
  }
}

TEST_P(Walk, ItWavesSitsAndTurnsAsThoseWordsSay) {
  clip = generateMotion(figure.body, "wave", {});
  EXPECT_GT(at(lastKey() / 2, "RightHand").y, at(lastKey() / 2, "Neck").y);
  EXPECT_LT(at(lastKey() / 2, "LeftHand").y, at(lastKey() / 2, "Chest").y);
  clip = generateMotion(figure.body, "sit", {});
  EXPECT_LT(angleBetween(at(lastKey(), "LeftLowerLeg") - at(lastKey(), "LeftUpperLeg"), kUnitZ), degrees(12));
  clip = generateMotion(figure.body, "turn", {});
  for (const char* joint : {"Hips", "Head", "LeftFoot", "RightFoot"}) {
    EXPECT_LT(angleBetween(clip.key(lastKey())[jointNamed(figure, joint)].rotation * kUnitZ, kUnitX), degrees(0.5))
        << joint;
  }
}

INSTANTIATE_TEST_SUITE_P(Figures, Walk,
                         ::testing::Values(Proportions{},
                                           Proportions{.armDrop = degrees(45), .leg = 0.45, .girth = 1.5}),
                         [](const auto& info) { return info.index == 0 ? "Tall" : "Stout"; });

}  // namespace
}  // namespace sinew::testing
