#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "anatomy/read_anatomy.h"
#include "base/error.h"
#include "base/scalar.h"
#include "export/control_points.h"
#include "export/engine_clips.h"
#include "export/engine_skeleton.h"
#include "rig/joint_motion.h"
#include "rig/skinning.h"
#include "support/figures.h"

namespace sinew::testing {
namespace {

constexpr std::array kEngines{Engine::Unreal, Engine::UnrealThroughGltf, Engine::Mixamo, Engine::Godot};

/// The whole figure moves rigidly with its root, by what `at(seconds)` gives.
template <class At>
Character carriedFigure(double seconds, bool loops, const At& at) {
  Character figure = stickFigure();
  const Skeleton& skeleton = figure.body.skeleton;
  Clip clip{"carried", loops, {}, {}};
  std::vector<Articulation> joints(skeleton.size());
  for (int frame = 0; frame <= std::lround(30 * seconds); ++frame) {
    clip.times.push_back(frame / 30.0);
    clip.poses.resize(clip.poses.size() + skeleton.size());
    joints[0] = at(frame / 30.0);
    compose(skeleton, joints, clip.key(frame));
  }
  figure.clips = {clip};
  return figure;
}

Articulation stride(double seconds, double speed) {
  const double swing = std::sin(2 * kPi * seconds);
  return {axisAngle(kUnitY, 0.15 * swing) * axisAngle(kUnitX, 0.1),
          {0.03 * swing, 0.08 * swing * swing, speed * seconds}};
}

/// The engine's own figure as a rig, with no anatomy but what its shape tells.
Character figureOf(Engine engine) {
  Character figure;
  for (const EngineJoint& joint : jointsOf(engine)) {
    figure.body.skeleton.parents.push_back(joint.parent);
    figure.body.skeleton.positions.push_back(joint.position);
  }
  figure.body.anatomy = readAnatomy(figure.body);
  return figure;
}

int addLeaf(Character& figure, std::string_view parent, Vec3 offset, BodyPart part) {
  auto& [anatomy, mesh, skeleton, weights] = figure.body;
  skeleton.parents.push_back(jointNamed(figure, parent));
  skeleton.positions.push_back(skeleton.positions[skeleton.parents.back()] + offset);
  figure.labels.names.push_back("leaf" + std::to_string(skeleton.size()));
  anatomy.roles.push_back({part});
  anatomy = anatomyOf(skeleton, anatomy.body, anatomy.upright, anatomy.roles);
  return skeleton.size() - 1;
}

TEST(RootMotion, AWalksRootGoesSteadilyAlongTheFloorAndNoOtherJointChanges) {
  const Character figure = carriedFigure(1, true, [](double seconds) { return stride(seconds, 1.4); });
  const Clip clip = withRootMotion(figure).clips[0];
  for (std::size_t k = 0; k < clip.times.size(); ++k) {
    EXPECT_LT(distance(clip.key(k)[0].offset, kUnitZ * 1.4 * clip.times[k]), 1e-9);
    EXPECT_EQ(angleOf(clip.key(k)[0].rotation), 0);
    for (std::size_t j = 1; j < clip.jointCount(); ++j)
      EXPECT_EQ(clip.key(k)[j].offset, figure.clips[0].key(k)[j].offset);
  }
}

TEST(RootMotion, TheRootIsStillInPlaceAndInAFall) {
  const auto inPlace = [](double seconds) { return stride(seconds, 0); };
  const auto falling = [](double seconds) { return Articulation{axisAngle(kUnitX, -1.5 * seconds), {}}; };
  for (const Character& figure : {carriedFigure(1, true, inPlace), carriedFigure(1, false, falling)}) {
    const Clip clip = withRootMotion(figure).clips[0];
    for (std::size_t k = 0; k < clip.times.size(); ++k)
      EXPECT_EQ(length(clip.key(k)[0].offset) + angleOf(clip.key(k)[0].rotation), 0);
  }
}

TEST(RootMotion, TheRootFollowsACurveAndTurnsWithIt) {
  const auto round = [](double seconds) {
    return Articulation{axisAngle(kUnitY, seconds), Vec3{1 - std::cos(seconds), 0, std::sin(seconds)} * 1.5};
  };
  const Clip clip = withRootMotion(carriedFigure(5, false, [&](double seconds) {
                      const Articulation step = stride(seconds, 0);
                      return Articulation{round(seconds).rotation * step.rotation, round(seconds).shift + step.shift};
                    })).clips[0];
  for (std::size_t k = 0; k < clip.times.size(); ++k) {
    const auto& [rotation, offset] = clip.key(k)[0];
    EXPECT_LT(distance(offset, round(clip.times[k]).shift), 0.2);
    EXPECT_LT(angleOf(conjugate(rotation) * round(clip.times[k]).rotation), degrees(5));
    EXPECT_EQ(std::abs(offset.y) + std::abs(rotation.x) + std::abs(rotation.z), 0);
  }
}

TEST(RootMotion, SkinOnTheRootGoesWhereItDid) {
  Character figure = boundFigure();
  figure.clips = carriedFigure(1, true, [](double seconds) { return stride(seconds, 1); }).clips;
  figure.body.weights[0] = rigidlyOn(0);
  const auto pointOf = [](const Character& one) {
    return skinPoint(one.body.skeleton, one.clips[0].key(7), one.body.weights[0], one.body.mesh.positions[0]);
  };
  const Character rooted = withRootMotion(figure);
  validate(rooted);
  EXPECT_EQ(pointOf(rooted), pointOf(figure));
}

TEST(FrameRate, AClipKeepsItsEndsAndLastsWholeFrames) {
  const Character figure = carriedFigure(1.1, false, [](double seconds) { return stride(seconds, 1); });
  const Clip clip = atFrameRate(figure.body.skeleton, figure.clips[0], 24);
  ASSERT_EQ(clip.times.size(), 27U);
  EXPECT_EQ(clip.duration(), 26.0 / 24);
  EXPECT_LT(distance(travelOf(clip), travelOf(figure.clips[0])), 1e-12);
  EXPECT_THROW(atFrameRate(figure.body.skeleton, clip, 0), Error);
}

TEST(EngineSkeleton, AnEnginesOwnFigureIsKnownByItsShapeAndStaysAsItIs) {
  for (const Engine engine : {Engine::Unreal, Engine::Mixamo}) {
    const std::vector<EngineJoint> joints = jointsOf(engine);
    const Skeleton skeleton = onEngineSkeleton(figureOf(engine), engine).character.body.skeleton;
    ASSERT_EQ(skeleton.size(), std::ssize(joints));
    for (int j = 0; j < skeleton.size(); ++j) {
      EXPECT_LT(distance(skeleton.positions[j], joints[j].position), 1e-3) << joints[j].name;
    }
  }
}

TEST(EngineSkeleton, AnyHumanoidGetsTheSameJointsWithLimbsThatPointAlike) {
  for (const Engine engine : kEngines) {
    const std::vector<EngineJoint> joints = jointsOf(engine);
    for (const Character& figure :
         {stickFigure({.armDrop = 1.2, .leg = 0.4}), figureOf(Engine::Unreal), figureOf(Engine::Mixamo)}) {
      const Character converted = onEngineSkeleton(figure, engine).character;
      validate(converted);
      const auto& [parents, at] = converted.body.skeleton;
      ASSERT_EQ(parents.size(), joints.size());
      for (std::size_t j = 0; j < joints.size(); ++j) {
        const auto& [name, parent, next, leader, role, position, axes] = joints[j];
        EXPECT_EQ(parents[j], parent);
        EXPECT_LT(angleOf(conjugate(converted.labels.axes[j]) * axes), 1e-9);
        if (!role.side || next == kNoJoint ||
            std::ranges::contains(std::array{BodyPart::Shoulder, BodyPart::Hand, BodyPart::Foot}, role.part))
          continue;
        EXPECT_LT(angleBetween(at[next] - at[j], joints[next].position - position), degrees(0.01)) << name;
      }
    }
  }
}

TEST(EngineSkeleton, ClipsPutJointsWhereTheyDidInAnyFrame) {
  Character figure = stickFigure({.armDrop = 0.6});
  figure.body = refiled(figure.body, {Axis::PlusZ, Axis::MinusY}, 1, {0.3, 0, 0});
  figure.body.anatomy.upright = {Axis::PlusZ, Axis::MinusY};
  Random random(3);
  figure.clips = {randomClip(figure.body.skeleton, random, 4)};
  for (const Engine engine : kEngines) {
    const auto [converted, merged, sources, posedAxes] = onEngineSkeleton(figure, engine);
    const std::vector<EngineJoint> joints = jointsOf(engine);
    const auto placeOf = [&](int j) { return posedJoint(converted.body.skeleton, converted.clips[0].key(2), j); };
    EXPECT_GE(std::ranges::count_if(sources, [](int source) { return source != kNoJoint; }), 20);
    for (int j = 0; j < std::ssize(joints); ++j) {
      if (joints[j].leader != kNoJoint) EXPECT_LT(distance(placeOf(j), placeOf(joints[j].leader)), 1e-9);
      if (sources[j] == kNoJoint) continue;
      EXPECT_LT(distance(placeOf(j), posedJoint(figure.body.skeleton, figure.clips[0].key(2), sources[j])), 1e-9);
    }
  }
}

TEST(EngineSkeleton, TheSkinComesBackToItsShapeInThePoseThatItWasMadeIn) {
  Character figure = boundFigure({.armDrop = 1.1});
  figure.clips = {{"made", false, {0}, std::vector<JointPose>(figure.body.skeleton.size())}};
  for (const Engine engine : kEngines) {
    const auto [anatomy, mesh, skeleton, weights] = onEngineSkeleton(figure, engine).character.body;
    const Clip clip = onEngineSkeleton(figure, engine).character.clips[0];
    double worst = 0;
    for (std::size_t v = 0; v < weights.size(); ++v)
      worst = std::max(worst, distance(skinPoint(skeleton, clip.key(0), weights[v], mesh.positions[v]),
                                       figure.body.mesh.positions[v]));
    EXPECT_LT(worst, 1e-6);
    std::vector<bool> spine(skeleton.size());
    for (const int joint : anatomy.chains.front().joints) {
      std::ranges::fill(spine, false);
      spine[joint] = true;
      EXPECT_TRUE(std::ranges::any_of(weights, [&](const Influences& one) { return shareOf(one, spine) > 0.1; }))
          << joint;
    }
  }
}

TEST(EngineSkeleton, AttachmentsAndSkinnedBranchesStayWhileControlsAndEndMarkersGo) {
  Character figure = boundFigure();
  const int hair = addLeaf(figure, "Head", {0, 0, -0.12}, BodyPart::Hair);
  const int socket = addLeaf(figure, "LeftHand", {0.05, 0, 0}, BodyPart::Socket);
  const int jaw = addLeaf(figure, "Head", {0, -0.02, 0.05}, BodyPart::None);
  const int pole = addLeaf(figure, "Hips", {0.1, -0.4, 0.5}, BodyPart::None);
  const int tip = addLeaf(figure, "LeftToes", {0, 0, 0.05}, BodyPart::None);
  figure.body.weights[0] = rigidlyOn(jaw);
  figure.body.weights[1] = rigidlyOn(tip);
  figure.springs = {{{"Hair", {{hair, 2, 3, 0.5, 0.01}}, {0, 1.2, -0.15}, {0}}}, {{pole, {}, kUnitY, 0.1}}};

  const auto [converted, merged, sources, posedAxes] = onEngineSkeleton(figure, Engine::Unreal);
  validate(converted);
  EXPECT_EQ(std::vector(sources.begin() + 89, sources.end()), (std::vector{hair, socket, jaw}));
  EXPECT_EQ(merged, (std::vector{0, pole, tip}));
  EXPECT_EQ(converted.body.skeleton.parents[90], jointNamed(converted, "hand_l"));
  EXPECT_EQ(converted.springs.chains.at(0).joints.at(0).joint, 89);
  EXPECT_EQ(converted.springs.colliders.at(0).joint, jointNamed(converted, "pelvis"));
}

TEST(ControlPoints, ASeamIsWeldedAndHardButNotWhereAMorphOrTheSkinPartsIt) {
  Character fold;
  fold.body.mesh = {{{}, kUnitX, kUnitY, {}, kUnitZ, kUnitX}, {{0, 1, 2}, {3, 4, 5}}};
  const Attribute normals{"NORMAL", 3, {0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 1, 0, 0, 1, 0, 0, 1, 0}};
  fold.appearance.parts = {{"fold", -1, 6, 2, {normals}}};
  const auto controlOf = [&] { return controlMeshesOf(fold, std::array{0U}).at(0); };
  EXPECT_EQ(controlOf().points, (std::vector{0U, 1U, 2U, 0U, 3U, 1U}));
  EXPECT_EQ(controlOf().edges.size(), 5U);
  EXPECT_EQ(std::ranges::count(controlOf().smooth, 0), 1);

  fold.appearance.parts[0].morphs = {{"part", 0, {3}, {0, 0.1F, 0}, {}, {}}};
  EXPECT_EQ(controlOf().vertices.size(), 5U);
  fold.body.skeleton = {{kNoJoint, 0}, {{}, kUnitX}};
  fold.body.weights = {rigidlyOn(0), rigidlyOn(0), rigidlyOn(0), rigidlyOn(0), rigidlyOn(0), rigidlyOn(1)};
  EXPECT_EQ(controlOf().vertices.size(), 6U);
}

}  // namespace
}  // namespace sinew::testing
