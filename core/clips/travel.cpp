#include "clips/travel.h"

#include <algorithm>
#include <cmath>

#include "base/error.h"
#include "clips/stage.h"

namespace sinew {
namespace {

/// In sizes: the hips may stray this far from a straight path before it counts as wandering.
constexpr double kSway = 0.2;
/// In sizes: a clip that ends nearer than this to where it began has no direction of travel.
constexpr double kLeastJourney = 0.5;
constexpr double kOpeningSeconds = 0.25;

/// Unchanged up to `free` long, and never more than twice that, with no kink between.
Vec3 drawnIn(Vec3 stray, double free) {
  const double far = length(stray);
  return far <= free ? stray : stray * (free * (2 - free / far) / far);
}

double headingOf(const Stage& stage, const Clip& clip) {
  const Vec3 travel = stage.travelOf(clip);
  if (!clip.loops && length(travel) < kLeastJourney * stage.size()) return stage.facingOf(clip, 0, kOpeningSeconds);
  const double facing = stage.facingOf(clip, 0, clip.duration());
  if (length(travel) < kSway * stage.size()) return facing;
  const double bearing = std::atan2(travel.x, travel.z);
  return bearing - kPi / 2 * std::round(withinHalfTurn(bearing - facing) / (kPi / 2));
}

Clip setOut(const Stage& stage, Clip clip, double yaw, Vec3 from) {
  if (!std::isfinite(yaw)) throw Error(ErrorCode::BadInput, "A heading must be a number of degrees.");
  const Vec3 start = stage.placeOf(clip.key(0));
  for (std::size_t k = 0; k < clip.times.size(); ++k)
    stage.stand(clip.key(k), yaw, from + axisAngle(kUnitY, yaw) * (stage.placeOf(clip.key(k)) - start));
  return stage.leave(std::move(clip));
}

}  // namespace

Clip heldInPlace(const Rig& rig, const Clip& clip) {
  Stage stage(rig);
  Clip held = stage.enter(clip);
  const Vec3 start = stage.placeOf(held.key(0));
  const Vec3 velocity = held.duration() > 0 ? stage.travelOf(held) / held.duration() : Vec3{};
  // A clip that begins within a sway of the origin was made there, and its feet should stay where they are.
  const Vec3 spot = length(start) < kSway * stage.size() ? start : Vec3{};
  for (std::size_t k = 0; k < held.times.size(); ++k) {
    const Vec3 stray = stage.placeOf(held.key(k)) - start - velocity * held.times[k];
    stage.stand(held.key(k), 0, spot + drawnIn(stray, kSway * stage.size()));
  }
  return stage.leave(std::move(held));
}

Clip turnedBy(const Rig& rig, const Clip& clip, double angleInDegrees) {
  Stage stage(rig);
  const Clip entered = stage.enter(clip);
  return setOut(stage, entered, degrees(angleInDegrees), stage.placeOf(entered.key(0)));
}

Clip withHeading(const Rig& rig, const Clip& clip, double angleInDegrees) {
  Stage stage(rig);
  const Clip entered = stage.enter(clip);
  return setOut(stage, entered, degrees(angleInDegrees) - headingOf(stage, entered), {});
}

std::vector<Vec3> flipbookOf(const Rig& rig, const Clip& clip, int count) {
  Stage stage(rig);
  const Clip entered = stage.enter(clip);
  const Skeleton& skeleton = stage.skeleton();
  const double yaw = -headingOf(stage, entered);
  std::vector<JointPose> pose(skeleton.size());
  std::vector<Vec3> places;
  for (int page = 0; page < count; ++page) {
    stage.play(entered, entered.duration() * page / count, pose);
    stage.stand(pose, yaw, {});
    for (int j = 0; j < skeleton.size(); ++j) places.push_back(skeleton.positions[j] + pose[j].offset);
  }
  return places;
}

}  // namespace sinew
