#include "motion/retarget.h"

#include <gtest/gtest.h>

#include <string>

#include "base/scalar.h"
#include "support/figures.h"
#include "support/refusals.h"

namespace sinew::testing {
namespace {

constexpr Proportions kDwarf{.armDrop = degrees(80), .leg = 0.41, .trunk = 0.4, .arm = 0.45, .girth = 1.5};

Clip play(const Clip& clip, const Body& source, const Body& target, MotionOptions options = {}) {
  return retarget({source.skeleton, source.frame}, std::array{clip}, {target.skeleton, target.frame}, options).at(0);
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
    for (const bool left : {true, false}) {
      const std::string own = left ? "Left" : "Right";
      const std::string other = left != swapSides ? "Left" : "Right";
      for (const auto& [from, to] : kBones) {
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

TEST(Retarget, SaysWhichSkeletonIsNoHumanoid) {
  const Body figure = stickFigure().body;
  const Body post{{}, {}, {{kNoJoint}, {{}}}, {}};
  Random random(21);
  EXPECT_TRUE(refuses([&] { play(randomClip(post.skeleton, random, 1), post, figure); }, ErrorCode::Unsupported,
                      "motion's skeleton"));
  EXPECT_TRUE(refuses([&] { play(randomClip(figure.skeleton, random, 1), figure, post); }, ErrorCode::Unsupported,
                      "rig's skeleton"));
}

}  // namespace
}  // namespace sinew::testing
