#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "base/bounds.h"
#include "bind/rebind.h"
#include "character/deformation.h"
#include "character/placement.h"
#include "dyna/bake.h"
#include "dyna/chest.h"
#include "dyna/swing.h"
#include "dyna/tissue.h"
#include "mesh/triangle_tree.h"
#include "motion/built_in.h"
#include "nxa/reader.h"
#include "nxa/writer.h"
#include "support/binding.h"
#include "support/dressing.h"
#include "support/refusals.h"

namespace sinew::testing {
namespace {

using ::testing::Each;

Character wearer() { return clayFigure({.armDrop = degrees(45), .bust = 0.04}); }

std::span<const Influences> weightsOfLast(const Character& rig, const Mesh& extra) {
  return std::span(rig.body.weights).last(extra.positions.size());
}

std::vector<std::string> chainNamesOf(const Character& rig) {
  std::vector<std::string> names;
  names.reserve(rig.springs.chains.size());
  for (const SpringChain& chain : rig.springs.chains) names.push_back(chain.name);
  return names;
}

/// The most, in metres, that the cloth is inside the flesh around a joint at any key of the clip. The flesh is taken
/// for a ball of that radius, and the cloth is the last part of the mesh.
double deepestIn(const Character& rig, const Mesh& cloth, const Clip& clip, const std::string& part, double radius) {
  double deepest = 0;
  for (std::size_t k = 0; k < clip.times.size(); ++k) {
    Mesh posed = cloth;
    for (std::size_t v = 0; v < posed.positions.size(); ++v)
      posed.positions[v] = skinPoint(rig.body.skeleton, clip.key(k), weightsOfLast(rig, cloth)[v], cloth.positions[v]);
    const TriangleTree tree(posed, std::vector<std::uint32_t>(posed.triangles.size()));
    for (const std::string& name : {"Left" + part, "Right" + part}) {
      const Vec3 centre = posedJoint(rig.body.skeleton, clip.key(k), jointNamed(rig, name));
      const auto hit = tree.nearest(centre, Bounds::kFar, 1).value_or(TriangleTree::Hit{});
      // These sheets face away from the body.
      const Vec3 outward = normalized(posed.areaVector(posed.triangles[hit.triangle]));
      const Vec3 way = centre - hit.point.position;
      const bool through = dot(normalized(way), outward) > 0.9;
      deepest = std::max(deepest, radius + (through ? length(way) : -length(way)));
    }
  }
  return deepest;
}

Clip runWithNoColliders(Character rig) {
  for (SpringChain& chain : rig.springs.chains) chain.colliders.clear();
  return swungClip(rig.body, rig.springs, generateMotion(rig.body, "run", {}));
}

/// The most that a joint of one clip is from its place in another, at the keys of the first.
double farthestApart(const Skeleton& skeleton, const Clip& a, const Clip& b, double scale = 1) {
  double farthest = 0;
  std::vector<JointPose> pose(skeleton.size());
  for (std::size_t k = 0; k < a.times.size(); ++k) {
    samplePose(skeleton, b, a.times[k], pose);
    for (int j = 0; j < skeleton.size(); ++j)
      farthest = std::max(farthest, distance(a.key(k)[j].offset / scale, pose[j].offset));
  }
  return farthest;
}

TEST(Attachments, APropIsRigidOnASocketWithAllItsPiecesAndStaysSoWhenBoundAgain) {
  const Character figure = wearer();
  const Vec3 top = boundsOf(staffIn(figure).positions).high;
  const Mesh prop = joined(staffIn(figure), box(top - Vec3{0.06, 0.01, 0.03}, top + Vec3{0.02, 0.16, -0.01}));
  const Character rig = wearing(figure, prop);
  const int socket = jointNamed(rig, "RightHandSocket");
  EXPECT_EQ(rig.body.skeleton.parents[socket], jointNamed(rig, "RightHand"));
  EXPECT_THAT(weightsOfLast(rig, prop), Each(rigidlyOn(socket)));
  EXPECT_EQ(std::ranges::count(rig.body.weights, rigidlyOn(socket)), prop.positions.size());

  Body bought{figure.body.anatomy, rig.body.mesh, figure.body.skeleton, {}};
  const int hand = jointNamed(figure, "RightHand");
  bought.weights.assign(figure.body.mesh.positions.size(), rigidlyOn(0));
  bought.weights.resize(bought.mesh.positions.size(), rigidlyOn(hand));
  const PreparedMesh prepared(bought.mesh);
  Binder binder(prepared);
  const std::vector<Influences> again = rebind(binder, prepared, bought, {}, {.resolution = 48}, {}).weights;
  EXPECT_THAT(std::span(again).last(prop.positions.size()), Each(rigidlyOn(hand)));
  EXPECT_EQ(std::ranges::count(again, rigidlyOn(0)), 0);
}

TEST(Attachments, ABaseStaysOnTheRootAndTheSolesOnTheFeet) {
  const Character figure = wearer();
  const Mesh mesh = joined(figure.body.mesh, pedestal());
  const Character rig = dressed(mesh, fitOf(mesh));
  EXPECT_EQ(rig.body.skeleton.positions[0].y, boundsOf(figure.body.mesh.positions).low.y);
  EXPECT_THAT(weightsOfLast(rig, pedestal()), Each(rigidlyOn(0)));
  for (std::size_t v = 0; v < figure.body.mesh.positions.size(); ++v) {
    if (mesh.positions[v].y > 0.03) continue;
    const std::string side = mesh.positions[v].x > 0 ? "Left" : "Right";
    ASSERT_TRUE(isWithin(rig.body.skeleton, rig.body.weights[v].joints[0], jointNamed(rig, side + "LowerLeg"))) << v;
  }
}

TEST(Attachments, ASkirtGetsARingThatNoKneeComesThrough) {
  const Mesh skirt = skirtDownTo(0.3);
  const Character rig = wearing(wearer(), skirt);
  EXPECT_EQ(chainNamesOf(rig), std::vector<std::string>(12, "Skirt"));
  constexpr double kKnee = 0.052;
  for (const char* motion : {"walk", "run", "sit"}) {
    const Clip swung = swungClip(rig.body, rig.springs, generateMotion(rig.body, motion, {}));
    EXPECT_LT(deepestIn(rig, skirt, swung, "LowerLeg", kKnee), 0.002) << motion;
    const Bounds last = boundsOf(posedVertices(rig.body, swung.key(swung.times.size() - 1), Blending::Linear));
    EXPECT_GT(last.low.y, -0.03) << motion;
  }
  EXPECT_GT(deepestIn(rig, skirt, runWithNoColliders(rig), "LowerLeg", kKnee), 0.03);

  for (const Triangle& triangle : skirt.triangles) {
    const std::span<const Influences> weights = weightsOfLast(rig, skirt);
    ASSERT_LT(difference(weights[triangle[0]], weights[triangle[1]]), 0.7 * kWeightSum);
  }
}

TEST(Attachments, ATightDressGetsARingAndTrousersDoNot) {
  const Character figure = wearer();
  const Mesh dress = sheet(32, 24, [](double u, double v) {
    return Vec3{(0.16 + 0.03 * smoothstep(0.2, 0.5, v)) * std::cos(2 * kPi * u), 1.25 - 0.75 * v,
                0.12 * std::sin(2 * kPi * u)};
  });
  EXPECT_THAT(chainNamesOf(wearing(figure, dress)), ::testing::SizeIs(8));
  const Mesh flares =
      joined(cylinder({0.1, 0.15, 0}, 0.095, 0.75, 12, false), cylinder({-0.1, 0.15, 0}, 0.095, 0.75, 12, false));
  EXPECT_THAT(chainNamesOf(wearing(figure, flares)), ::testing::IsEmpty());
}

TEST(Attachments, ACapeGetsARowThatNoHeelComesThroughAndNoLimbPulls) {
  const Mesh cape = capeDownTo(0.25);
  const Character rig = wearing(wearer(), cape);
  EXPECT_THAT(chainNamesOf(rig), ::testing::AllOf(Each("Cape"), ::testing::SizeIs(::testing::Ge(3))));
  for (const Influences& influences : weightsOfLast(rig, cape)) {
    for (const int joint : influences.joints)
      ASSERT_FALSE(rig.body.anatomy.roles[joint].side && joint != jointNamed(rig, "LeftShoulder") &&
                   joint != jointNamed(rig, "RightShoulder"));
  }
  for (const char* motion : {"walk", "run", "sit"}) {
    const Clip swung = swungClip(rig.body, rig.springs, generateMotion(rig.body, motion, {}));
    EXPECT_LT(deepestIn(rig, cape, swung, "Foot", 0.045), 0.002) << motion;
  }
  EXPECT_GT(deepestIn(rig, cape, runWithNoColliders(rig), "Foot", 0.045), 0.03);
}

/// A ponytail that the user has marked, so that this does not rest on the recogniser.
Character withAPonytail() {
  const Mesh lock = cylinder({0, 1.15, -0.17}, 0.025, 0.48, 16);
  return wearing(wearer(), lock, {.declarations = {{AttachmentKind::Hair, {{0, 1.3, -0.2}}}}});
}

TEST(Springs, ComeToRestInTheModelledShapeUnderEveryPreset) {
  const Character rig = withAPonytail();
  ASSERT_THAT(chainNamesOf(rig), ::testing::ElementsAre("Hair"));
  const Skeleton& skeleton = rig.body.skeleton;
  Clip jolt{"", false, {0, 0.2, 0.3, 4}, std::vector<JointPose>(4 * skeleton.parents.size())};
  for (JointPose& pose : jolt.key(1)) pose.offset = {0.1, 0, -0.05};
  const int last = rig.springs.chains[0].joints.back().joint;
  std::vector<double> swings;
  for (const SpringPreset preset :
       {SpringPreset::Stiff, SpringPreset::Hair, SpringPreset::Cloth, SpringPreset::Floppy}) {
    const Springs springs =
        finishedSprings(rig.body, rig.springs, std::array{SpringChange{.name = "Hair", .preset = preset}});
    const Clip swung = swungClip(rig.body, springs, jolt);
    swings.push_back(farthestApart(skeleton, swung, jolt));
    EXPECT_LT(length(swung.key(0)[last].offset), 1e-9);
    EXPECT_LT(length(swung.key(swung.times.size() - 1)[last].offset), 2e-4);
    EXPECT_LT(largestStretch(skeleton, swung.key(8)), 1e-9);
  }
  EXPECT_GT(swings.front(), 0.01);
  EXPECT_GT(swings.back(), swings.front());
}

TEST(Springs, SwingAlikeAtAnyFrameRateAndScaleAndCloseALoop) {
  Character rig = withAPonytail();
  const Skeleton& skeleton = rig.body.skeleton;
  const Clip run = generateMotion(rig.body, "run", {.inPlace = true});
  const Clip swung = swungClip(rig.body, rig.springs, run);
  EXPECT_GT(farthestApart(skeleton, swung, run), 0.03);
  for (int j = 0; j < skeleton.size(); ++j)
    EXPECT_LT(distance(swung.key(0)[j].offset, swung.key(swung.times.size() - 1)[j].offset), 1e-6);

  Clip fine{"", true, {}, {}};
  for (std::size_t k = 0; k <= 4 * (run.times.size() - 1); ++k) {
    fine.times.push_back(run.duration() * static_cast<double>(k) / static_cast<double>(4 * (run.times.size() - 1)));
    fine.poses.resize(fine.poses.size() + skeleton.size());
    samplePose(skeleton, run, fine.times.back(), std::span(fine.poses).last(skeleton.size()));
  }
  EXPECT_LT(farthestApart(skeleton, swung, swungClip(rig.body, rig.springs, fine)), 0.002);

  rig.clips = {run};
  for (const double scale : {0.01, 100.0}) {
    const Character baked = bakeTissue(standUpright(rig, {{}, scale, Vec3{}}));
    EXPECT_TRUE(baked.springs.chains.empty());
    EXPECT_LT(farthestApart(skeleton, baked.clips[0], swung, scale), 0.002) << scale;
  }
}

TEST(Springs, AreWholeInAnNxaAndRefusedIfUnsound) {
  Character rig = withAPonytail();
  const Character read = nxa::read(nxa::write(rig)).character;
  ASSERT_EQ(read.springs.colliders.size(), rig.springs.colliders.size());
  EXPECT_EQ(read.springs.chains.at(0).colliders, rig.springs.chains[0].colliders);
  const Clip run = generateMotion(rig.body, "run", {});
  EXPECT_LT(
      farthestApart(rig.body.skeleton, swungClip(read.body, read.springs, run), swungClip(rig.body, rig.springs, run)),
      0.002);
  rig.springs.chains.push_back(rig.springs.chains[0]);
  EXPECT_TRUE(refuses([&] { nxa::write(rig); }, ErrorCode::BadInput, "in another chain"));
}

TEST(Attachments, WingsAndPigtailsGetAChainEach) {
  const Character figure = wearer();
  Mesh extras;
  for (const double side : {1, -1}) {
    extras = joined(extras, sheet(16, 8, [=](double u, double v) {
                      return Vec3{side * (0.04 + u), 1.39 + 0.3 * u - v * (0.12 + 0.4 * std::sin(kPi * u)),
                                  -0.125 - 0.25 * u};
                    }));
    extras = joined(extras, sheet(12, 12, [=](double u, double v) {
                      const double radius = 0.035 * std::sin(kPi * (0.02 + 0.96 * v));
                      return Vec3{side * (0.07 + 0.2 * v), 1.64 - 0.05 * v + radius * std::cos(2 * kPi * u),
                                  radius * std::sin(2 * kPi * u)};
                    }));
  }
  const Character rig = wearing(figure, extras);
  EXPECT_THAT(chainNamesOf(rig), ::testing::UnorderedElementsAre("Wings", "Wings", "Hair", "Hair"));
  EXPECT_EQ(std::ranges::count(rig.body.anatomy.chains, ChainKind::Wing, &Chain::kind), 2);
  EXPECT_TRUE(wearing(figure, extras, {.chains = false}).springs.chains.empty());
}

TEST(Attachments, WhatTheUserSaysOutranksWhatIsRecognisedAndTheChestKeepsOffIt) {
  const Character figure = wearer();
  const Mesh shield = subdivided(subdivided(box({-0.15, 1.1, 0.17}, {0.15, 1.35, 0.2})));
  const auto first = static_cast<std::uint32_t>(figure.body.mesh.positions.size());
  const Declaration prop{.kind = AttachmentKind::Prop,
                         .firstVertex = first,
                         .vertexCount = static_cast<std::uint32_t>(shield.positions.size())};
  Character rig = wearing(figure, shield, {.declarations = {{AttachmentKind::Cape, {{0, 1.2, 0.2}}}, prop}});
  const int socket = rig.body.skeleton.size() - 1;
  EXPECT_EQ(rig.body.anatomy.roles[socket].part, BodyPart::Socket);
  EXPECT_THAT(weightsOfLast(rig, shield), Each(rigidlyOn(socket)));

  const std::vector<Anchor> anchors = measureChest(rig.body).anchors;
  ASSERT_EQ(anchors.size(), 2);
  EXPECT_LT(anchors[0].position.z, 0.14);
  for (const TissueMotion& motion : simulateTissue(rig.body, anchors, generateMotion(rig.body, "walk", {})))
    EXPECT_THAT(motion.vertices, ::testing::AllOf(::testing::Not(::testing::IsEmpty()), Each(::testing::Lt(first))));

  const Declaration nowhere{AttachmentKind::Hair, {{5, 5, 5}}, 0.1};
  EXPECT_TRUE(refuses([&] { wearing(figure, shield, {.declarations = {nowhere}}); }, ErrorCode::BadInput,
                      "None of the figure's vertices"));
}

}  // namespace
}  // namespace sinew::testing
