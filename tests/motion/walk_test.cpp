#include "motion/walk.h"

#include <gtest/gtest.h>

#include <algorithm>

#include "base/scalar.h"
#include "rig/skinning.h"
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
  Clip clip = generateWalk(figure.body, {});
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
  EXPECT_LT(length(travelOf(generateWalk(figure.body, {.inPlace = true}))), 1e-9);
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
  const Clip mirrored = generateWalk(figure.body, {.mirror = true});
  const Vec3 rightFoot = posedJoint(figure.body.skeleton, mirrored.key(9), jointNamed(figure, "RightFoot"));
  EXPECT_LT(distance(mirrorX(rightFoot), at(9, "LeftFoot")), 0.002);
}

INSTANTIATE_TEST_SUITE_P(Figures, Walk,
                         ::testing::Values(Proportions{},
                                           Proportions{.armDrop = degrees(45), .leg = 0.45, .girth = 1.5}),
                         [](const auto& info) { return info.index == 0 ? "Tall" : "Stout"; });

}  // namespace
}  // namespace sinew::testing
