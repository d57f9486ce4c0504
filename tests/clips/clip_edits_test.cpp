#include <gtest/gtest.h>

#include <algorithm>
#include <functional>

#include "clips/cross_fade.h"
#include "clips/hand_shape.h"
#include "clips/joint_offset.h"
#include "clips/layer.h"
#include "clips/loop.h"
#include "clips/mirror.h"
#include "clips/timing.h"
#include "clips/travel.h"
#include "support/figures.h"
#include "support/refusals.h"

namespace sinew::testing {
namespace {

const Character& figure() {
  static const Character stick = stickFigure();
  return stick;
}
Rig rigOf(const Character& character = figure()) { return {character.body.skeleton, character.body.anatomy}; }
const Skeleton& skeleton() { return figure().body.skeleton; }
int joint(std::string_view name) { return jointNamed(figure(), name); }

using Joints = std::vector<Articulation>;

/// At 30 keys a second.
Clip clipOf(double seconds, const std::function<void(double, Joints&)>& pose, const Skeleton& bones = skeleton()) {
  Clip clip{"clip", false, {}, {}};
  for (int k = 0; k <= std::lround(30 * seconds); ++k) {
    Joints joints(bones.size());
    pose(clip.times.emplace_back(k / 30.0), joints);
    clip.poses.resize(clip.poses.size() + bones.size());
    compose(bones, joints, clip.key(k));
  }
  return clip;
}

/// A stride a second, with the left arm raised.
void march(double time, double speed, Joints& joints) {
  const double swing = std::sin(2 * kPi * time);
  joints[0].shift = {0.03 * swing, 0, speed * time};
  joints[joint("Hips")].rotation = axisAngle(kUnitY, 0.1 * swing);
  joints[joint("LeftUpperLeg")].rotation = axisAngle(kUnitX, 0.5 * swing);
  joints[joint("RightUpperLeg")].rotation = axisAngle(kUnitX, -0.5 * swing);
  joints[joint("LeftLowerLeg")].rotation = axisAngle(kUnitX, 0.4 - 0.4 * std::cos(2 * kPi * time));
  joints[joint("LeftUpperArm")].rotation = axisAngle(kUnitZ, 0.6);
}

Clip marching(double seconds, double speed = 1, double phase = 0) {
  Clip clip = clipOf(seconds, [&](double time, Joints& joints) { march(time + phase, speed, joints); });
  clip.loops = seconds == 1;
  return clip;
}

Vec3 at(const Clip& clip, double seconds, std::string_view name, const Character& character = figure()) {
  const Skeleton& bones = character.body.skeleton;
  std::vector<JointPose> pose(bones.size());
  samplePose(bones, clip, seconds, pose);
  return posedJoint(bones, pose, jointNamed(character, name));
}

/// In metres and radians.
double largestGap(const Clip& a, const Clip& b) {
  EXPECT_EQ(a.poses.size(), b.poses.size());
  double gap = std::abs(a.duration() - b.duration());
  for (std::size_t i = 0; i < std::min(a.poses.size(), b.poses.size()); ++i) {
    gap = std::max({gap, distance(a.poses[i].offset, b.poses[i].offset),
                    angleOf(conjugate(a.poses[i].rotation) * b.poses[i].rotation)});
  }
  return gap;
}

TEST(ClipTiming, ATrimKeepsItsPosesAndASpeedItsKeys) {
  const Clip whole = marching(1);
  const Clip part = trimmed(skeleton(), whole, 0.21, 0.75);
  EXPECT_NEAR(part.duration(), 0.54, 1e-12);
  EXPECT_FALSE(part.loops);
  for (const double time : {0.0, 0.3, 0.54})
    EXPECT_LT(distance(at(part, time, "LeftFoot"), at(whole, 0.21 + time, "LeftFoot")), 1e-9);
  EXPECT_TRUE(trimmed(skeleton(), whole, 0, 9).loops);
  EXPECT_EQ(trimmed(skeleton(), whole, 0.5, 0.5).times.size(), 1);
  EXPECT_TRUE(refuses([&] { trimmed(skeleton(), whole, 2, 3); }, ErrorCode::BadInput, "lasts only 1.00 s"));
  EXPECT_TRUE(refuses([&] { trimmed(skeleton(), whole, 0.6, 0.5); }, ErrorCode::BadInput, "cannot end before"));

  const Clip quick = atSpeed(skeleton(), whole, 4);
  EXPECT_EQ(quick.duration(), 0.25);
  EXPECT_EQ(at(quick, 0.1, "LeftFoot"), at(whole, 0.4, "LeftFoot"));
  EXPECT_TRUE(refuses([&] { atSpeed(skeleton(), whole, 1e-4); }, ErrorCode::OverLimit, "10000 seconds"));
}

TEST(ClipTiming, AReversedLoopSetsOutFromTheSamePlaceAndGoesBack) {
  const Clip back = reversed(rigOf(), marching(1));
  EXPECT_TRUE(back.loops);
  EXPECT_LT(distance(at(back, 0.2, "LeftFoot"), at(marching(1), 0.8, "LeftFoot") - kUnitZ), 1e-9);
  EXPECT_LT(largestGap(reversed(rigOf(), back), marching(1)), 1e-9);
  EXPECT_LT(distance(at(reversed(rigOf(), marching(1.5)), 0, "Head"), at(marching(1.5), 1.5, "Head")), 1e-9);
}

TEST(ClipMirror, EachLimbIsTheImageOfItsTwinEvenIfTheyWereBoundUnevenly) {
  Character uneven = figure();
  const Character lowered = stickFigure({.armDrop = degrees(50)});
  for (const int j : {joint("RightLowerArm"), joint("RightHand")})
    uneven.body.skeleton.positions[j] = lowered.body.skeleton.positions[j];
  for (const Character& character : {figure(), uneven}) {
    Random random(3);
    const Clip clip = randomClip(character.body.skeleton, random, 3);
    const Clip image = mirroredClip(rigOf(character), clip);
    const double time = clip.times[1];
    for (const auto& [one, twin] : {std::pair{"LeftHand", "RightHand"}, {"RightToes", "LeftToes"}, {"Head", "Head"}})
      EXPECT_LT(distance(at(image, time, one, character), mirrorX(at(clip, time, twin, character))), 1e-9) << one;
  }
}

TEST(ClipMirror, TheTreeDecidesWhereTheSidesWereReadDifferently) {
  Rig misread = rigOf();
  std::vector<Role> roles = misread.anatomy.roles;
  roles[joint("RightShoulder")] = std::exchange(roles[joint("RightUpperArm")], {});
  misread.anatomy = anatomyOf(misread.skeleton, BodyType::Humanoid, {}, roles);
  EXPECT_LT(largestGap(mirroredClip(misread, marching(1)), mirroredClip(rigOf(), marching(1))), 1e-7);
}

TEST(ClipTravel, InPlaceKeepsTheSwayAndDrawsInAPathThatWanders) {
  EXPECT_LT(largestGap(heldInPlace(rigOf(), marching(1)), marching(1, 0)), 1e-9);
  const Clip round = heldInPlace(rigOf(), clipOf(4, [](double time, Joints& joints) {
                                   joints[0].shift = Vec3{std::cos(time), 0, std::sin(time)} * 3;
                                 }));
  for (std::size_t k = 0; k < round.times.size(); ++k) EXPECT_LT(length(round.key(k)[0].offset), 0.35);
}

TEST(ClipTravel, ARootThatKeptStillIsGivenNoMotion) {
  const Clip onHips = clipOf(1, [](double time, Joints& joints) { joints[joint("Hips")].shift = kUnitZ * time; });
  const Clip held = heldInPlace(rigOf(), onHips);
  EXPECT_EQ(at(held, 1, "Root"), Vec3{});
  EXPECT_NEAR(at(held, 1, "Hips").z, 0, 1e-9);
}

TEST(ClipTravel, AHeadingAllowsForWalkingBackward) {
  for (const double speed : {1, -1}) {
    const Clip askew = turnedBy(rigOf(), marching(1, speed, 2), 130);
    EXPECT_NEAR(travelOf(askew).x, speed * std::sin(degrees(130)), 1e-9);
    EXPECT_LT(largestGap(withHeading(rigOf(), askew, 0), marching(1, speed)), 1e-9);
    EXPECT_LT(distance(travelOf(withHeading(rigOf(), askew, 90)), kUnitX * speed), 1e-9);
  }
}

void expectSeamless(const Clip& loop) {
  EXPECT_TRUE(loop.loops);
  const std::size_t last = loop.times.size() - 1;
  for (int j = 0; j < skeleton().size(); ++j) {
    EXPECT_LT(distance(loop.key(0)[j].offset + travelOf(loop), loop.key(last)[j].offset), 1e-9);
    EXPECT_LT(angleOf(conjugate(loop.key(0)[j].rotation) * loop.key(last)[j].rotation), 1e-7);
  }
  EXPECT_NEAR(travelOf(loop).y, 0, 1e-9);
}

TEST(ClipLoop, TheCutIsWholeStridesAndNotTheStandingBeforeThem) {
  const Clip capture = clipOf(5.6, [](double time, Joints& joints) {
    march(std::max(0.0, time - 3), 1, joints);
    joints[joint("Head")].rotation = axisAngle(kUnitY, 0.05 * time);
  });
  const Clip loop = looped(rigOf(), capture, true);
  expectSeamless(loop);
  EXPECT_NEAR(loop.duration(), 2, 1e-9);
  EXPECT_LT(distance(travelOf(loop), kUnitZ * 2), 0.01);
  EXPECT_LT(length(loop.key(0)[0].offset), 0.01);
}

TEST(ClipLoop, ACycleThatLacksItsLastKeyIsGivenIt) {
  const Clip loop = looped(rigOf(), marching(29.0 / 30), true);
  EXPECT_NEAR(loop.duration(), 1, 1e-9);
  EXPECT_LT(largestGap(loop, marching(1)), 0.01);
}

TEST(ClipLoop, AWholeClipIsBlendedInPoseAndInSpeed) {
  const Clip rising = clipOf(2, [](double time, Joints& joints) {
    joints[0].shift = {0.01 * time, 0.05 * time, 0};
    joints[joint("LeftUpperArm")].rotation = axisAngle(kUnitZ, 0.3 * time * time);
  });
  const Clip loop = looped(rigOf(), rising, false);
  expectSeamless(loop);
  EXPECT_EQ(loop.duration(), 2);
  EXPECT_LT(length(travelOf(loop)), 1e-9);
  const auto arm = [&](double time) { return at(loop, time, "LeftHand") - at(loop, time, "LeftUpperArm"); };
  const auto step = [&](double from) { return arm(from + 1.0 / 30) - arm(from); };
  // Unblended, the hand would leave at 1 cm a key downward, and arrive at 1 cm a key upward.
  EXPECT_LT(distance(step(0), step(2 - 1.0 / 30)), 0.007);
  EXPECT_TRUE(refuses([] { looped(rigOf(), marching(0), true); }, ErrorCode::Unsupported, "single pose"));
}

TEST(ClipCrossFade, TheSecondGoesOnInStepFromWhereTheFirstHasGot) {
  const Clip first = turnedBy(rigOf(), marching(1.7), 90);
  const Clip both = crossFaded(rigOf(), first, marching(1, 3, 0.4), 0.4);
  EXPECT_NEAR(both.duration(), 2.7, 1e-9);
  EXPECT_FALSE(both.loops);
  EXPECT_LT(distance(at(both, 0.5, "LeftFoot"), at(first, 0.5, "LeftFoot")), 1e-9);
  // 1.3 s at 1 m/s, 0.4 s at a mean of 2, and 1 s at 3.
  EXPECT_NEAR(travelOf(both).x, 5.1, 0.15);
  const Clip inStep = turnedBy(rigOf(), marching(2.7), 90);
  for (const double time : {1.5, 2.0, 2.6}) {
    const auto leg = [&](const Clip& clip) { return at(clip, time, "LeftFoot") - at(clip, time, "Hips"); };
    EXPECT_LT(distance(leg(both), leg(inStep)), 0.08) << time;
  }
  for (std::size_t k = 1; k < both.times.size(); ++k) {
    const double speed = 30 * (both.key(k)[0].offset.x - both.key(k - 1)[0].offset.x);
    EXPECT_TRUE(speed > 0.9 && speed < 3.1) << k;
  }
}

TEST(ClipCrossFade, AnActionThatLoopsIsSeenWhole) {
  Clip salute = clipOf(2, [](double time, Joints& joints) {
    const double raised = smoothstep(0.5, 0.9, time) * smoothstep(1.7, 1.3, time);
    joints[joint("LeftUpperArm")].rotation = axisAngle(kUnitZ, 0.6 * raised);
  });
  salute.loops = true;
  // The march has that arm raised, so the middle of the salute is most like it.
  const Clip both = crossFaded(rigOf(), marching(1, 0), salute, 0.2);
  EXPECT_NEAR(both.duration(), 2.8, 1e-9);
  EXPECT_NEAR(at(both, 1.9, "LeftHand").y, at(salute, 1.1, "LeftHand").y, 1e-6);
}

/// Metres that a foot covers between keys at which it is on the floor.
double slideOf(const Clip& clip, std::string_view foot) {
  double slide = 0;
  for (std::size_t k = 1; k < clip.times.size(); ++k) {
    const Vec3 before = clip.key(k - 1)[joint(foot)].offset;
    const Vec3 after = clip.key(k)[joint(foot)].offset;
    EXPECT_GT(after.y, -1e-3) << foot << " " << k;
    slide += std::max(before.y, after.y) < 2e-3 ? distance(before, after) : 0;
  }
  return slide;
}

/// With the legs apart by this angle each, and the feet on the floor.
void straddle(double angle, Joints& joints) {
  joints[0].shift.y = -0.82 * (1 - std::cos(angle));
  joints[joint("LeftUpperLeg")].rotation = axisAngle(kUnitZ, angle);
  joints[joint("RightUpperLeg")].rotation = axisAngle(kUnitZ, -angle);
}

TEST(ClipCrossFade, FeetStepToAnotherStanceOneAtATimeAndDoNotSlide) {
  const Clip wide = clipOf(1, [](double, Joints& joints) { straddle(0.3, joints); });
  const Clip both = crossFaded(rigOf(), clipOf(1, [](double, Joints&) {}), wide, 0.3);
  for (const char* foot : {"LeftFoot", "RightFoot"}) {
    EXPECT_LT(slideOf(both, foot), 0.005);
    EXPECT_LT(distance(at(both, 1.7, foot), at(wide, 1, foot)), 1e-9);
  }
  for (const double time : both.times)
    EXPECT_LT(std::min(at(both, time, "LeftFoot").y, at(both, time, "RightFoot").y), 0.092) << time;
}

TEST(ClipLoop, FeetThatWerePlantedStaySo) {
  // The hips lean out over the feet, and do not come back.
  const Clip leaning = clipOf(2, [](double time, Joints& joints) {
    const double angle = 0.025 * time * time;
    joints[0].shift = Vec3{std::sin(angle), std::cos(angle) - 1, 0} * 0.82;
    for (const char* leg : {"LeftUpperLeg", "RightUpperLeg"}) joints[joint(leg)].rotation = axisAngle(kUnitZ, -angle);
  });
  const Clip loop = looped(rigOf(), leaning, false);
  expectSeamless(loop);
  EXPECT_LT(slideOf(loop, "LeftFoot"), 1e-4);
}

TEST(ClipLayer, TheLegsGoOnWhileTheUpperBodyAimsAsItsOwnClipDoes) {
  Clip punch = clipOf(2.2, [](double time, Joints& joints) {
    joints[joint("Hips")].rotation = axisAngle(kUnitY, 0.3 * time);
    joints[joint("RightUpperArm")].rotation = axisAngle(kUnitY, 0.5 * time);
    joints[joint("LeftUpperLeg")].rotation = axisAngle(kUnitZ, 1);
  });
  const Clip both = layered(rigOf(), marching(1), punch, {});
  EXPECT_NEAR(both.duration(), 3, 1e-9);
  EXPECT_FALSE(both.loops);
  const auto arm = [](const Clip& clip, double time) { return at(clip, time, "RightHand") - at(clip, time, "Neck"); };
  for (const double time : {0.3, 1.8}) {
    EXPECT_LT(distance(at(both, time, "LeftFoot"), at(marching(3), time, "LeftFoot")), 1e-9);
    EXPECT_LT(distance(arm(both, time), arm(punch, time)), 1e-3);
  }
  EXPECT_LT(distance(arm(both, 2.8), arm(marching(3), 2.8)), 1e-9);

  const Clip oneArm = layered(rigOf(), marching(1), punch, joint("RightUpperArm"));
  EXPECT_LT(distance(at(oneArm, 1.8, "LeftHand"), at(marching(3), 1.8, "LeftHand")), 1e-9);
  EXPECT_GT(distance(at(oneArm, 1.8, "RightHand"), at(marching(3), 1.8, "RightHand")), 0.3);
  expectSeamless(layered(rigOf(), marching(1), looped(rigOf(), punch, false), {}));
}

/// With the palms down, and each finger's last two bones bound `curl` radians towards them.
Character withFingers(double curl) {
  Character character = figure();
  auto& [anatomy, mesh, bones, weights] = character.body;
  for (const Side side : kSides) {
    const std::string prefix = side == Left ? "Left" : "Right";
    for (int finger = 0; finger < 5; ++finger) {
      int parent = joint(prefix + "Hand");
      Vec3 step{outwardSign(side) * (finger == 0 ? 0.02 : 0.09), 0, 0.05 - 0.02 * finger};
      for (int part = 0; part < 4; ++part) {
        bones.positions.push_back(bones.positions[parent] + step);
        bones.parents.push_back(std::exchange(parent, bones.size()));
        character.labels.names.push_back(prefix + std::to_string(finger) + std::to_string(part));
        const Role role{static_cast<BodyPart>(std::to_underlying(BodyPart::Thumb) + finger), side};
        anatomy.roles.push_back(part < 3 ? role : Role{});
        step = Vec3{outwardSign(side) * std::cos(part * curl), -std::sin(part * curl), 0} * 0.03;
      }
    }
  }
  anatomy = anatomyOf(bones, anatomy.body, anatomy.upright, anatomy.roles);
  return character;
}

TEST(ClipHands, AShapeIsTheSameHoweverTheFingersWereBound) {
  const auto tip = [](double curl, HandShape shape, std::optional<Side> side, const std::string& finger) {
    const Character handed = withFingers(curl);
    const Clip rest = clipOf(0, [](double, Joints&) {}, handed.body.skeleton);
    const Clip posed = withHandShape(rigOf(handed), rest, shape, side);
    return at(posed, 0, finger + "3", handed) - at(posed, 0, finger + "0", handed);
  };
  const Vec3 closed = tip(0, HandShape::Fist, {}, "Left2");
  EXPECT_LT(closed.x, -0.02);
  EXPECT_LT(closed.y, -0.005);
  EXPECT_LT(distance(tip(0.5, HandShape::Fist, {}, "Right2"), mirrorX(closed)), 1e-9);
  EXPECT_LT(distance(tip(0.5, HandShape::Point, Left, "Left1"), kUnitX * 0.09), 1e-9);
  EXPECT_LT(distance(tip(0.5, HandShape::Point, Left, "Left2"), closed), 1e-9);
  EXPECT_LT(distance(tip(0, HandShape::Fist, Left, "Right2"), kUnitX * -0.09), 1e-9);
  EXPECT_GT(tip(0, HandShape::ThumbsUp, {}, "Right0").z, 0.07);
  EXPECT_TRUE(
      refuses([] { withHandShape(rigOf(), marching(1), HandShape::Fist, {}); }, ErrorCode::Unsupported, "no finger"));
}

TEST(ClipOffset, AJointCarriesWhatHangsFromItAndNothingElse) {
  const Clip lifted = withOffset(skeleton(), marching(1), {.joint = joint("RightUpperArm"), .turn = {0, 0, -90}});
  EXPECT_LT(distance(at(lifted, 0.2, "RightHand") - at(lifted, 0.2, "RightUpperArm"), kUnitY * 0.54), 1e-9);
  EXPECT_LT(distance(at(lifted, 0.2, "LeftHand"), at(marching(1), 0.2, "LeftHand")), 1e-9);
  const Clip raised = withOffset(skeleton(), marching(1), {.joint = joint("Hips"), .move = kUnitY * 0.1});
  EXPECT_NEAR(at(raised, 0.2, "LeftFoot").y - at(marching(1), 0.2, "LeftFoot").y, 0.1, 1e-9);
}

TEST(ClipEdits, EachIsTheSameInAnyAxesAndStretchesNoBone) {
  const Frame frame{Axis::PlusZ, Axis::MinusX};
  const Body body = refiled(figure().body, frame, 1, {});
  const auto filed = [&](Clip clip) {
    for (JointPose& pose : clip.poses) pose = {frame.fromUpright(pose.rotation), frame.fromUpright(pose.offset)};
    return clip;
  };
  Rig turned{body.skeleton, figure().body.anatomy};
  turned.anatomy.upright = frame;
  const std::vector<std::function<Clip(const Rig&, const Clip&)>> edits{
      reversed,
      mirroredClip,
      heldInPlace,
      [](const Rig& rig, const Clip& clip) { return withHeading(rig, clip, 40); },
      [](const Rig& rig, const Clip& clip) { return looped(rig, clip, false); },
      [](const Rig& rig, const Clip& clip) { return crossFaded(rig, clip, clip, 0.3); },
      [](const Rig& rig, const Clip& clip) { return layered(rig, clip, reversed(rig, clip), {}); },
  };
  Random random(5);
  for (const Clip& clip : {marching(1.3), randomClip(skeleton(), random, 4)}) {
    for (std::size_t i = 0; i < edits.size(); ++i) {
      const Clip edited = edits[i](rigOf(), clip);
      EXPECT_LT(largestGap(edits[i](turned, filed(clip)), filed(edited)), 1e-6) << i;
      for (std::size_t k = 0; k < edited.times.size(); ++k)
        ASSERT_LT(largestStretch(skeleton(), edited.key(k)), 1e-9) << i;
    }
  }
}

}  // namespace
}  // namespace sinew::testing
