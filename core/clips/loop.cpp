#include "clips/loop.h"

#include <algorithm>
#include <cmath>

#include "base/bounds.h"
#include "base/error.h"
#include "clips/footing.h"
#include "clips/stage.h"
#include "clips/timing.h"

namespace sinew {
namespace {

/// Every pair of these many keys is tried as a cut.
constexpr std::size_t kMostCandidates = 480;
/// Of all the clip's movement. Otherwise the best loop would be a moment of standing still.
constexpr double kLeastShare = 0.25;
/// A shape distance that cannot be seen, so that of several good seams the one that keeps most wins.
constexpr double kUnseenSeam = 0.005;
/// Seconds on either side of the seam, in which the speeds are brought together.
constexpr double kEasing = 0.2;
/// In sizes. Less travel than this is drift, with which an idle would creep away.
constexpr double kLeastTravel = 0.1;
/// A key is lacking if one more would leave less than this share of the seam.
constexpr double kCompleting = 0.7;

struct Cut {
  std::size_t first = 0;
  std::size_t last = 0;
};

/// In a long clip, the true match lies between two of the keys that were tried.
Cut refined(const Stage& stage, const Clip& clip, Cut cut, std::size_t stride) {
  const std::vector<Vec3> opening = stage.shapeAt(clip, clip.times[cut.first]);
  const std::size_t end = std::min(cut.last + stride, clip.times.size());
  double least = Bounds::kFar;
  for (std::size_t k = cut.last - stride + 1; k < end; ++k) {
    const double seam = shapeDistance(opening, stage.shapeAt(clip, clip.times[k]));
    if (seam >= least) continue;
    least = seam;
    cut.last = k;
  }
  return cut;
}

Cut bestCut(const Stage& stage, const Clip& clip) {
  const std::size_t stride = (clip.times.size() + kMostCandidates - 1) / kMostCandidates;
  std::vector<std::vector<Vec3>> shapes;
  std::vector<double> moved;
  for (std::size_t k = 0; k < clip.times.size(); k += stride) {
    std::vector<Vec3> shape = stage.shapeAt(clip, clip.times[k]);
    moved.push_back(shapes.empty() ? 0 : moved.back() + shapeDistance(shapes.back(), shape));
    shapes.push_back(std::move(shape));
  }
  Cut best{0, clip.times.size() - 1};
  if (moved.back() < kUnseenSeam) return best;
  double least = Bounds::kFar;
  for (std::size_t first = 0; first < shapes.size(); ++first) {
    // How far the pose gets from its first: a seam is judged against that, so a slow drift is no loop.
    double range = kUnseenSeam;
    for (std::size_t last = first + 1; last < shapes.size(); ++last) {
      const double seam = shapeDistance(shapes[first], shapes[last]);
      range = std::max(range, seam);
      const double share = (moved[last] - moved[first]) / moved.back();
      const double cost = (seam + kUnseenSeam) / (range * std::sqrt(std::max(share, kLeastShare)));
      if (share < kLeastShare || cost >= least) continue;
      least = cost;
      best = {first * stride, last * stride};
    }
  }
  return refined(stage, clip, best, stride);
}

/// Many a game's cycle stops one key short of its first pose. That key is added, so that nothing need be blended.
void completeCycle(const Stage& stage, Clip& clip) {
  const Skeleton& skeleton = stage.skeleton();
  const std::size_t last = clip.times.size() - 1;
  if (last < 2) return;
  std::vector<Articulation> next(skeleton.size());
  std::vector<Articulation> ending(skeleton.size());
  articulate(skeleton, clip.key(last - 1), next);
  articulate(skeleton, clip.key(last), ending);
  for (int j = 0; j < skeleton.size(); ++j) next[j] = blended(next[j], ending[j], 2);
  std::vector<JointPose> onward(skeleton.size());
  compose(skeleton, next, onward);
  const auto gapOf = [&](std::span<const JointPose> pose) {
    const Vec3 travel = stage.placeOf(pose) - stage.placeOf(clip.key(0));
    double sum = 0;
    for (int j = stage.hips(); j < skeleton.size(); ++j)
      sum += distance(pose[j].offset - travel, clip.key(0)[j].offset);
    return sum;
  };
  if (gapOf(onward) >= kCompleting * gapOf(clip.key(last))) return;
  const Vec3 place = stage.placeOf(onward);
  std::ranges::copy(clip.key(0), onward.begin());
  stage.stand(onward, 0, place);
  clip.times.push_back(2 * clip.times[last] - clip.times[last - 1]);
  clip.poses.insert(clip.poses.end(), onward.begin(), onward.end());
}

/// Unbends the path, step by step so that the feet keep to it, until the clip ends facing as it began.
void straighten(const Stage& stage, Clip& clip, Vec3 start) {
  const double bend = withinHalfTurn(stage.facingOf(clip.key(clip.times.size() - 1)) - stage.facingOf(clip.key(0)));
  Vec3 before = stage.placeOf(clip.key(0));
  Vec3 place = start;
  for (std::size_t k = 0; k < clip.times.size(); ++k) {
    const double yaw = bend * (0.5 - clip.times[k] / clip.duration());
    const Vec3 now = stage.placeOf(clip.key(k));
    place += axisAngle(kUnitY, yaw) * (now - before);
    before = now;
    stage.stand(clip.key(k), yaw, place);
  }
}

void addTravel(const Stage& stage, Clip& clip, Vec3 travel) {
  for (std::size_t k = 0; k < clip.times.size(); ++k)
    stage.stand(clip.key(k), 0, stage.placeOf(clip.key(k)) + travel * (clip.times[k] / clip.duration()));
}

/// A small change to one joint's articulation, in its parent's axes.
struct Nudge {
  Vec3 turn;
  Vec3 shift;
};

Nudge nudgeBetween(const Articulation& from, const Articulation& to, double over = 1) {
  return {rotationVector(to.rotation * conjugate(from.rotation)) / over, (to.shift - from.shift) / over};
}

void apply(const Nudge& nudge, double share, Articulation& joint) {
  joint = {rotationAbout(nudge.turn * share) * joint.rotation, joint.shift + nudge.shift * share};
}

/// Spreads one joint's gap over the whole clip, where it is slowest, and evens its speeds close to the seam.
void closeSeam(const std::vector<double>& times, std::span<Articulation> track) {
  const std::size_t last = times.size() - 1;
  const double duration = times.back();
  const Nudge gap = nudgeBetween(track[last], track[0]);
  for (std::size_t k = 0; k <= last; ++k) apply(gap, times[k] / duration - 0.5, track[k]);

  const Nudge leaving = nudgeBetween(track[0], track[1], times[1]);
  const Nudge arriving = nudgeBetween(track[last - 1], track[last], duration - times[last - 1]);
  const Nudge kink{arriving.turn - leaving.turn, arriving.shift - leaving.shift};
  const double easing = std::min(kEasing, duration / 2);
  for (std::size_t k = 0; k <= last; ++k) {
    const double away = std::min({times[k], duration - times[k], easing});
    apply(kink, away * square(1 - away / easing) / 2, track[k]);
  }
}

void closeSeams(const Skeleton& skeleton, Clip& clip) {
  const std::size_t keys = clip.times.size();
  std::vector<Articulation> tracks(clip.poses.size());
  std::vector<Articulation> pose(skeleton.size());
  for (std::size_t k = 0; k < keys; ++k) {
    articulate(skeleton, clip.key(k), pose);
    for (std::size_t j = 0; j < pose.size(); ++j) tracks[j * keys + k] = pose[j];
  }
  for (std::size_t j = 0; j < pose.size(); ++j) closeSeam(clip.times, std::span(tracks).subspan(j * keys, keys));
  for (std::size_t k = 0; k < keys; ++k) {
    for (std::size_t j = 0; j < pose.size(); ++j) pose[j] = tracks[j * keys + k];
    compose(skeleton, pose, clip.key(k));
  }
}

/// The feet at each key. Close to the seam their heights are brought together, and elsewhere they keep to the floor.
std::vector<std::vector<Vec3>> levelledFeet(const Footing& footing, const Clip& clip) {
  const std::vector<Vec3> first = footing.feetIn(clip.key(0));
  const std::vector<Vec3> last = footing.feetIn(clip.key(clip.times.size() - 1));
  const double easing = std::min(2 * kEasing, clip.duration() / 2);
  std::vector<std::vector<Vec3>> feet;
  for (std::size_t k = 0; k < clip.times.size(); ++k) {
    std::vector<Vec3>& now = feet.emplace_back(footing.feetIn(clip.key(k)));
    const double share = smoothstep(easing, 0, clip.duration() - clip.times[k]) - smoothstep(easing, 0, clip.times[k]);
    for (std::size_t i = 0; i < now.size(); ++i) now[i].y += (first[i].y - last[i].y) * share / 2;
  }
  return feet;
}

}  // namespace

Clip looped(const Rig& rig, const Clip& clip, bool cut) {
  Stage stage(rig);
  Clip loop = stage.enter(clip);
  if (loop.loops) return clip;
  const Vec3 start = stage.placeOf(loop.key(0));
  completeCycle(stage, loop);
  if (cut) {
    const auto [first, last] = bestCut(stage, loop);
    loop = trimmed(stage.skeleton(), loop, loop.times[first], loop.times[last]);
  }
  if (loop.times.size() < 2) throw Error(ErrorCode::Unsupported, "The clip is a single pose, so it cannot loop.");
  straighten(stage, loop, start);
  const Footing footing(stage, rig);
  const std::vector<std::vector<Vec3>> feet = levelledFeet(footing, loop);
  const Vec3 travel = stage.travelOf(loop);
  addTravel(stage, loop, -travel);
  closeSeams(stage.skeleton(), loop);
  if (length(travel) > kLeastTravel * stage.size()) addTravel(stage, loop, travel);
  loop.loops = true;
  footing.keep(loop, feet, 0, loop.duration());
  return stage.leave(std::move(loop));
}

}  // namespace sinew
