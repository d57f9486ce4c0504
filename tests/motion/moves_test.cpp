#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "base/bounds.h"
#include "character/capsules.h"
#include "motion/built_in.h"
#include "motion/keyed_move.h"
#include "motion/neutral_stance.h"
#include "motion/procedural_motion.h"
#include "rig/skinning.h"
#include "sculpt/dog.h"
#include "support/creatures.h"
#include "support/figures.h"
#include "support/fitting.h"
#include "support/refusals.h"

namespace sinew::testing {
namespace {

const Character& person() {
  static const Character figure = boundFigure();
  return figure;
}

/// One motion on one body.
struct Take {
  Take(const Character& performer, std::string_view name, const MotionOptions& options = {})
      : who(performer), clip(generateMotion(performer.body, name, options)) {}

  std::span<const JointPose> key(double phase) const {
    return clip.key(std::lround(phase * static_cast<double>(clip.times.size() - 1)));
  }
  Vec3 at(double phase, std::string_view joint) const {
    return posedJoint(who.body.skeleton, key(phase), jointNamed(who, joint));
  }
  Quat turn(double phase, std::string_view joint) const { return key(phase)[jointNamed(who, joint)].rotation; }
  Bounds skin(double phase) const { return boundsOf(remodelled(who.body, key(phase)).mesh.positions); }
  Bounds path(std::string_view joint) const {
    Bounds box;
    for (int i = 0; i <= 200; ++i) box.include(at(i / 200.0, joint));
    return box;
  }

  const Character& who;
  Clip clip;
};

/// Adds a row of joints that move no skin. Each of `steps` is from the joint before.
void grow(Character& figure, std::string_view from, const std::string& name, Role role,
          const std::vector<Vec3>& steps) {
  Body& body = figure.body;
  int parent = jointNamed(figure, from);
  for (std::size_t i = 0; i < steps.size(); ++i) {
    body.skeleton.positions.push_back(body.skeleton.positions[parent] + steps[i]);
    body.skeleton.parents.push_back(std::exchange(parent, body.skeleton.size()));
    body.anatomy.roles.push_back(role);
    figure.labels.names.push_back(name + std::to_string(i + 1));
  }
  body.anatomy = anatomyOf(body.skeleton, body.anatomy.body, {}, body.anatomy.roles);
}

Character withFingers() {
  Character figure = person();
  for (const Side side : kSides) {
    const std::string name = side == Left ? "Left" : "Right";
    const Vec3 bone{0.03 * outwardSign(side), 0, 0};
    grow(figure, name + "Hand", name + "Index", {BodyPart::Index, side}, {bone * 3 + kUnitZ * 0.02, bone, bone});
    grow(figure, name + "Hand", name + "Little", {BodyPart::Little, side}, {bone * 3 - kUnitZ * 0.02, bone, bone});
  }
  return figure;
}

TEST(KeyedMove, WhatBearsWeightKeepsToItsKeysAndTheHeadLagsAndFollowsThrough) {
  using enum Control;
  const MoveCurves curves({Playing::Once, {{0, {}}, {0.2, {}}, {0.3, {{Hips, kUnitX}, {Head, kUnitX}}}, {1, {}}}}, 0.85,
                          {});
  double farthest = 0;
  for (int i = 0; i <= 100; ++i) {
    const Controls now = curves.at(i / 100.0);
    if (i <= 20 || i >= 30) EXPECT_NEAR(now(Hips).x, i <= 20 ? 0 : 1, 1e-12) << i;
    farthest = std::max(farthest, now(Head).x);
  }
  EXPECT_LT(curves.at(0.3)(Head).x, 0.6);
  EXPECT_NEAR(farthest, 1.14, 0.05);
  EXPECT_EQ(curves.at(1)(Head).x, 1);
}

TEST(KeyedMove, BetweenSuddenKeysItFliesAParabola) {
  using enum Control;
  const MoveCurves curves(
      {Playing::Once,
       {{0, {{Flight, {}}}, Ease::Sudden}, {0.5, {{Flight, kUnitY}}}, {1, {{Flight, {}}}, Ease::Sudden}}},
      0.85, {});
  for (const double t : {0.1, 0.3, 0.8}) EXPECT_NEAR(curves.at(t)(Flight).y, 4 * t * (1 - t), 1e-12);
}

TEST(Moves, HandsKeepOutOfAWideBodyAndABigHead) {
  for (const Character& figure :
       {person(), boundFigure({.leg = 0.4, .trunk = 0.4, .arm = 0.45, .girth = 1.6, .head = 0.3})}) {
    const Body& body = figure.body;
    std::vector<Collider> capsules = fitCapsules(body);
    std::erase_if(capsules, [&](const Collider& capsule) {
      const BodyPart part = body.anatomy.roles[capsule.joint].part;
      return part >= BodyPart::Shoulder && part <= BodyPart::Hand;
    });
    for (const std::string& name : builtInMotions({body.skeleton, body.anatomy})) {
      if (name == "range-of-motion") continue;
      const Clip clip = generateMotion(body, name, {});
      double gap = 1;
      for (std::size_t k = 0; k < clip.times.size(); k += 2) {
        const auto placed = [&](int joint, Vec3 point) {
          return skinPoint(body.skeleton, clip.key(k), rigidlyOn(joint), point);
        };
        for (const auto& [hand, out] :
             {std::pair{jointNamed(figure, "LeftHand"), 0.08}, std::pair{jointNamed(figure, "RightHand"), -0.08}}) {
          const Vec3 palm = placed(hand, body.skeleton.positions[hand] + kUnitX * out);
          for (const auto& [joint, from, to, radius] : capsules)
            gap = std::min(gap, distance(Segment{placed(joint, from), placed(joint, to)}, palm) - radius);
        }
      }
      EXPECT_GT(gap, 0) << name;
    }
  }
}

TEST(Moves, EachDoesWhatItsNameSays) {
  EXPECT_GT(travelOf(Take(person(), "strafe-left").clip).x, 0.3);
  EXPECT_LT(travelOf(Take(person(), "strafe-right").clip).x, -0.3);
  EXPECT_LT(travelOf(Take(person(), "walk-back").clip).z, -0.5);
  const auto speed = [](const Take& take) { return travelOf(take.clip).z / take.clip.duration(); };
  EXPECT_GT(speed({person(), "sprint"}), 1.4 * speed({person(), "run"}));
  EXPECT_LT(Take(person(), "crouch-walk").path("Head").high.y, 1.25);
  EXPECT_LT((Take(person(), "turn-around").turn(1, "Hips") * kUnitZ).z, -0.999);
  EXPECT_LT((Take(person(), "turn-right").turn(1, "Hips") * kUnitZ).x, -0.999);
  EXPECT_GT(Take(person(), "punch").path("RightHand").high.z, 0.75);
  EXPECT_GT(Take(person(), "punch", {.mirror = true}).path("LeftHand").high.z, 0.75);
  EXPECT_GT(Take(person(), "kick").path("RightFoot").high.y, 0.75);
  EXPECT_GT(Take(person(), "cheer").path("LeftHand").high.y, 1.85);
  EXPECT_LT(Take(person(), "pick-up").path("RightHand").low.y, 0.25);

  const Take sit(person(), "sit");
  EXPECT_NEAR(normalized(sit.at(1, "LeftLowerLeg") - sit.at(1, "LeftUpperLeg")).y, 0, degrees(3));
  const Bounds dead = Take(person(), "death").skin(1);
  EXPECT_NEAR(dead.low.y, 0, 0.015);
  EXPECT_LT(dead.high.y, 0.4);
}

TEST(Moves, EachStartsWhereTheOneBeforeItEnds) {
  const std::array names{"punch",      "kick",      "sword-slash", "hit",  "pick-up",
                         "jump-start", "jump-loop", "jump-land",   "wave", "death"};
  for (std::size_t i = 1; i < names.size(); ++i) {
    const Take before(person(), names[i - 1]);
    const Take after(person(), names[i]);
    for (const std::string& joint : person().labels.names)
      EXPECT_LT(distance(before.at(1, joint), after.at(0, joint)), 0.015) << names[i] << " " << joint;
  }
}

TEST(Moves, WristsTrailAndFingersRelaxCloseAndGrip) {
  Character figure = withFingers();
  const auto curl = [](const Take& take, double phase, const std::string& side) {
    return angleBetween(take.at(phase, side + "Index3") - take.at(phase, side + "Index2"),
                        take.at(phase, side + "Index1") - take.at(phase, side + "Hand"));
  };
  const Take walk(figure, "walk");
  EXPECT_NEAR(curl(walk, 0, "Left"), degrees(40), degrees(15));
  EXPECT_GT(curl({figure, "punch"}, 0.4, "Right"), degrees(140));
  EXPECT_LT(curl({figure, "wave"}, 0.5, "Right"), degrees(20));
  // The fingers curl towards the thigh, and the hand lags behind the forearm as that swings forward.
  EXPECT_LT((conjugate(walk.turn(0, "LeftHand")) * (walk.at(0, "LeftIndex3") - walk.at(0, "LeftIndex1"))).y, -0.01);
  const auto lead = [&](double phase) {
    return normalized(walk.at(phase, "LeftHand") - walk.at(phase, "LeftLowerArm")).z -
           (walk.turn(phase, "LeftHand") * kUnitX).z;
  };
  EXPECT_GT(lead(0.25), degrees(4));
  EXPECT_LT(lead(0.75), degrees(-4));

  grow(figure, "LeftHand", "Socket", {BodyPart::Socket}, {{0.08, -0.02, 0}});
  const Take armed(figure, "walk");
  EXPECT_GT(curl(armed, 0, "Left"), degrees(120));
  EXPECT_LT(curl(armed, 0, "Right"), degrees(55));
  EXPECT_GT(Take(figure, "sword-slash").path("LeftHand").high.y, 1.6);
}

TEST(Moves, AHumanoidWithWingsFliesWithItsArmsDown) {
  Character figure = person();
  grow(figure, "UpperChest", "LeftWing", {BodyPart::Wing, Left}, {{0.05, 0, -0.1}, {0.4, 0, 0}});
  grow(figure, "UpperChest", "RightWing", {BodyPart::Wing, Right}, {{-0.05, 0, -0.1}, {-0.4, 0, 0}});
  const Take flap(figure, "flap");
  EXPECT_GT(flap.path("LeftWing2").size().y, 0.3);
  EXPECT_GT(flap.skin(0).low.y, 0.15);
  EXPECT_LT(flap.at(0, "LeftHand").y, flap.at(0, "Chest").y);
}

TEST(Moves, ABodyModelledInMidActionMovesAsItWouldFromATPose) {
  for (const auto& [name, phase] : {std::pair{"kick", 0.3}, std::pair{"punch", 0.38}, std::pair{"walk", 0.2}}) {
    Character posed = person();
    posed.body = remodelled(posed.body, Take(person(), name).key(phase));
    const Take usual(person(), "walk");
    const Take take(posed, "walk");
    for (const std::string& joint : posed.labels.names) {
      if (joint == "Root") continue;
      const Vec3 astray = take.at(0.3, joint) - take.at(0.3, "Hips") - usual.at(0.3, joint) + usual.at(0.3, "Hips");
      EXPECT_LT(length(astray), 0.12) << name << " " << joint;
    }
    EXPECT_NEAR(take.at(0.25, "LeftFoot").y, take.at(0.75, "RightFoot").y, 1e-6) << name;
  }
}

TEST(Moves, ABodyModelledOnTiptoeStandsOnItsSoles) {
  Character posed = person();
  std::vector<JointPose> pose(posed.body.skeleton.size());
  Turns turns(pose.size());
  for (const char* foot : {"LeftFoot", "RightFoot"}) turns[jointNamed(posed, foot)] = pitch(degrees(30));
  turnJoints(posed.body.skeleton, turns, pose);
  posed.body = remodelled(posed.body, pose);
  const double floor = boundsOf(posed.body.mesh.positions).low.y;
  const Take idle(posed, "idle");
  EXPECT_NEAR(idle.skin(0).low.y, floor, 0.005);
  EXPECT_NEAR(idle.at(0, "LeftFoot").y - floor, 0.09, 0.01);
}

TEST(Moves, AToeJointThatLiesOnTheAnkleNeitherTurnsNorBendsTheFoot) {
  Character figure = person();
  std::vector<Vec3>& at = figure.body.skeleton.positions;
  for (const std::string side : {"Left", "Right"})
    at[jointNamed(figure, side + "Toes")] = at[jointNamed(figure, side + "Foot")] + Vec3{0.001, 0, -0.001};
  const Take walk(figure, "walk");
  EXPECT_LT(angleOf(walk.turn(0.25, "LeftToes")), degrees(3));
  EXPECT_GT(angleOf(walk.turn(0.58, "LeftToes")), degrees(25));
  EXPECT_NEAR(walk.skin(0.58).low.y, 0, 0.015);
}

TEST(Moves, OptionsVaryThemAndAreRefusedOutOfRange) {
  const Take plain(person(), "walk", {.inPlace = true});
  const Take lively(person(), "walk", {.inPlace = true, .energy = 1});
  EXPECT_LT(lively.clip.duration(), 0.9 * plain.clip.duration());
  EXPECT_GT(lively.path("LeftHand").size().z, 1.25 * plain.path("LeftHand").size().z);
  EXPECT_LT(Take(person(), "punch", {.energy = 1}).clip.duration(), Take(person(), "punch").clip.duration());
  for (const char* gait : {"walk", "run"})
    EXPECT_NEAR(travelOf(Take(person(), gait, {.stride = -1}).clip).z / travelOf(Take(person(), gait).clip).z, 0.78,
                1e-9);
  EXPECT_GT(Take(person(), "walk", {.inPlace = true, .posture = -1}).at(0, "Head").z, plain.at(0, "Head").z + 0.05);
  EXPECT_GT(Take(person(), "walk", {.armSpace = 20}).at(0, "LeftHand").x, plain.at(0, "LeftHand").x + 0.12);

  const auto refused = [](const MotionOptions& options, const char* cause) {
    return refuses([&] { generateMotion(person().body, "walk", options); }, ErrorCode::BadInput, cause);
  };
  EXPECT_TRUE(refused({.energy = 1.5}, "energy must be from -1 to 1"));
  EXPECT_TRUE(refused({.stride = -2}, "stride"));
  EXPECT_TRUE(refused({.posture = std::numeric_limits<double>::quiet_NaN()}, "posture"));
  EXPECT_TRUE(refused({.armSpace = 46}, "from -30 to 45"));
}

TEST(Moves, TheDogGallopsSitsEatsFallsOnItsSideAndFliesIfGivenWings) {
  Character dog = bound(sculptDog({}));
  const Bounds standing = boundsOf(dog.body.mesh.positions);
  const double height = standing.size().y;
  EXPECT_GT(Take(dog, "gallop").skin(0.9).low.y, standing.low.y + 0.01 * height);
  EXPECT_GT(Take(dog, "jump").skin(0.46).low.y, standing.low.y + 0.2 * height);
  const Take sit(dog, "sit");
  EXPECT_LT(sit.at(1, "Hips").y, 0.5 * sit.at(0, "Hips").y);
  EXPECT_GT(sit.at(1, "Head").y, 0.9 * sit.at(0, "Head").y);
  EXPECT_LT(Take(dog, "eat").at(0, "Head").y, 0.45 * sit.at(0, "Head").y);
  EXPECT_GT(Take(dog, "walk", {.posture = 1}).at(0, "Head").y,
            Take(dog, "walk", {.posture = -1}).at(0, "Head").y + 0.03 * height);
  const Take death(dog, "death");
  EXPECT_NEAR((death.turn(1, "Hips") * kUnitY).y, 0, 0.1);
  EXPECT_NEAR(death.skin(1).low.y, standing.low.y, 0.03 * height);

  grow(dog, "Hips", "Wing", {BodyPart::Wing, Left}, {{0.05, 0.1, 0}, {0.4, 0, 0}});
  const Take flap(dog, "flap", {.inPlace = true});
  EXPECT_GT(flap.path("Wing2").size().y, 0.3);
  EXPECT_GT(flap.skin(0).low.y, standing.low.y + 0.2 * height);
}

}  // namespace
}  // namespace sinew::testing
