// Joints that an export adds, and those that it merges.
#include "edit/joint_budget.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "character/deformation.h"
#include "character/twist.h"
#include "support/binding.h"
#include "support/figures.h"

namespace sinew::testing {
namespace {

/// With a clip in which one joint of a T-posed figure's left arm is turned about the arm.
Character wrung(Character figure, std::string_view joint, double angle) {
  std::vector<Articulation> joints(figure.body.skeleton.size());
  joints[jointNamed(figure, joint)].rotation = axisAngle(kUnitX, angle);
  figure.clips = {{"wrung", false, {0}, std::vector<JointPose>(joints.size())}};
  compose(figure.body.skeleton, joints, figure.clips[0].poses);
  return figure;
}

/// Of any vertex of the left arm between two places along it.
double leastGirth(const Character& figure, double from, double to) {
  const std::vector<Vec3> posed = posedVertices(figure.body, figure.clips[0].poses, Blending::Linear);
  const double height = figure.body.skeleton.positions[jointNamed(figure, "LeftHand")].y;
  const auto girthAt = [&](Vec3 point) { return std::hypot(point.y - height, point.z); };
  double least = 1;
  for (std::size_t v = 0; v < posed.size(); ++v) {
    const Vec3 point = figure.body.mesh.positions[v];
    if (point.x > from && point.x < to && girthAt(point) < 0.07)
      least = std::min(least, girthAt(posed[v]) / girthAt(point));
  }
  return least;
}

TEST(TwistJoints, KeepTheGirthOfAForearmAndAShoulderUnderLinearBlending) {
  const Character figure = boundFigure();
  const Character wrist = wrung(figure, "LeftHand", degrees(120));
  EXPECT_LT(leastGirth(wrist, 0.45, 0.8), 0.6);
  const Character twisted = withTwistJoints(wrist);
  validate(twisted);
  EXPECT_EQ(twisted.body.skeleton.size(), figure.body.skeleton.size() + 12);
  EXPECT_GT(leastGirth(twisted, 0.45, 0.8), 0.85);
  EXPECT_EQ(withTwistJoints(twisted).body.weights, twisted.body.weights);

  const Character shoulder = wrung(figure, "LeftUpperArm", degrees(-100));
  EXPECT_LT(leastGirth(shoulder, 0.15, 0.45), 0.7);
  EXPECT_GT(leastGirth(withTwistJoints(shoulder), 0.15, 0.45), 0.85);

  Character rebound = twisted;
  rebound.body.weights = bind(twisted.body, {.resolution = 48}, {}).weights;
  EXPECT_GT(leastGirth(rebound, 0.45, 0.8), 0.85);
}

Character withFiveFingers() {
  Character figure = boundFigure();
  Skeleton& skeleton = figure.body.skeleton;
  std::vector<Role> roles = figure.body.anatomy.roles;
  for (const Side side : kSides) {
    const int hand = jointNamed(figure, side == Left ? "LeftHand" : "RightHand");
    for (int finger = 0; finger < 5; ++finger) {
      for (int bone = 0; bone < 3; ++bone) {
        skeleton.parents.push_back(bone == 0 ? hand : skeleton.size() - 1);
        skeleton.positions.push_back(skeleton.positions[hand] +
                                     Vec3{outwardSign(side) * (0.08 + 0.035 * bone), 0, 0.03 - 0.015 * finger});
        roles.push_back({static_cast<BodyPart>(static_cast<int>(BodyPart::Thumb) + finger), side});
        figure.labels.names.push_back(nameOf(roles.back()) + std::to_string(bone));
      }
    }
  }
  figure.body.anatomy = anatomyOf(skeleton, BodyType::Humanoid, {}, roles);
  figure.body.weights = bind(figure.body, {.resolution = 48}, {}).weights;
  Random random(3);
  figure.clips = {randomClip(skeleton, random, 3)};
  return figure;
}

void expectSameMotion(const Character& merged, const Character& whole) {
  validate(merged);
  for (int j = 0; j < merged.body.skeleton.size(); ++j) {
    const JointPose before = whole.clips[0].key(2)[jointNamed(whole, merged.labels.names[j])];
    EXPECT_EQ(merged.clips[0].key(2)[j].rotation, before.rotation);
    EXPECT_EQ(merged.clips[0].key(2)[j].offset, before.offset);
  }
}

TEST(JointBudget, FingersAreFoldedIntoThoseThatStay) {
  const Character whole = withFiveFingers();
  for (const auto& [fingers, chains] :
       {std::pair{Fingers::None, 0}, {Fingers::Mitten, 2}, {Fingers::Three, 3}, {Fingers::Full, 5}}) {
    const Character merged = withFingers(whole, fingers);
    EXPECT_EQ(merged.body.skeleton.size(), 23 + 2 * 3 * chains);
    expectSameMotion(merged, whole);
  }
  const Character mitten = withFingers(whole, Fingers::Mitten);
  for (std::size_t v = 0; v < whole.body.weights.size(); ++v) {
    int folded = 0;
    for (const std::string finger : {"index", "middle", "ring", "little"})
      folded += weightOn(whole.body.weights[v], jointNamed(whole, "left-" + finger + "1"));
    ASSERT_EQ(weightOn(mitten.body.weights[v], jointNamed(mitten, "left-middle1")), folded);
  }
}

TEST(JointBudget, WhatShowsLeastGoesFirstAndAHumanoidStaysOneAsLongAsItCan) {
  const Character whole = withFiveFingers();
  for (const int most : {1, 8, 16, 21, 30, 53, 100}) {
    const Character merged = withinJointBudget(whole, most);
    const int count = merged.body.skeleton.size();
    EXPECT_TRUE(count <= most && count >= std::min(most, 53) - 1) << most;
    EXPECT_EQ(merged.body.anatomy.body == BodyType::Humanoid, most >= 16) << most;
    expectSameMotion(merged, whole);
    const auto on = [&](Side side) {
      return std::ranges::count(merged.body.anatomy.roles, std::optional(side), &Role::side);
    };
    EXPECT_EQ(on(Left), on(Right));
  }
  EXPECT_THAT(withinJointBudget(whole, 30).labels.names, ::testing::IsSupersetOf({"Chest", "Neck", "LeftToes"}));
}

}  // namespace
}  // namespace sinew::testing
