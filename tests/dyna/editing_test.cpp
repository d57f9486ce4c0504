#include <gtest/gtest.h>

#include <algorithm>

#include "bind/bind.h"
#include "dyna/anchors.h"
#include "dyna/bake.h"
#include "dyna/chest.h"
#include "dyna/measure.h"
#include "dyna/tissue.h"
#include "motion/built_in.h"
#include "rig/skinning.h"
#include "sculpt/person.h"
#include "support/creatures.h"
#include "support/figures.h"
#include "support/refusals.h"

namespace sinew::testing {
namespace {

Character runner(Character figure) {
  figure.anchors = measureChest(figure.body).anchors;
  figure.clips = {generateMotion(figure.body, "run", {})};
  return figure;
}

TEST(SoftTissue, TheReferenceFigureRingsAt2Point5HertzWithinItsTravel) {
  const Character person = runner(bound(sculptPerson({})));
  const auto [anchors, coherence] = measureTissue(person.body, person.anchors, person.clips);
  ASSERT_EQ(anchors.size(), 2);
  for (const auto& [frequency, travel, torsoMovement] : anchors) {
    EXPECT_NEAR(frequency, 2.5, 0.25);
    EXPECT_GT(travel, 0.02);
    EXPECT_LE(travel, 0.032 + 1e-9);
    EXPECT_EQ(torsoMovement, 0);
  }
  EXPECT_GT(coherence.value_or(0), 0.7);
  EXPECT_LT(coherence.value_or(1), 1);
}

TEST(SoftTissue, FirmerLevelsRingFasterAndBouncierOnesTravelFarther) {
  const Body body = boundFigure().body;
  Anchor belly = anchorAt(body, {0, 1.05, 0.11});
  belly.maxDisplacement = 1;
  EXPECT_EQ(belly.side, 0);
  const std::array levels{atFirmness(belly, -4), atFirmness(belly, 0), atFirmness(belly, 3)};
  EXPECT_EQ(std::pair(levels[0].stiffness, levels[0].damping), std::pair(60, 36));
  EXPECT_EQ(std::pair(levels[2].stiffness, levels[2].damping), std::pair(135, 148));
  const std::vector<AnchorResponse> responses = measureTissue(body, levels, {}).anchors;
  EXPECT_GT(responses[0].travel, 1.3 * responses[1].travel);
  EXPECT_GT(responses[2].frequency, 1.3 * responses[1].frequency);
  EXPECT_TRUE(refuses([&] { atFirmness(belly, 4); }, ErrorCode::BadInput, "-4 to 3"));
}

TEST(SoftTissue, EachLevelOfFirmnessShowsInARun) {
  const Character person = runner(boundFigure({.bust = 0.05}));
  double firmer = 0;
  for (const int level : {3, 1, 0, -2, -4}) {
    const std::array anchors{atFirmness(person.anchors[0], level)};
    const double travel = measureTissue(person.body, anchors, person.clips).anchors[0].travel;
    EXPECT_GT(travel, 1.1 * firmer) << level;
    firmer = travel;
  }
}

TEST(SoftTissue, AnAnchorInTheAirReachesNoSkin) {
  const Body body = boundFigure().body;
  EXPECT_TRUE(reachesSkin(body, anchorAt(body, {0, 1.05, 0.11})));
  EXPECT_FALSE(reachesSkin(body, anchorAt(body, {0, 1.05, 0.5})));
}

TEST(SoftTissue, AChestUnderARigidPlateDoesNotMove) {
  Body body = boundFigure({.bust = 0.05}).body;
  EXPECT_GT(measureChest(body).anchors[0].maxDisplacement, 0.02);
  body.mesh = joined(body.mesh, subdivided(subdivided(subdivided(box({-0.15, 1.17, 0.1}, {0.15, 1.31, 0.17})))));
  body.weights.resize(body.mesh.positions.size(), rigidlyOn(3));
  EXPECT_EQ(measureChest(body).anchors[0].maxDisplacement, 0);
}

/// How far the baked skin strays from the simulated one, over how far the tissue moves it.
double bakingError(const Character& live) {
  const Character baked = bakeTissue(live);
  validate(baked);
  EXPECT_TRUE(baked.anchors.empty());
  EXPECT_EQ(baked.body.skeleton.size(), live.body.skeleton.size() + 2);
  EXPECT_EQ(baked.clips[0].duration(), live.clips[0].duration());

  const std::vector<TissueMotion> motions = simulateTissue(live.body, live.anchors, live.clips[0]);
  std::vector<JointPose> livePose(live.body.skeleton.size());
  std::vector<JointPose> bakedPose(baked.body.skeleton.size());
  double jiggle = 0;
  double error = 0;
  for (int tick = 0; tick < 12; ++tick) {
    samplePose(live.body.skeleton, live.clips[0], tick / 32.0, livePose);
    samplePose(baked.body.skeleton, baked.clips[0], tick / 32.0, bakedPose);
    std::vector<Vec3> moved = live.body.mesh.positions;
    for (const TissueMotion& motion : motions) {
      for (std::size_t i = 0; i < motion.vertices.size(); ++i)
        moved[motion.vertices[i]] += motion.offsets[tick] * motion.shares[i];
    }
    for (const std::uint32_t v : motions[0].vertices) {
      const Vec3 rest = live.body.mesh.positions[v];
      jiggle = std::max(jiggle, distance(moved[v], rest));
      error = std::max(error, distance(skinPoint(live.body.skeleton, livePose, live.body.weights[v], moved[v]),
                                       skinPoint(baked.body.skeleton, bakedPose, baked.body.weights[v], rest)));
    }
  }
  EXPECT_GT(jiggle, 0.015);
  return error / jiggle;
}

TEST(SoftTissue, BakedJointsPutTheSkinWhereTheSimulationDoes) {
  Character live = runner(boundFigure({.bust = 0.05}));
  // One joint cannot follow a trunk that twists within the tissue's radius, as a runner's does.
  EXPECT_LT(bakingError(live), 0.25);
  // With a rigid trunk, and a free influence for each anchor, nothing is lost.
  live.body.weights = bind(live.body, {.resolution = 48, .maxInfluences = 2}, {}).weights;
  Clip& clip = live.clips[0];
  for (std::size_t k = 0; k < clip.times.size(); ++k)
    std::ranges::fill(clip.key(k), JointPose{{}, clip.key(k)[1].offset * 2});
  EXPECT_LT(bakingError(live), 0.03);
}

}  // namespace
}  // namespace sinew::testing
