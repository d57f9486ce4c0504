#include "clips/cross_fade.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/bounds.h"
#include "base/error.h"
#include "clips/footing.h"
#include "clips/stage.h"

namespace sinew {
namespace {

/// Hips that differ by less are only swinging, or in another stance, and both clips are meant to head the same way.
constexpr double kLeastTurn = degrees(25);
constexpr int kEntriesTried = 60;
/// Of its mean pace. A gait never moves more slowly.
constexpr double kLull = 0.3;
/// In sizes: each foot of a gait is at some time this much higher than its twin.
constexpr double kLowestStep = 0.02;

/// Whether it can be joined at any moment. A blow or a jump may loop too, but must be seen whole.
bool isGait(const Stage& stage, const Footing& footing, const Clip& clip) {
  if (!clip.loops) return false;
  constexpr int kParts = 16;
  std::vector<JointPose> pose(stage.skeleton().size());
  std::vector<double> paces;
  std::vector<double> leads;
  for (int part = 0; part < kParts; ++part) {
    const double time = clip.duration() * part / kParts;
    paces.push_back(shapeDistance(stage.shapeAt(clip, time), stage.shapeAt(clip, time + clip.duration() / kParts)));
    stage.play(clip, time, pose);
    const std::vector<Vec3> feet = footing.feetIn(pose);
    if (!feet.empty()) leads.push_back((feet[Left].y - feet[Right].y) / stage.size());
  }
  const bool alternates = leads.empty() || std::min(std::ranges::max(leads), -std::ranges::min(leads)) > kLowestStep;
  return alternates && std::ranges::min(paces) > kLull * std::accumulate(paces.begin(), paces.end(), 0.0) / kParts;
}

/// As `blended`, but it keeps to the way round that it took at the last key, when the two were `apart`. The shorter
/// way would flip as they passed a half turn.
Articulation blendedOn(const Articulation& from, const Articulation& to, double share, Quat& apart) {
  apart = inHemisphereOf(conjugate(from.rotation) * to.rotation, share > 0 ? apart : Quat{});
  const double angle = 2 * std::atan2(length(apart.imaginary()), apart.w);
  return {from.rotation * rotationAbout(normalized(apart.imaginary()) * (angle * share)),
          lerp(from.shift, to.shift, share)};
}

/// The moment of a loop from which it best matches `out` over the overlap, once it is turned by `yaw`.
double bestEntry(const Stage& stage, const Clip& out, double start, double overlap, const Clip& loop, double yaw) {
  std::vector<Vec3> wanted = stage.shapeAt(out, start + overlap / 2);
  for (Vec3& point : wanted) point = axisAngle(kUnitY, -yaw) * point;
  double best = 0;
  double least = Bounds::kFar;
  for (int i = 0; i < kEntriesTried; ++i) {
    const double entry = loop.duration() * i / kEntriesTried;
    const double gap = shapeDistance(wanted, stage.shapeAt(loop, entry + overlap / 2));
    if (gap >= least) continue;
    least = gap;
    best = entry;
  }
  return best;
}

/// Follows points of two clips as one gives way to the other. Their velocities along the floor are blended, and not
/// their places, which would make them lurch to catch up.
class BlendedPaths {
 public:
  const std::vector<Vec3>& next(std::vector<Vec3> going, std::vector<Vec3> coming, double share) {
    if (points_.empty()) points_ = going;
    for (std::size_t i = 0; i < going_.size(); ++i) {
      points_[i] += lerp(going[i] - going_[i], coming[i] - coming_[i], share);
      points_[i].y = std::lerp(going[i].y, coming[i].y, share);
    }
    going_ = std::move(going);
    coming_ = std::move(coming);
    return points_;
  }

 private:
  std::vector<Vec3> points_;
  std::vector<Vec3> going_;
  std::vector<Vec3> coming_;
};

}  // namespace

Clip crossFaded(const Rig& rig, const Clip& first, const Clip& second, double seconds) {
  if (!std::isfinite(seconds) || seconds <= 0) throw Error(ErrorCode::BadInput, "A cross-fade must take some time.");
  Stage stage(rig);
  const Skeleton& skeleton = stage.skeleton();
  const Clip out = stage.enter(first);
  Clip in = stage.enter(second);
  const Footing footing(stage, rig);
  in.loops = isGait(stage, footing, in);
  const double start = std::max(0.0, out.duration() - seconds);
  // A gait is played once in full after it has come in.
  Clip both = stage.blank(first.name, start + (in.loops ? seconds + in.duration() : std::max(seconds, in.duration())));

  const double turn = withinHalfTurn(stage.facingOf(out, start, out.duration()) - stage.facingOf(in, 0, seconds));
  const double yaw = std::abs(turn) < kLeastTurn ? 0 : turn;
  const double entry = in.loops ? bestEntry(stage, out, start, seconds, in, yaw) : 0;

  std::vector<JointPose> going(skeleton.size());
  std::vector<JointPose> coming(skeleton.size());
  std::vector<Articulation> blend(skeleton.size());
  std::vector<Articulation> goal(skeleton.size());
  std::vector<Quat> apart(skeleton.size());
  BlendedPaths hips;
  BlendedPaths feet;
  std::vector<std::vector<Vec3>> wanted;
  for (std::size_t k = 0; k < both.times.size(); ++k) {
    const double time = both.times[k];
    const double share = smoothstep(start, start + seconds, time);
    stage.play(out, time, going);
    stage.play(in, entry + time - start, coming);
    stage.stand(coming, yaw, axisAngle(kUnitY, yaw) * stage.placeOf(coming));
    wanted.push_back(feet.next(footing.feetIn(going), footing.feetIn(coming), share));
    const Vec3 place = hips.next({stage.placeOf(going)}, {stage.placeOf(coming)}, share).front();
    stage.stand(going, 0, place);
    stage.stand(coming, 0, place);
    articulate(skeleton, going, blend);
    articulate(skeleton, coming, goal);
    for (int j = 0; j < skeleton.size(); ++j) blend[j] = blendedOn(blend[j], goal[j], share, apart[j]);
    compose(skeleton, blend, both.key(k));
    stage.stand(both.key(k), 0, place);
  }
  footing.keep(both, wanted, start, start + seconds);
  return stage.leave(std::move(both));
}

}  // namespace sinew
