#include "export/avatar.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "base/bounds.h"
#include "base/scalar.h"
#include "dyna/chest.h"
#include "support/binding.h"
#include "support/figures.h"
#include "support/refusals.h"

namespace sinew::testing {
namespace {

std::map<std::string, std::string> namesByRole(const Avatar& avatar) {
  std::map<std::string, std::string> names;
  for (const auto& [role, joint] : avatar.bones) names[role] = avatar.character.labels.names[joint];
  return names;
}

TEST(Avatar, EachRoleGoesToTheJointThatHasIt) {
  const std::map<std::string, std::string> names = namesByRole(asAvatar(boundFigure({.armDrop = degrees(45)})));
  EXPECT_EQ(names.size(), 22);
  for (const auto& [role, name] : names) EXPECT_EQ(role, name);
}

TEST(Avatar, AFootThatHangsFromTheRootIsHungFromItsShinAndKeepsItsWeights) {
  Character figure = boundFigure();
  for (const char* foot : {"LeftFoot", "RightFoot"}) figure.body.skeleton.parents[jointNamed(figure, foot)] = 0;
  const Character hung = asAvatar(figure).character;
  validate(hung);
  EXPECT_EQ(hung.body.skeleton.parents[jointNamed(hung, "LeftFoot")], jointNamed(hung, "LeftLowerLeg"));
  for (const std::string& name : figure.labels.names) {
    const int before = jointNamed(figure, name);
    const int after = jointNamed(hung, name);
    for (std::size_t v = 0; v < figure.body.weights.size(); ++v)
      ASSERT_EQ(weightOn(hung.body.weights[v], after), weightOn(figure.body.weights[v], before)) << name;
  }
}

TEST(Avatar, EachAnchorBecomesABoneThatSwingsFromInsideTheBody) {
  Character figure = boundFigure({.bust = 0.06});
  figure.anchors = measureChest(figure.body).anchors;
  const auto [character, bones, springs, ownAxes] = asAvatar(figure);
  validate(character);
  EXPECT_TRUE(character.anchors.empty());
  ASSERT_EQ(springs.chains.size(), 2);
  const Skeleton& skeleton = character.body.skeleton;
  for (const SpringBoneChain& spring : springs.chains) {
    const int pivot = spring.bones.at(0).joint;
    EXPECT_EQ(skeleton.parents[spring.tail], pivot);
    EXPECT_GT(skeleton.positions[spring.tail].z, skeleton.positions[pivot].z + 0.05);
    EXPECT_TRUE(
        std::ranges::any_of(character.body.weights, [&](const Influences& one) { return weightOn(one, pivot) > 0; }));
  }
}

TEST(Avatar, ItsOwnPoseIsKeptUnlessItsArmsHangDown) {
  const auto dropOf = [](double armDrop, const AvatarForm& form) {
    const Character posed = asAvatar(boundFigure({.armDrop = degrees(armDrop)}), form).character;
    const std::vector<Vec3>& joints = posed.body.skeleton.positions;
    return -normalized(joints[jointNamed(posed, "LeftHand")] - joints[jointNamed(posed, "LeftUpperArm")]).y;
  };
  EXPECT_NEAR(dropOf(10, {.upgrades = true, .ownPose = true}), std::sin(degrees(10)), 1e-2);
  EXPECT_NEAR(dropOf(45, {.ownPose = true}), 0, 1e-9);
}

/// Adds an ellipsoid that the head carries, and returns its first vertex.
std::size_t addBall(Character& figure, Vec3 centre, Vec3 radii) {
  constexpr int kRings = 9;
  Mesh ball = cylinder({}, 1, 1, kRings);
  for (std::size_t v = 0; v < ball.positions.size(); ++v) {
    const Vec3 p = ball.positions[v];
    const double angle = kPi * (v < 16UZ * kRings ? 0.1 + 0.8 * p.y : p.y);
    ball.positions[v] =
        centre + Vec3{radii.x * p.x * std::sin(angle), -radii.y * std::cos(angle), radii.z * p.z * std::sin(angle)};
  }
  Body& body = figure.body;
  const std::size_t first = body.weights.size();
  body.mesh = joined(body.mesh, ball);
  body.weights.resize(body.mesh.positions.size(), rigidlyOn(jointNamed(figure, "Head")));
  return first;
}

/// With a face that stands out from the head, and a pair of balls at `eye` from the middle of that.
Character withBalls(Vec3 eye, Vec3 radii) {
  Character figure = boundFigure();
  const Vec3 middle = figure.body.skeleton.positions[jointNamed(figure, "Head")] + Vec3{0, 0.06, 0.09};
  addBall(figure, middle, {0.08, 0.11, 0.08});
  for (const double side : {1, -1}) addBall(figure, middle + Vec3{side * eye.x, eye.y, eye.z}, radii);
  return figure;
}

constexpr Vec3 kEye{0.03, 0.01, 0.06};
constexpr Vec3 kEyeRadii{0.012, 0.012, 0.012};

TEST(Avatar, EyeballsTurnAboutTheirCentresAndTheChinGoesWithTheJaw) {
  const Avatar avatar = asAvatar(withBalls(kEye, kEyeRadii));
  validate(avatar.character);
  const Body& body = avatar.character.body;
  const auto skinOf = [&](const char* name, int least) {
    Bounds bounds;
    for (std::size_t v = 0; v < body.weights.size(); ++v) {
      if (weightOn(body.weights[v], jointNamed(avatar.character, name)) >= least)
        bounds.include(body.mesh.positions[v]);
    }
    return bounds;
  };
  ASSERT_EQ(namesByRole(avatar).size(), 25);
  const Vec3 eye = body.skeleton.positions[jointNamed(avatar.character, "LeftEye")];
  EXPECT_NEAR(eye.x, kEye.x, 1e-6);
  EXPECT_LT(distance(skinOf("LeftEye", 1).centre(), eye), 1e-6);
  EXPECT_NEAR(skinOf("RightEye", kWeightSum).size().y, 2 * kEyeRadii.y, 1e-6);
  EXPECT_LT(skinOf("Jaw", kWeightSum / 2).high.y, eye.y - 0.04);
  EXPECT_GT(skinOf("Jaw", kWeightSum).high.z, eye.z - 0.02);
}

TEST(Avatar, AFaceThatHasItsJointsGetsNoMore) {
  const Avatar once = asAvatar(withBalls(kEye, kEyeRadii));
  const Avatar twice = asAvatar(once.character);
  EXPECT_EQ(namesByRole(twice), namesByRole(once));
  EXPECT_EQ(twice.character.body.weights, once.character.body.weights);
}

TEST(Avatar, BunsEarringsAndFlatEyesAreNotEyeballs) {
  for (const auto& [place, radii] :
       {std::pair{Vec3{0.05, 0.1, -0.17}, kEyeRadii}, {{0.11, -0.03, -0.07}, kEyeRadii}, {kEye, {0.012, 0.02, 0.004}}})
    EXPECT_EQ(asAvatar(withBalls(place, radii)).bones.size(), 22) << place.x;
  EXPECT_EQ(asAvatar(withBalls(kEye, kEyeRadii), {.face = false}).bones.size(), 22);
}

TEST(Avatar, ACreatureIsRefusedThoughItHasFourLimbs) {
  Character dragon = boundFigure();
  dragon.body.anatomy = anatomyOf(dragon.body.skeleton, BodyType::Creature, {}, dragon.body.anatomy.roles);
  EXPECT_TRUE(refuses([&] { asAvatar(dragon); }, ErrorCode::Unsupported, "this is a creature"));
}

TEST(Avatar, AFigureWithNoSkinIsRefused) {
  EXPECT_TRUE(refuses([] { asAvatar(clayFigure()); }, ErrorCode::Unsupported, "rig it first"));
}

}  // namespace
}  // namespace sinew::testing
