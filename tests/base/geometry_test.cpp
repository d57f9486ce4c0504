#include <gtest/gtest.h>

#include "base/frame.h"
#include "base/scalar.h"
#include "base/segment.h"
#include "support/shapes.h"

namespace sinew::testing {
namespace {

TEST(Quat, RotationBetweenAimsOneDirectionAtAnother) {
  Random random(1);
  for (int trial = 0; trial < 100; ++trial) {
    const Vec3 from = random.point();
    const Vec3 to = trial % 10 == 0 ? -from : random.point();
    EXPECT_LT(angleBetween(rotationBetween(from, to) * from, to), 1e-7);
  }
}

TEST(Quat, SlerpTakesTheShorterArcAtAConstantRate) {
  const Quat longWayRound = axisAngle(kUnitY, degrees(280));
  EXPECT_LT(angleOf(conjugate(slerp({}, longWayRound, 0.25)) * axisAngle(kUnitY, degrees(-20))), 1e-12);
}

TEST(Frame, EveryFrameIsARotationThatGoesThereAndBackExactly) {
  Random random(2);
  for (int code = 0; code < kAxisCount * kAxisCount; ++code) {
    const Frame frame{static_cast<Axis>(code / kAxisCount), static_cast<Axis>(code % kAxisCount)};
    if (!perpendicular(frame.up, frame.forward)) continue;
    const Vec3 v = random.point();
    const Quat q = random.rotation();
    EXPECT_EQ(frame.toUpright(direction(frame.up)), kUnitY);
    EXPECT_EQ(frame.fromUpright(frame.toUpright(v)), v);
    EXPECT_LT(distance(frame.uprighting() * v, frame.toUpright(v)), 1e-12);
    EXPECT_LT(distance(frame.toUpright(q) * frame.toUpright(v), frame.toUpright(q * v)), 1e-12);
  }
}

TEST(Segment, DistanceIsToTheNearestEndBeyondItsEnds) {
  const Segment segment{{0, 0, 0}, {0, 2, 0}};
  EXPECT_DOUBLE_EQ(distance(segment, {3, 1, 0}), 3);
  EXPECT_DOUBLE_EQ(distance(segment, {3, 6, 0}), 5);
  EXPECT_DOUBLE_EQ(distance(Segment{kUnitX, kUnitX}, {}), 1);
}

}  // namespace
}  // namespace sinew::testing
