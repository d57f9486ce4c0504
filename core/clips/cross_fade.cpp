#include "clips/cross_fade.h"

#include <algorithm>
#include <cmath>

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

/// Whether it can be joined at any moment. A blow or a jump may loop too, but has a lull, and must be seen whole.
bool isGait(const Stage& stage, const Clip& clip) {
  if (!clip.loops) return false;
  constexpr int kParts = 20;
  std::vector<Vec3> before = stage.shapeAt(clip, 0);
  double least = Bounds::kFar;
  double sum = 0;
  for (int part = 1; part <= kParts; ++part) {
    std::vector<Vec3> shape = stage.shapeAt(clip, clip.duration() * part / kParts);
    const double change = shapeDistance(before, shape);
    least = std::min(least, change);
    sum += change;
    before = std::move(shape);
  }
  return least > kLull * sum / kParts;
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
  in.loops = isGait(stage, in);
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
  const Footing footing(stage, rig);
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
    for (int j = 0; j < skeleton.size(); ++j) blend[j] = blended(blend[j], goal[j], share);
    compose(skeleton, blend, both.key(k));
    stage.stand(both.key(k), 0, place);
  }
  footing.keep(both, wanted, start, start + seconds);
  return stage.leave(std::move(both));
}

}  // namespace sinew
