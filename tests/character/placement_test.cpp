#include "character/placement.h"

#include <gtest/gtest.h>

#include "base/bounds.h"
#include "nxa/writer.h"
#include "support/figures.h"

namespace sinew::testing {
namespace {

constexpr Stance kZUpInCentimetres{{Axis::PlusZ, Axis::MinusY}, 0.01};

/// A post 2 m tall, off the origin, whose one joint leans it forward.
Character post() {
  Character character;
  character.body = {
      {}, box({290, 490, 20}, {310, 510, 220}), {{kNoJoint}, {{300, 500, 70}}}, std::vector(8, rigidlyOn(0))};
  std::vector<float> upward(24);
  upward[2] = 1;
  character.appearance.parts = {{"", -1, 8, 12, {{"NORMAL", 3, upward}}}};
  character.anchors = {{0, {300, 490, 170}, 60, 100, 3, 10, 256, 4, 25, 16}};
  character.clips = {{"lean", false, {0}, {{axisAngle(kUnitX, 0.5), {0, -100, 0}}}}};
  return character;
}

TEST(Placement, StandsAModelUprightInMetresWithEverythingOnIt) {
  const Character placed = standUpright(post(), kZUpInCentimetres);
  const Bounds bounds = boundsOf(placed.body.mesh.positions);
  EXPECT_LT(distance(bounds.low, {-0.1, 0, -0.1}) + distance(bounds.high, {0.1, 2, 0.1}), 1e-12);
  EXPECT_EQ(placed.body.skeleton.positions[0], (Vec3{0, 0.5, 0}));
  EXPECT_EQ(placed.appearance.parts[0].attributes[0].values[1], 1);
  EXPECT_EQ(placed.anchors[0], (Anchor{0, {0, 1.5, 0.1}, 60, 100, 0.03, 0.1, 256, 2, 25, 16}));
  EXPECT_EQ(placed.clips[0].poses[0].offset, kUnitZ);
  EXPECT_EQ(placed.clips[0].poses[0].rotation, axisAngle(kUnitX, 0.5));
}

TEST(Placement, AMorphsOffsetsAreTurnedAndScaledAndItsNormalsOnlyTurned) {
  Character character = post();
  character.appearance.parts[0].morphs = {{"taller", 0, {7}, {0, 0, 50}, {0, 0, 0.25}, {}}};
  const Morph morph = standUpright(character, kZUpInCentimetres).appearance.parts[0].morphs[0];
  EXPECT_EQ(morph.positions, (std::vector<float>{0, 0.5, 0}));
  EXPECT_EQ(morph.normals, (std::vector<float>{0, 0.25, 0}));
}

TEST(Placement, TwiceEqualsOnce) {
  const Character once = standUpright(post(), kZUpInCentimetres);
  EXPECT_EQ(nxa::write(standUpright(once, {})), nxa::write(once));
}

}  // namespace
}  // namespace sinew::testing
