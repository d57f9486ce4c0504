#include "export/t_pose.h"

#include <gtest/gtest.h>

#include <string>

#include "base/scalar.h"
#include "export/rebinding.h"
#include "rig/skinning.h"
#include "support/figures.h"

namespace sinew::testing {
namespace {

Vec3 directionOf(const Character& figure, const std::string& from, const std::string& to) {
  return normalized(placeOf(figure, to) - placeOf(figure, from));
}

/// Each hand gets a thumb and three curled fingers, and is then rolled about its forearm.
Character withRolledHands(Character figure, double radians) {
  Skeleton& skeleton = figure.body.skeleton;
  for (const std::string side : {"Left", "Right"}) {
    const int wrist = jointNamed(figure, side + "Hand");
    const Vec3 along = directionOf(figure, side + "LowerArm", side + "Hand");
    const Quat roll = axisAngle(along, side == "Left" ? radians : -radians);
    for (int finger = 0; finger < 4; ++finger) {
      for (int part = 0; part < 3; ++part) {
        const Vec3 offset = along * ((finger == 0 ? 0.02 : 0.09) + 0.03 * part) + kUnitZ * (0.05 - 0.025 * finger) -
                            kUnitY * (0.004 * part * part);
        skeleton.parents.push_back(part == 0 ? wrist : skeleton.size() - 1);
        skeleton.positions.push_back(skeleton.positions[wrist] + roll * offset);
        figure.labels.names.push_back(side + std::to_string(finger) + std::to_string(part));
      }
    }
  }
  figure.body.anatomy = readAnatomy(figure.body);
  return figure;
}

TEST(TPose, LimbsAreStraightAndTheFeetStayOnTheFloor) {
  const Character figure = stickFigure({.armDrop = degrees(55)});
  const Character posed = inTPose(figure);
  EXPECT_LT(distance(directionOf(posed, "LeftUpperArm", "LeftHand"), kUnitX), 1e-9);
  EXPECT_LT(distance(directionOf(posed, "RightLowerArm", "RightHand"), -kUnitX), 1e-9);
  EXPECT_LT(distance(directionOf(posed, "LeftLowerLeg", "LeftFoot"), -kUnitY), 1e-9);
  EXPECT_LT(distance(placeOf(posed, "LeftToes"), placeOf(figure, "LeftToes")), 1e-9);
  EXPECT_EQ(placeOf(posed, "Root"), placeOf(figure, "Root"));
}

TEST(TPose, PalmsFaceDownWithTheFingersStraight) {
  const Character posed = inTPose(withRolledHands(stickFigure({.armDrop = degrees(40)}), degrees(60)));
  for (const std::string side : {"Left", "Right"}) {
    EXPECT_GT(directionOf(posed, side + "30", side + "10").z, 0.999) << side;
    EXPECT_GT(dot(directionOf(posed, side + "21", side + "22"), side == "Left" ? kUnitX : -kUnitX), 0.999) << side;
  }
}

TEST(TPose, ThumbsAreLevelAndHalfWayToTheFront) {
  const Character posed = inTPose(withRolledHands(stickFigure({.armDrop = degrees(40)}), degrees(60)));
  for (const std::string side : {"Left", "Right"}) {
    const Vec3 wanted = normalized(kUnitZ + (side == "Left" ? kUnitX : -kUnitX));
    EXPECT_LT(distance(directionOf(posed, side + "00", side + "01"), wanted), 1e-9) << side;
    EXPECT_LT(distance(directionOf(posed, side + "01", side + "02"), wanted), 1e-9) << side;
  }
}

TEST(TPose, SplayedFeetAreTurnedAheadWithOrWithoutToes) {
  const Character straight = boundFigure();
  const int toes = jointNamed(straight, "LeftToes");
  const Quat splay = axisAngle(kUnitY, degrees(30));
  const Vec3 foot = placeOf(straight, "LeftToes") - placeOf(straight, "LeftFoot");
  std::vector<JointPose> pose(straight.body.skeleton.size());
  pose[jointNamed(straight, "LeftFoot")].rotation = splay;
  pose[toes] = {splay, splay * foot - foot};
  Character splayed = boundInPose(straight, pose);
  EXPECT_NEAR(directionOf(inTPose(splayed), "LeftFoot", "LeftToes").x, 0, 1e-9);

  Body& body = splayed.body;
  body.anatomy.roles[toes] = {};
  body.anatomy = anatomyOf(body.skeleton, BodyType::Humanoid, {}, body.anatomy.roles);
  EXPECT_NEAR(directionOf(inTPose(splayed), "LeftFoot", "LeftToes").x, 0, 0.1);
}

TEST(TPose, AClipsRestKeyGivesBackTheSkinAndItsMorphsAsTheyWereMade) {
  Character figure = boundFigure({.armDrop = degrees(55)});
  const std::vector<Vec3> made = figure.body.mesh.positions;
  const auto vertices = static_cast<std::uint32_t>(made.size());
  Morph lift{"lift", 0, {}, {}, {}, {}};
  for (std::uint32_t v = 0; v < vertices; ++v) {
    lift.vertices.push_back(v);
    lift.positions.insert(lift.positions.end(), {0, 0.5, 0});
  }
  figure.appearance.parts = {
      {"", -1, vertices, static_cast<std::uint32_t>(figure.body.mesh.triangles.size()), {}, {lift}}};
  figure.clips = {{"rest", false, {0}, std::vector<JointPose>(figure.body.skeleton.size())}};

  const Character posed = inTPose(figure);
  const Body& body = posed.body;
  const std::vector<float>& offsets = posed.appearance.parts[0].morphs[0].positions;
  double furthestMoved = 0;
  for (std::size_t v = 0; v < made.size(); ++v) {
    const auto played = [&](Vec3 point) {
      return skinPoint(body.skeleton, posed.clips[0].key(0), body.weights[v], point);
    };
    const Vec3 offset{offsets[3 * v], offsets[3 * v + 1], offsets[3 * v + 2]};
    ASSERT_LT(distance(played(body.mesh.positions[v]), made[v]), 1e-9) << v;
    ASSERT_LT(distance(played(body.mesh.positions[v] + offset), made[v] + kUnitY * 0.5), 1e-6) << v;
    furthestMoved = std::max(furthestMoved, distance(body.mesh.positions[v], made[v]));
  }
  EXPECT_GT(furthestMoved, 0.5);
}

TEST(TPose, TwiceEqualsOnce) {
  const Character once = inTPose(withRolledHands(stickFigure({.armDrop = degrees(55)}), degrees(30)));
  const Character twice = inTPose(once);
  for (int j = 0; j < once.body.skeleton.size(); ++j)
    EXPECT_LT(distance(once.body.skeleton.positions[j], twice.body.skeleton.positions[j]), 1e-9) << j;
}

}  // namespace
}  // namespace sinew::testing
