#include "motion/retarget.h"

#include <gtest/gtest.h>

#include <string>

#include "base/scalar.h"
#include "motion/built_in.h"
#include "sculpt/dog.h"
#include "support/creatures.h"
#include "support/figures.h"
#include "support/refusals.h"
#include "support/takes.h"

namespace sinew::testing {
namespace {

constexpr Proportions kDwarf{.armDrop = degrees(80), .leg = 0.41, .trunk = 0.4, .arm = 0.45, .girth = 1.5};

Clip play(const Clip& clip, const Body& source, const Body& target, MotionOptions options = {}) {
  return retarget({source.skeleton, source.anatomy}, std::array{clip}, target, options).at(0);
}

Vec3 boneIn(const Character& figure, std::span<const JointPose> pose, const std::string& from, const std::string& to) {
  const Skeleton& skeleton = figure.body.skeleton;
  return posedJoint(skeleton, pose, jointNamed(figure, to)) - posedJoint(skeleton, pose, jointNamed(figure, from));
}

/// Checks that each bone of each limb points as the source's does, once `seen` has been applied to that.
template <class Transform>
void expectLimbsFollow(const Character& source, const Clip& clip, const Character& target, const Clip& result,
                       bool swapSides, const Transform& seen) {
  constexpr std::array<std::array<const char*, 2>, 4> kBones{
      {{"UpperArm", "LowerArm"}, {"LowerArm", "Hand"}, {"UpperLeg", "LowerLeg"}, {"LowerLeg", "Foot"}}};
  for (std::size_t k = 0; k < clip.times.size(); ++k) {
    // Hands that come together are drawn off their lines to meet.
    const bool handsMeet = length(boneIn(source, clip.key(k), "LeftHand", "RightHand")) < 0.4;
    for (const bool left : {true, false}) {
      const std::string own = left ? "Left" : "Right";
      const std::string other = left != swapSides ? "Left" : "Right";
      for (const auto& [from, to] : std::span(kBones).subspan(handsMeet ? 2 : 0)) {
        const Vec3 wanted = seen(boneIn(source, clip.key(k), other + from, other + to));
        EXPECT_LT(angleBetween(boneIn(target, result.key(k), own + from, own + to), wanted), 1e-6) << own << from;
      }
    }
  }
}

/// The figure with `extra` more joints spread evenly along each bone but the root's.
Character subdivided(const Character& figure, int extra) {
  const Skeleton& coarse = figure.body.skeleton;
  const std::vector<std::vector<int>> children = childrenOf(coarse);
  Character fine;
  Skeleton& skeleton = fine.body.skeleton;
  std::vector<int> newIndex;
  for (int j = 0; j < coarse.size(); ++j) {
    const int above = coarse.parents[j];
    int parent = above == kNoJoint ? kNoJoint : newIndex[above];
    const int steps = above > 0 && children[above].size() == 1 && !children[j].empty() ? extra + 1 : 1;
    for (int step = 1; step <= steps; ++step) {
      skeleton.parents.push_back(parent);
      skeleton.positions.push_back(
          step == steps ? coarse.positions[j] : lerp(coarse.positions[above], coarse.positions[j], 1.0 * step / steps));
      fine.labels.names.push_back(step == steps ? figure.labels.names[j] : "");
      parent = skeleton.size() - 1;
    }
    newIndex.push_back(parent);
  }
  fine.body.anatomy = readAnatomy(fine.body);
  return fine;
}

TEST(Retarget, NoRandomPoseChangesABonesLength) {
  Random random(17);
  for (int trial = 0; trial < 25; ++trial) {
    const auto anyFigure = [&] {
      return stickFigure(
                 {random.between(0, 1.4), random.between(0.4, 1), random.between(0.3, 0.6), random.between(0.4, 0.7)})
          .body;
    };
    const Body source = anyFigure();
    const Body target = anyFigure();
    Clip clip = randomClip(source.skeleton, random, 4);
    // Even a source whose own bones stretch.
    for (JointPose& pose : clip.poses) pose.offset += random.point(0.1);
    const Clip result = play(clip, source, target, {trial % 2 == 0, trial % 3 == 0});
    std::vector<JointPose> pose(target.skeleton.size());
    for (int sample = 0; sample < 13; ++sample) {
      samplePose(target.skeleton, result, sample / 16.0, pose);
      EXPECT_LT(largestStretch(target.skeleton, pose), 1e-12);
    }
  }
}

TEST(Retarget, LimbsPointAsTheSourcesDoThoughTheRestPosesDiffer) {
  const Character source = stickFigure();
  const Character target = stickFigure(kDwarf);
  Random random(18);
  const Clip clip = randomClip(source.body.skeleton, random, 5);
  const Clip result = play(clip, source.body, target.body);
  EXPECT_EQ(result.times, clip.times);
  expectLimbsFollow(source, clip, target, result, false, std::identity{});
  expectLimbsFollow(source, clip, target, play(clip, source.body, target.body, {.mirror = true}), true,
                    [](Vec3 v) { return mirrorX(v); });
}

TEST(Retarget, DrivesARigWithMoreJointsInOtherAxesAndUnits) {
  const Character source = stickFigure();
  const Frame frame{Axis::PlusZ, Axis::MinusY};
  Character target = subdivided(stickFigure({.armDrop = degrees(40)}), 1);
  target.body = refiled(target.body, frame, 100, {30, -50, 20});
  Random random(19);
  const Clip clip = randomClip(source.body.skeleton, random, 5);
  expectLimbsFollow(source, clip, target, play(clip, source.body, target.body), false,
                    [&](Vec3 v) { return frame.fromUpright(v); });
}

TEST(Retarget, OntoTheSameRigGivesTheSameTurns) {
  const Body body = stickFigure().body;
  Random random(20);
  const Clip clip = randomClip(body.skeleton, random, 3);
  const Clip result = play(clip, body, body);
  for (std::size_t k = 0; k < clip.times.size(); ++k) {
    for (int j = 1; j < body.skeleton.size(); ++j) {
      EXPECT_LT(angleOf(conjugate(clip.key(k)[j].rotation) * result.key(k)[j].rotation), 1e-7) << j;
    }
  }
}

TEST(Retarget, TravelScalesWithTheLegsAndTheFeetStayOnTheFloor) {
  const Body source = stickFigure().body;
  const Body target = stickFigure(kDwarf).body;
  // Like motion capture, it is played a metre above where it rests.
  Clip clip{"glide", false, {0, 1, 2}, {}};
  for (const Vec3 place : {Vec3{0, 1, 0}, Vec3{0.2, 1.4, 1}, Vec3{0, 1, 2}})
    clip.poses.insert(clip.poses.end(), source.skeleton.size(), {{}, place});

  const Clip result = play(clip, source, target);
  EXPECT_LT(length(result.key(0)[0].offset), 0.003);
  EXPECT_LT(distance(result.key(1)[0].offset, {0.1, 0.2, 0.5}), 0.003);
  const Clip inPlace = play(clip, source, target, {.inPlace = true});
  EXPECT_LT(length(travelOf(inPlace)), 1e-12);
  EXPECT_LT(distance(inPlace.key(1)[0].offset, {0.1, 0.2, 0}), 0.003);
}

/// The figure with both feet hung from its root, as in a rig made for IK.
Character withFeetOnControls(Character figure) {
  for (const char* foot : {"LeftFoot", "RightFoot"}) figure.body.skeleton.parents[jointNamed(figure, foot)] = 0;
  figure.body.anatomy = readAnatomy(figure.body);
  return figure;
}

/// The figure with a thumb and `fingers` more of three joints on each hand, all in line with the arm.
Character withFingers(Character figure, int fingers) {
  Skeleton& skeleton = figure.body.skeleton;
  for (const std::string side : {"Left", "Right"}) {
    const int wrist = jointNamed(figure, side + "Hand");
    const Vec3 along = normalized(skeleton.positions[wrist] - skeleton.positions[wrist - 1]);
    for (int finger = 0; finger <= fingers; ++finger) {
      for (int part = 0; part < 3; ++part) {
        skeleton.parents.push_back(part == 0 ? wrist : skeleton.size() - 1);
        skeleton.positions.push_back(skeleton.positions[wrist] + along * ((finger == 0 ? 0.02 : 0.09) + 0.03 * part) +
                                     kUnitZ * (0.05 - 0.08 * finger / fingers));
        figure.labels.names.push_back(side + std::to_string(finger) + std::to_string(part));
      }
    }
  }
  figure.body.anatomy = readAnatomy(figure.body);
  return figure;
}

/// The most that a joint moves between two keys in which the source's does not move at all.
double worstSlide(const Character& source, const Clip& clip, const Character& target, const Clip& result,
                  const char* joint) {
  const int from = jointNamed(source, joint);
  const int to = jointNamed(target, joint);
  double worst = -1;
  for (std::size_t k = 1; k < clip.times.size(); ++k) {
    if (distance(clip.key(k)[from].offset, clip.key(k - 1)[from].offset) > 1e-9) continue;
    worst = std::max(worst, distance(result.key(k)[to].offset, result.key(k - 1)[to].offset));
  }
  EXPECT_GE(worst, 0) << "It is never planted.";
  return worst;
}

TEST(Retarget, APlantedFootIsHeldOnOtherProportionsAndOnIkControls) {
  const Character source = boundFigure();
  const Clip walk = generateMotion(source.body, "walk", {});
  Character stilted = stickFigure(kDwarf);
  for (const char* knee : {"LeftLowerLeg", "RightLowerLeg"})
    stilted.body.skeleton.positions[jointNamed(stilted, knee)].y += 0.04;
  for (const Character& target : {stilted, withFeetOnControls(stilted)}) {
    const Clip result = play(walk, source.body, target.body);
    EXPECT_LT(worstSlide(source, walk, target, result, "LeftFoot"), 5e-5);
    const double shin = length(boneIn(target, std::vector<JointPose>(23), "LeftLowerLeg", "LeftFoot"));
    for (std::size_t k = 0; k < result.times.size(); ++k)
      EXPECT_NEAR(length(boneIn(target, result.key(k), "LeftLowerLeg", "LeftFoot")), shin, 1e-9);
  }
}

TEST(Retarget, ARigOf104JointsDrivesOneOf370) {
  const auto paddedTo = [](Character figure, int joints) {
    Skeleton& skeleton = figure.body.skeleton;
    for (int hair = 0, head = jointNamed(figure, "Head"); skeleton.size() < joints; ++hair) {
      skeleton.parents.push_back(hair % 6 == 0 ? head : skeleton.size() - 1);
      skeleton.positions.push_back(skeleton.positions[skeleton.parents.back()] +
                                   Vec3{0.0001 * (hair % 60 - 30), -0.01, -0.02});
    }
    figure.body.anatomy = readAnatomy(figure.body);
    return figure;
  };
  const Character source = paddedTo(withFingers(stickFigure(), 4), 104);
  const Character target = paddedTo(withFingers(subdivided(stickFigure({.armDrop = degrees(60)}), 1), 3), 370);
  Random random(22);
  const Clip clip = randomClip(source.body.skeleton, random, 4);
  const Clip result = play(clip, source.body, target.body);
  expectLimbsFollow(source, clip, target, result, false, std::identity{});
  // Thumb to thumb, index to index, and the last finger to the last.
  for (const auto& [from, to] : {std::pair{"0", "0"}, std::pair{"1", "1"}, std::pair{"4", "3"}}) {
    const auto bone = [](const Character& figure, const Clip& played, const std::string& finger) {
      return boneIn(figure, played.key(1), "Left" + finger + "1", "Left" + finger + "2");
    };
    EXPECT_LT(angleBetween(bone(source, clip, from), bone(target, result, to)), 1e-6) << from;
  }
}

TEST(Retarget, ACorrectionOutranksTheMap) {
  const Character figure = stickFigure();
  const Rig rig{figure.body.skeleton, figure.body.anatomy};
  const int head = jointNamed(figure, "Head");
  const int hand = jointNamed(figure, "LeftHand");
  const std::array corrections{JointMatch{head, hand}, JointMatch{hand, kNoJoint}};
  EXPECT_EQ(matchJoints(rig, rig, {})[head], head);
  EXPECT_EQ(matchJoints(rig, rig, corrections)[head], hand);
  Random random(23);
  const Clip clip = randomClip(rig.skeleton, random, 1);
  const Clip result = retarget(rig, {&clip, 1}, figure.body, {}, corrections)[0];
  EXPECT_LT(angleOf(conjugate(result.key(0)[head].rotation) * clip.key(0)[hand].rotation), 1e-7);
  EXPECT_LT(angleOf(conjugate(result.key(0)[hand].rotation) * result.key(0)[hand - 1].rotation), 1e-7);
}

TEST(Retarget, AQuadrupedDrivesAnotherButNoHumanoid) {
  const Character dog = bound(sculptDog({}));
  Character other = dog;
  for (Vec3& joint : other.body.skeleton.positions) joint = {joint.x, 0.6 * joint.y, 1.2 * joint.z};
  other.body = refiled(other.body, {Axis::PlusZ, Axis::MinusY}, 1, {});
  const Clip trot = generateMotion(dog.body, "trot", {});
  const Clip result = play(trot, dog.body, other.body);
  for (const char* paw : {"LeftFrontToes", "RightHindToes"})
    EXPECT_LT(worstSlide(dog, trot, other, result, paw), 5e-5) << paw;
  EXPECT_LT(travelOf(result).y, -0.5 * travelOf(trot).z);
  const int tail = jointNamed(dog, "Tail3");
  EXPECT_NEAR(angleOf(result.key(0)[tail].rotation), angleOf(trot.key(0)[tail].rotation), 1e-9);
  EXPECT_TRUE(refuses([&] { play(trot, dog.body, stickFigure().body); }, ErrorCode::Unsupported,
                      "quadruped's, and cannot drive a humanoid"));
}

TEST(Retarget, SaysWhichSkeletonIsNoHumanoid) {
  const Body figure = stickFigure().body;
  const Body post{{}, {}, {{kNoJoint}, {{}}}, {}};
  Random random(21);
  EXPECT_TRUE(refuses([&] { play(randomClip(post.skeleton, random, 1), post, figure); }, ErrorCode::Unsupported,
                      "motion's skeleton"));
  EXPECT_TRUE(refuses([&] { play(randomClip(figure.skeleton, random, 1), figure, post); }, ErrorCode::Unsupported,
                      "rig's skeleton"));
}

TEST(Retarget, HandsKeepOutOfABellyAndOfALargeHead) {
  const Clip hanging = onto(troll(), standing(armsAt(-90)));
  const double flank = skinOf(troll(), hanging, 0, {"Hips", "Spine"}).high.x;
  ASSERT_LT(placeOf(troll(), hanging, 0, "LeftUpperArm").x, flank - 0.04);
  EXPECT_NEAR(placeOf(troll(), hanging, 0, "LeftHand").x, flank + 0.02, 0.04);
  EXPECT_NEAR(placeOf(troll(), hanging, 0, "RightHand").x, -flank - 0.02, 0.04);

  // Leaning in, but too far apart to be meeting.
  const Clip raised = onto(troll(), standing({{"LeftUpperArm", about(kUnitZ, 105)}}));
  const Bounds head = skinOf(troll(), raised, 0, {"Head"});
  EXPECT_GT(distance(placeOf(troll(), raised, 0, "LeftHand"), head.centre()), 0.95 * head.size().x / 2);
}

TEST(Retarget, ArmsThatAreClearMoveOnlyByTheArmSpace) {
  const auto droop = [](double armSpace) {
    const Clip clip = onto(troll(), standing(armsAt(-50)), {.armSpace = armSpace});
    return angleBetween(placeOf(troll(), clip, 0, "RightHand") - placeOf(troll(), clip, 0, "RightUpperArm"), -kUnitX);
  };
  EXPECT_NEAR(droop(0), degrees(50), 1e-9);
  EXPECT_NEAR(droop(15), degrees(35), 1e-9);
  EXPECT_NEAR(droop(-10), degrees(60), 1e-9);
  EXPECT_TRUE(refuses([&] { droop(50); }, ErrorCode::BadInput, "from -30 to 45"));
}

TEST(Retarget, HandsThatClapMeetOnWideShoulders) {
  const Clip clap = takeOf(actor(), 1, [](double time) {
    const double closed = 60 + 45 * std::sin(kPi * time);
    return Attitude{{{"LeftUpperArm", about(kUnitY, -closed)}, {"RightUpperArm", about(kUnitY, closed)}}, "Root", {}};
  });
  const Character wide = stickFigure({.girth = 2});
  const Clip result = onto(wide, clap);
  const auto gap = [](const Character& figure, const Clip& clip, std::size_t key) {
    return distance(placeOf(figure, clip, key, "LeftHand"), placeOf(figure, clip, key, "RightHand"));
  };
  EXPECT_NEAR(gap(wide, result, 15), gap(actor(), clap, 15), 0.005);
  EXPECT_NEAR(gap(wide, result, 0), gap(actor(), clap, 0) + 0.34, 1e-9);
}

/// With a joint in the middle of each bone of its legs, wings and tail, and other proportions.
Character cousinOf(const Body& body) {
  Character cousin;
  Skeleton& skeleton = cousin.body.skeleton;
  std::vector<Role> roles;
  std::vector<int> placeOf;
  for (int j = 0; j < body.skeleton.size(); ++j) {
    const int above = body.skeleton.parents[j];
    int parent = above == kNoJoint ? kNoJoint : placeOf[above];
    const auto add = [&](Vec3 at) {
      skeleton.parents.push_back(std::exchange(parent, skeleton.size()));
      skeleton.positions.push_back({2 * at.x, 2.4 * at.y, 2 * at.z});
      roles.push_back(body.anatomy.roles[j]);
    };
    if (above != kNoJoint && body.anatomy.roles[above] == body.anatomy.roles[j] && isSerial(body.anatomy.roles[j].part))
      add(midpoint(body.skeleton.positions[above], body.skeleton.positions[j]));
    add(body.skeleton.positions[j]);
    placeOf.push_back(parent);
  }
  cousin.body.anatomy = anatomyOf(skeleton, BodyType::Creature, {}, roles);
  return cousin;
}

Vec3 chordOf(const Body& body, const Clip& clip, std::size_t key, std::size_t chain) {
  const std::vector<int>& joints = body.anatomy.chains[chain].joints;
  return posedJoint(body.skeleton, clip.key(key), joints.back()) -
         posedJoint(body.skeleton, clip.key(key), joints.front());
}

TEST(Retarget, ACreatureDrivesOneOfLikeBuildChainByChain) {
  std::vector<Body> bodies;
  for (const auto& [kind, motion] : {std::pair{Creature::Spider, "walk"}, std::pair{Creature::Bird, "flap"},
                                     std::pair{Creature::Snake, "slither"}}) {
    const Body& source = bodies.emplace_back(bound(clayCreature(kind)).body);
    const Character cousin = cousinOf(source);
    const Clip clip = generateMotion(source, motion, {});
    const Clip result = onto(cousin, clip, {}, source);
    EXPECT_NEAR(travelOf(result).z / travelOf(clip).z, 2.15, 0.25) << motion;
    for (std::size_t c = 0; c < source.anatomy.chains.size(); ++c) {
      const Chain& chain = source.anatomy.chains[c];
      const int tip = cousin.body.anatomy.chains[c].joints.back();
      for (std::size_t k = 1; k < clip.times.size(); ++k) {
        EXPECT_LT(angleBetween(chordOf(source, clip, k, c), chordOf(cousin.body, result, k, c)), degrees(12))
            << motion << c;
        if (distance(clip.key(k)[chain.joints.back()].offset, clip.key(k - 1)[chain.joints.back()].offset) < 1e-9) {
          EXPECT_LT(distance(result.key(k)[tip].offset, result.key(k - 1)[tip].offset), 1e-4) << motion << c;
        }
      }
    }
    const Clip mirrored = onto(cousin, clip, {.mirror = true}, source);
    EXPECT_NEAR(mirrored.key(7)[1].offset.x, -result.key(7)[1].offset.x, 0.01) << motion;
  }
  EXPECT_TRUE(refuses([&] { onto(cousinOf(bodies[2]), generateMotion(bodies[0], "walk", {}), {}, bodies[0]); },
                      ErrorCode::Unsupported, "a body with 8 legs, and cannot drive one with no legs"));
}

}  // namespace
}  // namespace sinew::testing
