#include "motion/capture.h"

#include <gtest/gtest.h>

#include "base/scalar.h"
#include "motion/built_in.h"
#include "motion/contacts.h"
#include "motion/retarget.h"
#include "support/takes.h"

namespace sinew::testing {
namespace {

const Character& stockyTarget() {
  static const Character figure = stickFigure({.armDrop = degrees(40), .leg = 0.7});
  return figure;
}

Clip played(const Rig& rig, const Clip& clip) { return retarget(rig, {&clip, 1}, stockyTarget().body, {}).at(0); }

Capture captureOf(const Skeleton& skeleton, const Clip& clip) {
  return {{skeleton, readAnatomy({{}, {}, skeleton, {}})}, {}, {clip}};
}

/// That it comes out on the target as the clean take does, whichever way that then faces.
void expectPlaysAs(const Clip& clean, const Rig& rig, const Clip& clip, double within) {
  const Body source = stickFigure().body;
  const Clip wanted = played({source.skeleton, source.anatomy}, clean);
  const Clip found = played(rig, clip);
  ASSERT_EQ(found.times.size(), wanted.times.size());
  for (int j = 1; j < stockyTarget().body.skeleton.size(); ++j) {
    double worstTurn = 0;
    double worstHeight = 0;
    for (std::size_t k = 0; k < found.times.size(); ++k) {
      worstTurn = std::max(worstTurn, angleOf(conjugate(wanted.key(k)[j].rotation) * found.key(k)[j].rotation));
      worstHeight = std::max(worstHeight, std::abs(wanted.key(k)[j].offset.y - found.key(k)[j].offset.y));
    }
    EXPECT_LT(worstTurn, degrees(within)) << stockyTarget().labels.names[j];
    EXPECT_LT(worstHeight, 0.02) << stockyTarget().labels.names[j];
  }
}

/// The pose that lays every bone along X, and the right limbs' the other way if asked.
std::vector<JointPose> foldedPose(const Character& figure, bool mirrored) {
  const Skeleton& skeleton = figure.body.skeleton;
  const std::vector<std::vector<int>> children = childrenOf(skeleton);
  Turns turns(skeleton.size());
  for (int j = 1; j < skeleton.size(); ++j) {
    if (children[j].empty()) continue;
    const double way = mirrored && figure.body.anatomy.roles[j].side == Right ? -1 : 1;
    turns[j] = rotationBetween(skeleton.positions[children[j][0]] - skeleton.positions[j], kUnitX * way);
  }
  std::vector<JointPose> pose(skeleton.size());
  turnJoints(skeleton, turns, pose);
  return pose;
}

Clip afterCalibration(Clip clip, int keys, double height) {
  const std::size_t joints = clip.jointCount();
  clip.poses.insert(clip.poses.begin(), keys * joints, {{}, {0.5, height, -2}});
  for (int key = 0; key < keys; ++key) clip.times.push_back(clip.times.back() + 1.0 / 120);
  return clip;
}

TEST(Capture, ACalibrationPoseIsDroppedAndCounted) {
  const Character figure = stickFigure();
  const Clip march = marchOf(figure);
  for (const int keys : {1, 10}) {
    const Capture mended = repairCapture(captureOf(figure.body.skeleton, afterCalibration(march, keys, -0.9)), Frame{});
    ASSERT_EQ(mended.repairs.size(), 1);
    EXPECT_EQ(mended.repairs[0].code, "calibration-dropped");
    EXPECT_EQ(mended.repairs[0].count, keys);
    EXPECT_EQ(mended.clips[0].times.front(), 0);
    expectPlaysAs(march, mended.rig, mended.clips[0], 0.01);
  }
}

TEST(Capture, ASoundTakeIsLeftAloneThoughItStartsInATOrWithAJolt) {
  const Character figure = stickFigure();
  const Clip lowering = takeOf(figure, 1, [](double time) {
    return Attitude{{{"LeftUpperArm", axisAngle(kUnitZ, -time)}}, "Root", {0, 0, 6 * time}};
  });
  const Clip struck = takeOf(figure, 1, [](double time) {
    const Quat chest = axisAngle(kUnitX, time > 0 ? -0.6 : 0);
    const Quat down = axisAngle(kUnitZ, 1.4);
    return Attitude{
        {{"Spine", chest}, {"LeftUpperArm", chest * conjugate(down)}, {"RightUpperArm", chest * down}}, "Root", {}};
  });
  for (const Clip& clip : {marchOf(figure), lowering, struck})
    EXPECT_TRUE(repairCapture(captureOf(figure.body.skeleton, clip), Frame{}).repairs.empty());
}

TEST(Capture, OneFrameBelowTheFloorDoesNotMoveIt) {
  const Character figure = stickFigure();
  const Clip clip = played({figure.body.skeleton, figure.body.anatomy}, afterCalibration(marchOf(figure), 1, -0.12));
  EXPECT_NEAR(clip.key(30)[jointNamed(stockyTarget(), "RightFoot")].offset.y, 0, 0.002);
}

TEST(Capture, ARestThatLiesAlongXIsReadFromTheFrames) {
  const Character figure = stickFigure();
  const Clip march = marchOf(figure);
  for (const bool mirrored : {false, true}) {
    Skeleton skeleton = figure.body.skeleton;
    Clip clip = march;
    restIn(foldedPose(figure, mirrored), skeleton, clip);
    const Capture mended = repairCapture(captureOf(skeleton, clip), Frame{});
    ASSERT_EQ(mended.repairs.size(), 1);
    EXPECT_EQ(mended.rig.anatomy, figure.body.anatomy);
    for (int j = 0; j < skeleton.size(); ++j) {
      EXPECT_LT(distance(posedJoint(mended.rig.skeleton, mended.clips[0].key(40), j),
                         posedJoint(figure.body.skeleton, march.key(40), j)),
                1e-9);
    }
    expectPlaysAs(march, mended.rig, mended.clips[0], 3);
    EXPECT_TRUE(repairCapture(captureOf(skeleton, clip), std::nullopt).repairs.empty()) << "It has a skin.";
  }
}

TEST(Capture, SoIsThatOfOneWhoOnlyCrawls) {
  const Character figure = stickFigure();
  Clip clip = takeOf(figure, 1, [](double time) {
    const Quat prone = axisAngle(kUnitX, degrees(85));
    const Quat step = axisAngle(kUnitX, 0.2 * std::sin(2 * kPi * time));
    return Attitude{{{"Hips", prone},
                     {"LeftUpperLeg", step},
                     {"RightUpperLeg", conjugate(step)},
                     {"LeftLowerLeg", prone},
                     {"RightLowerLeg", prone},
                     {"LeftUpperArm", axisAngle(kUnitZ, -1.5)},
                     {"RightUpperArm", axisAngle(kUnitZ, 1.5)}},
                    "Hips",
                    {0, 0.48, 0.3 * time}};
  });
  Skeleton skeleton = figure.body.skeleton;
  restIn(foldedPose(figure, false), skeleton, clip);
  EXPECT_EQ(repairCapture(captureOf(skeleton, clip), Frame{}).rig.anatomy, figure.body.anatomy);
}

TEST(Capture, ASourceMayRestInAnyFrameOfItsMotion) {
  const Character figure = stickFigure();
  const Clip march = marchOf(figure);
  for (const int key : {15, 30, 100}) {
    Skeleton skeleton = figure.body.skeleton;
    Clip clip = march;
    std::vector<JointPose> pose(march.key(key).begin(), march.key(key).end());
    const Quat yaw = axisAngle(kUnitY, degrees(key / 3.0));
    for (int j = 0; j < skeleton.size(); ++j)
      pose[j] = {yaw * pose[j].rotation, yaw * posedJoint(skeleton, pose, j) - skeleton.positions[j]};
    restIn(pose, skeleton, clip);
    expectPlaysAs(march, captureOf(skeleton, clip).rig, clip, 3);
  }
}

TEST(Capture, APosedRestThatIsTurnedAsideDoesNotTurnTheMotion) {
  const Character figure = stickFigure();
  Skeleton skeleton = figure.body.skeleton;
  Clip clip = marchOf(figure);
  std::vector<JointPose> pose(clip.key(30).begin(), clip.key(30).end());
  const Quat yaw = axisAngle(kUnitY, degrees(100));
  for (int j = 0; j < skeleton.size(); ++j)
    pose[j] = {yaw * pose[j].rotation, yaw * posedJoint(skeleton, pose, j) - skeleton.positions[j]};
  restIn(pose, skeleton, clip);
  const Capture mended = repairCapture(captureOf(skeleton, clip), Frame{});
  ASSERT_EQ(mended.repairs.size(), 1);
  expectPlaysAs(marchOf(figure), mended.rig, mended.clips[0], 3);
}

TEST(Capture, ARestWithZUpMayHaveFramesWithYUp) {
  const Character figure = stickFigure();
  Skeleton skeleton = figure.body.skeleton;
  Clip clip = marchOf(figure);
  std::vector<JointPose> pose(skeleton.size());
  Turns turns(skeleton.size());
  turns[0] = axisAngle(kUnitX, kPi / 2);
  turnJoints(skeleton, turns, pose);
  restIn(pose, skeleton, clip);
  const Capture mended = repairCapture(captureOf(skeleton, clip), Frame{});
  ASSERT_EQ(mended.repairs.size(), 1);
  expectPlaysAs(marchOf(figure), mended.rig, mended.clips[0], 3);
}

double shareDown(const FootContacts& foot, const Clip& clip) {
  double down = 0;
  for (std::size_t i = 0; i < foot.seconds.size(); i += 2) down += foot.seconds[i + 1] - foot.seconds[i];
  return down / clip.duration();
}

TEST(Contacts, AWalkersFeetAreDownForOverHalfOfTheTimeAndARunnersForUnder) {
  const Character figure = boundFigure();
  const Rig rig{figure.body.skeleton, figure.body.anatomy};
  for (const bool inPlace : {false, true}) {
    const Clip walk = generateMotion(figure.body, "walk", {.inPlace = inPlace});
    const Clip run = generateMotion(figure.body, "run", {.inPlace = inPlace});
    const std::vector<FootContacts> feet = footContacts(rig, walk);
    ASSERT_EQ(feet.size(), 2);
    EXPECT_EQ(feet[Left].joint, jointNamed(figure, "LeftFoot"));
    for (const Side side : kSides) {
      EXPECT_NEAR(shareDown(feet[side], walk), 0.62, 0.11) << inPlace;
      EXPECT_NEAR(shareDown(footContacts(rig, run)[side], run), 0.3, 0.15) << inPlace;
    }
  }
}

TEST(Contacts, AHandstandIsOnItsHandsWhichStayPut) {
  const Character tall = boundFigure({.leg = 1, .arm = 0.5});
  const Clip result =
      onto(tall, takeOf(actor(), 1, [](double time) {
             NamedTurns turns = armsAt(90, about(kUnitX, 175 + 10 * time));
             turns.insert(turns.end(), {{"LeftHand", about(kUnitY, -90)}, {"RightHand", about(kUnitY, 90)}});
             return Attitude{turns, "LeftHand", {0.2, 3, 0}};
           }));
  for (const std::size_t key : {0, 15, 30}) {
    EXPECT_NEAR(skinOf(tall, result, key, {"LeftHand", "RightHand"}).low.y, 0, 0.025);
    EXPECT_GT(placeOf(tall, result, key, "LeftFoot").y, 1.9);
    EXPECT_LT(distance(placeOf(tall, result, key, "LeftHand"), placeOf(tall, result, 0, "LeftHand")), 0.002);
  }
}

TEST(Contacts, OneWhoLiesDownRestsOnTheFloorAndStoodOnItBefore) {
  const Clip result =
      onto(troll(), takeOf(actor(), 3, [](double time) {
             const double down = smoothstep(1, 2, time);
             return Attitude{
                 armsAt(-60, about(kUnitX, -90 * down)), "LeftFoot", {0.1, 0.09 - 0.02 * smoothstep(0.8, 1, down), 0}};
           }));
  EXPECT_NEAR(skinOf(troll(), result, 0).low.y, boundsOf(troll().body.mesh.positions).low.y, 0.002);
  EXPECT_NEAR(skinOf(troll(), result, 90).low.y, 0, 0.03);
  EXPECT_NEAR(skinOf(troll(), result, 90, {"Hips", "Spine", "Chest", "UpperChest"}).low.y, 0, 0.03);
}

TEST(Contacts, ACrawlerWithShortArmsHasItsKneesAndHandsDown) {
  const Character stubby = boundFigure({.arm = 0.36});
  NamedTurns turns{{"Hips", about(kUnitX, 77)}, {"LeftUpperLeg", {}}, {"RightUpperLeg", {}}};
  turns.insert(turns.end(), {{"LeftLowerLeg", about(kUnitX, 95)},
                             {"RightLowerLeg", about(kUnitX, 95)},
                             {"LeftFoot", about(kUnitX, 160)},
                             {"RightFoot", about(kUnitX, 160)},
                             {"LeftUpperArm", about(kUnitZ, -90)},
                             {"RightUpperArm", about(kUnitZ, 90)},
                             {"LeftHand", about(kUnitY, -90)},
                             {"RightHand", about(kUnitY, 90)}});
  const Clip result = onto(stubby, standing(turns));
  EXPECT_NEAR(placeOf(stubby, result, 3, "LeftLowerLeg").y, 0.055, 0.025);
  EXPECT_NEAR(skinOf(stubby, result, 3, {"LeftHand"}).low.y, 0, 0.03);
}

TEST(Contacts, HandsHoldALedgeAtTheHeightThatTheFeetThenStandOn) {
  constexpr double kLedge = 1.365;
  const Clip climb = takeOf(actor(), 4, [](double time) {
    const Quat press = about(kUnitX, 75 * smoothstep(0.7, 2, time));
    const NamedTurns turns{{"LeftUpperArm", press * about(kUnitY, -90)},
                           {"RightUpperArm", press * about(kUnitY, 90)},
                           {"LeftHand", about(kUnitY, -90)},
                           {"RightHand", about(kUnitY, 90)}};
    const double leap = smoothstep(2.5, 3.2, time);
    return Attitude{turns, "LeftHand", {0.17, 1.39 + leap * (kLedge - 0.54 * std::sin(degrees(75))), 0.54}};
  });
  const Character apelike = boundFigure({.arm = 0.7});
  const Clip result = onto(apelike, climb);
  for (const std::size_t key : {25, 40, 70})
    EXPECT_LT(distance(placeOf(apelike, result, key, "LeftHand"), placeOf(apelike, result, 55, "LeftHand")), 0.005)
        << key;
  EXPECT_NEAR(skinOf(apelike, result, 55, {"LeftHand"}).low.y, kLedge, 0.03);
  EXPECT_NEAR(skinOf(apelike, result, 120).low.y, kLedge, 0.03);
}

}  // namespace
}  // namespace sinew::testing
