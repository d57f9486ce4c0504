#include "clips/cross_fade.h"

#include <algorithm>
#include <cmath>

#include "base/bounds.h"
#include "base/error.h"
#include "clips/stage.h"

namespace sinew {
namespace {

/// Hips that differ by less are only swinging, or in another stance, and both clips are meant to head the same way.
constexpr double kLeastTurn = degrees(25);
constexpr int kEntriesTried = 60;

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

}  // namespace

Clip crossFaded(const Rig& rig, const Clip& first, const Clip& second, double seconds) {
  if (!std::isfinite(seconds) || seconds <= 0) throw Error(ErrorCode::BadInput, "A cross-fade must take some time.");
  Stage stage(rig);
  const Skeleton& skeleton = stage.skeleton();
  const Clip out = stage.enter(first);
  const Clip in = stage.enter(second);
  const double start = std::max(0.0, out.duration() - seconds);
  // A loop is played once in full after it has come in.
  Clip both = stage.blank(first.name, start + (in.loops ? seconds + in.duration() : std::max(seconds, in.duration())));

  const double turn = withinHalfTurn(stage.facingOf(out, start, out.duration()) - stage.facingOf(in, 0, seconds));
  const double yaw = std::abs(turn) < kLeastTurn ? 0 : turn;
  const double entry = in.loops ? bestEntry(stage, out, start, seconds, in, yaw) : 0;

  std::vector<JointPose> going(skeleton.size());
  std::vector<JointPose> coming(skeleton.size());
  std::vector<Articulation> blend(skeleton.size());
  std::vector<Articulation> goal(skeleton.size());
  Vec3 place = stage.placeOf(out.key(0));
  std::array<Vec3, 2> before{};
  for (std::size_t k = 0; k < both.times.size(); ++k) {
    const double time = both.times[k];
    const double share = smoothstep(start, start + seconds, time);
    stage.play(out, time, going);
    stage.play(in, entry + time - start, coming);
    // Velocities are blended, and not places, which would make the body lurch to catch up.
    const std::array now{stage.placeOf(going), axisAngle(kUnitY, yaw) * stage.placeOf(coming)};
    if (k > 0) place += lerp(now[0] - before[0], now[1] - before[1], share);
    before = now;
    stage.stand(going, 0, place);
    stage.stand(coming, yaw, place);
    articulate(skeleton, going, blend);
    articulate(skeleton, coming, goal);
    for (int j = 0; j < skeleton.size(); ++j) blend[j] = blended(blend[j], goal[j], share);
    compose(skeleton, blend, both.key(k));
    stage.stand(both.key(k), 0, place);
  }
  return stage.leave(std::move(both));
}

}  // namespace sinew
