#include "motion/foot_plant.h"

#include <algorithm>
#include <cmath>

#include "base/bounds.h"
#include "base/scalar.h"
#include "motion/two_bone_ik.h"

namespace sinew {
namespace {

// In leg lengths.
/// A part begins to bear the body at the first height, and does so wholly at the second.
constexpr std::array kBearingHeights{0.2, 0.03};
constexpr double kMostDrop = 0.25;

constexpr double kRideSeconds = 0.06;
constexpr double kDropSeconds = 0.15;

constexpr double kMostStoop = degrees(25);
constexpr double kMostNod = degrees(35);

using Curve = std::vector<double>;

void easeBetween(std::span<const Hold> holds, const Track& free, const std::vector<double>& times, Track& goals) {
  for (std::size_t gap = 0; gap <= holds.size(); ++gap) {
    const bool opens = gap == 0;
    const bool closes = gap == holds.size();
    const std::size_t from = opens ? 0 : holds[gap - 1].last;
    const std::size_t to = closes ? goals.size() - 1 : holds[gap].first;
    const double fade = opens || closes ? kFadeSeconds : std::min(kFadeSeconds, times[to] - times[from]);
    const Vec3 leaving = opens ? Vec3{} : goals[from] - free[from];
    const Vec3 landing = closes ? Vec3{} : goals[to] - free[to];
    for (std::size_t k = opens ? 0 : from + 1; k < (closes ? goals.size() : to); ++k) {
      goals[k] +=
          leaving * smoothstep(fade, 0, times[k] - times[from]) + landing * smoothstep(fade, 0, times[to] - times[k]);
    }
  }
}

/// Where a sole should be. Through each hold it keeps one offset from the source's `wanted` track, so that it moves
/// just as that does; if it bears, `rise(hold, key)` is the height that the offset should have. Between holds it eases
/// back to `free`.
template <class Rise>
Track goalsOf(const Track& free, const Track& wanted, std::span<const Hold> holds, const Clip& clip, const Rise& rise) {
  std::vector<Vec3> offsets;
  for (const Hold& hold : holds) {
    const auto count = static_cast<double>(hold.last - hold.first + 1);
    Vec3& offset = offsets.emplace_back();
    double height = 0;
    for (std::size_t k = hold.first; k <= hold.last; ++k) {
      offset += (free[k] - wanted[k]) / count;
      height += rise(hold, k) / count;
    }
    if (hold.bears) offset.y = height;
  }
  Track goals = free;
  if (holds.empty()) return goals;
  // A loop's seam may cut one hold in two.
  if (clip.loops && holds.front().first == 0 && holds.back().last + 1 == free.size())
    offsets.front() = offsets.back() = midpoint(offsets.front(), offsets.back());
  for (std::size_t i = 0; i < holds.size(); ++i) {
    for (std::size_t k = holds[i].first; k <= holds[i].last; ++k) goals[k] = wanted[k] + offsets[i];
  }
  easeBetween(holds, free, clip.times, goals);
  return goals;
}

/// With a straight line through the keys between those that are `known`, of which there is at least one.
Curve bridged(Curve curve, std::span<const std::size_t> known, const Clip& clip) {
  const std::vector<double>& times = clip.times;
  const double period = times.back() - times.front();
  for (std::size_t k = 0, next = 0; k < curve.size(); ++k) {
    if (next < known.size() && known[next] == k) {
      ++next;
      continue;
    }
    const bool opens = next == 0;
    const bool closes = next == known.size();
    const std::size_t from = opens ? known.back() : known[next - 1];
    const std::size_t to = closes ? known.front() : known[next];
    const double start = times[from] - (opens ? period : 0);
    const double t = (times[k] - start) / (times[to] + (closes ? period : 0) - start);
    curve[k] = !clip.loops && (opens || closes) ? curve[opens ? to : from] : std::lerp(curve[from], curve[to], t);
  }
  return curve;
}

/// The mean over so many seconds either side of each key, across the seam of a loop.
Curve smoothed(const Curve& curve, const Clip& clip, double seconds) {
  const std::vector<double>& times = clip.times;
  const double period = times.back() - times.front();
  Curve smooth(curve.size());
  for (std::size_t k = 0; k < curve.size(); ++k) {
    double total = 0;
    for (const double time : {times[k], times[k] - period, times[k] + period}) {
      for (std::size_t i = std::ranges::lower_bound(times, time - seconds) - times.begin();
           i < times.size() && times[i] < time + seconds; ++i) {
        const double weight = smoothstep(seconds, 0, std::abs(times[i] - time));
        smooth[k] += curve[i] * weight;
        total += weight;
      }
      if (!clip.loops) break;
    }
    smooth[k] /= total;
  }
  return smooth;
}

/// A limb, and where its sole should be at each key.
struct Aim {
  const Extremity* extremity = nullptr;
  Track goals;
  Curve grip{};  ///< For a hand, how far it is held, from 0 to 1.
};

class Planter {
 public:
  Planter(const Performer& source, const Playback& played, const Ground& ground, const Performer& target, Clip& clip)
      : source_(source),
        played_(played),
        ground_(ground),
        target_(target),
        clip_(clip),
        shown_(clip, target.skeleton),
        scale_(target.size / source.size),
        offFeet_(played.keys()) {}

  void plant() {
    setHeight();
    aimFeet();
    rideOnFeet();
    aimFeet();
    for (std::size_t i = 0; i < target_.hands.size(); ++i) aimHand(i);
    const Curve drops = envelopeOf(shortfalls(aims_), clip_, kDropSeconds);
    for (std::size_t k = 0; k < keys(); ++k) raise(k, -std::lerp(drops[k], std::min(drops[k], room(k)), offFeet_[k]));
    stoop();
    // A foot that bears nothing goes down with the hips.
    aimFeet();
    for (std::size_t k = 0; k < keys(); ++k) {
      for (const Aim& aim : aims_) moveEnd(target_, *aim.extremity, shiftOf(aim, k), clip_.key(k));
    }
  }

 private:
  std::size_t keys() const { return played_.keys(); }

  void raise(std::size_t key, double height) {
    for (JointPose& pose : clip_.key(key)) pose.offset.y += height;
  }

  template <class Height>
  double lowest(const Height& heightAt) const {
    double least = Bounds::kFar;
    for (std::size_t k = 0; k < keys(); ++k) least = ground_.sound[k] ? std::min(least, heightAt(k)) : least;
    return least;
  }

  double heightOf(const Collider& pad, std::size_t key) const {
    return target_.underside(pad, shown_, key) - target_.floor;
  }
  double heightOf(const Bearing& bearing, std::size_t key) const {
    return undersideOf(target_, bearing, shown_, key) - target_.floor;
  }

  /// How far the body may sink before a part that cannot give way meets the floor.
  double room(std::size_t key) const {
    double least = Bounds::kFar;
    for (const Bearing& bearing : target_.bearings) least = std::min(least, heightOf(bearing, key));
    return std::max(least, 0.0);
  }

  /// From 0 to 1 at each key.
  Curve loadOn(const Touch& touch) const {
    Curve load(keys());
    for (std::size_t k = 0; k < keys(); ++k)
      load[k] = smoothstep(kBearingHeights[0], kBearingHeights[1], touch.heights[k] / source_.size);
    for (const Hold& hold : touch.holds) {
      for (std::size_t k = hold.first; hold.bears && k <= hold.last; ++k) load[k] = 1;
    }
    return envelopeOf(load, clip_);
  }

  /// One lift for the whole clip, which puts its lowest sole as high as the source's.
  double standingLift() const {
    double wanted = Bounds::kFar;
    double found = Bounds::kFar;
    for (std::size_t i = 0; i < target_.feet.size(); ++i) {
      wanted = std::min(wanted, lowest([&](auto k) { return source_.underside(source_.feet[i].pad, played_, k); }));
      found = std::min(found, lowest([&](auto k) { return heightOf(target_.feet[i].pad, k); }));
    }
    return (wanted - ground_.floor) * scale_ - found;
  }

  /// Each part that bears the source asks for the lift that would put the target's as high, and their mean is taken.
  void setHeight() {
    // In the air, the body goes back to the path that its feet would give it.
    Curve say(keys(), 0.02);
    Curve extra(keys());
    const double standing = standingLift();
    const auto consult = [&](const Touch& touch, double weight, const auto& part) {
      const Curve load = loadOn(touch);
      for (std::size_t k = 0; k < keys(); ++k) {
        if (load[k] == 0) continue;
        say[k] += weight * load[k];
        extra[k] += weight * load[k] * (touch.heights[k] * scale_ - heightOf(part, k) - standing);
        offFeet_[k] = std::max(offFeet_[k], load[k]);
      }
    };
    for (std::size_t i = 0; i < target_.hands.size(); ++i) consult(ground_.hands[i], 1, target_.hands[i].pad);
    for (std::size_t i = 0; i < std::min(target_.bearings.size(), ground_.bearings.size()); ++i)
      consult(ground_.bearings[i], target_.bearings[i].say, target_.bearings[i]);
    if (std::ranges::max(offFeet_) > 0) {
      for (const Touch& foot : ground_.feet) std::ranges::transform(say, loadOn(foot), say.begin(), std::plus{});
    }
    for (std::size_t k = 0; k < keys(); ++k) {
      raise(k, standing + extra[k] / say[k]);
      keepAboveFloor(k);
    }
  }

  /// Turns joints about the first of them, on a level axis, so that `point` rises by `height`.
  void tilt(std::span<const int> joints, Vec3 point, double height, double most, std::size_t key) {
    const Vec3 pivot = shown_.at(joints.front(), key);
    const Vec3 axis = cross(point - pivot, kUnitY);
    // A point straight above or below the pivot cannot be helped so.
    const double level = smoothstep(0.2, 0.6, length(cross(normalized(point - pivot), kUnitY)));
    if (level == 0) return;
    const double angle = level * std::clamp(height / length(axis), -most, most);
    turnAbout(target_, joints, pivot, axisAngle(normalized(axis), angle), clip_.key(key));
  }

  /// A large head is lifted by its neck before it lifts the body.
  void keepAboveFloor(std::size_t key) {
    if (!target_.head.empty()) {
      const Collider& skull = target_.bearings.back().pads.front();
      const Vec3 centre = target_.carried(skull.joint, midpoint(skull.from, skull.to), clip_.key(key));
      if (const double depth = -heightOf(skull, key); depth > 0) tilt(target_.head, centre, depth, kMostNod, key);
    }
    // A body that stands cannot rise without leaving the floor.
    if (offFeet_[key] == 0) return;
    double depth = 0;
    for (const Bearing& bearing : target_.bearings) depth = std::max(depth, -heightOf(bearing, key));
    raise(key, depth * offFeet_[key]);
  }

  void aimFeet() {
    aims_.resize(std::max(aims_.size(), target_.feet.size()));
    for (std::size_t i = 0; i < target_.feet.size(); ++i) aimFoot(i);
  }

  /// Raises or lowers the hips to where the standing legs need the least bending, by least squares. A knee that is
  /// nearly straight must bend far to shorten its leg a little, and so has the most say.
  void rideOnFeet() {
    Curve say(keys());
    Curve lifts(keys());
    for (std::size_t i = 0; i < target_.feet.size(); ++i) {
      const Limb& leg = target_.feet[i].limb;
      const double reach = lengthOf(target_.skeleton, leg);
      for (const auto [first, last, bears, hover] : ground_.feet[i].holds) {
        for (std::size_t k = first; bears && k <= last; ++k) {
          const Vec3 span = shown_.at(leg.end, k) - shown_.at(leg.upper, k);
          const double straightness = length(span) < 0.99 * reach ? square(length(span) / reach) : square(0.99);
          const Vec3 along = normalized(span) * std::sqrt(straightness / (1 - straightness));
          const Vec3 shift = shiftOf(aims_[i], k);
          say[k] += 1 + square(along.y);
          lifts[k] += shift.y + along.y * dot(along, shift);
        }
      }
    }
    std::vector<std::size_t> standing;
    for (std::size_t k = 0; k < keys(); ++k) {
      if (say[k] > 0) lifts[standing.emplace_back(k)] /= say[k];
    }
    if (standing.empty()) return;
    lifts = smoothed(bridged(lifts, standing, clip_), clip_, kRideSeconds);
    for (std::size_t k = 0; k < keys(); ++k) raise(k, lifts[k] * (1 - offFeet_[k]));
  }

  void aimFoot(std::size_t i) {
    const Extremity& from = source_.feet[i];
    const Extremity& foot = target_.feet[i];
    const auto rise = [&](const Hold& hold, std::size_t /*key*/) {
      return target_.floor + foot.pad.radius - (ground_.floor + hold.hover + from.pad.radius) * scale_;
    };
    const Track wanted = played_.trackOf(from.sole, scale_);
    aims_[i] = {&foot, goalsOf(shown_.trackOf(foot.sole), wanted, ground_.feet[i].holds, clip_, rise)};
    // Between steps, it goes no deeper into the floor than the source's does.
    for (std::size_t k = 0; k < keys() && !ground_.feet[i].holds.empty(); ++k) {
      double& height = aims_[i].goals[k].y;
      height = std::max(height, std::min(target_.floor + foot.pad.radius, wanted[k].y + rise({}, k)));
    }
  }

  void aimHand(std::size_t i) {
    const Touch& touch = ground_.hands[i];
    const Extremity& hand = target_.hands[i];
    if (std::ranges::max(offFeet_) == 0) return;
    const Track free = shown_.trackOf(hand.sole);
    const Track wanted = played_.trackOf(source_.hands[i].sole, scale_);
    const auto rise = [&](const Hold& /*hold*/, std::size_t k) {
      return free[k].y - wanted[k].y + touch.heights[k] * scale_ - heightOf(hand.pad, k);
    };
    Aim& aim = aims_.emplace_back(&hand, goalsOf(free, wanted, touch.holds, clip_, rise), Curve(keys()));
    for (const Hold& hold : touch.holds) {
      for (std::size_t k = hold.first; k <= hold.last; ++k) aim.grip[k] = 1;
    }
    aim.grip = envelopeOf(aim.grip, clip_);
  }

  /// A hand that holds nothing goes along when the body sinks, as far as the floor.
  Vec3 shiftOf(const Aim& aim, std::size_t key) const {
    const Vec3 shift = aim.goals[key] - shown_.at(aim.extremity->sole, key);
    if (aim.grip.empty()) return shift;
    const double depth = std::max(0.0, -heightOf(aim.extremity->pad, key)) * offFeet_[key];
    return lerp(kUnitY * depth, shift, aim.grip[key]);
  }

  /// At each key, how far the body must sink for these limbs to reach.
  Curve shortfalls(std::span<const Aim> aims) const {
    Curve drops(keys());
    for (const Aim& aim : aims) {
      const Limb& limb = aim.extremity->limb;
      const double reach = lengthOf(target_.skeleton, limb);
      for (std::size_t k = 0; k < keys(); ++k) {
        const Vec3 shift = shiftOf(aim, k);
        if (length(shift) < 1e-9 * target_.size) continue;
        const double drop = dropToReach(shown_.at(limb.upper, k), shown_.at(limb.end, k) + shift, reach);
        drops[k] = std::clamp(drop, drops[k], kMostDrop * target_.size);
      }
    }
    return drops;
  }

  /// On its knees, a body with short arms cannot sink, and bows from the waist to reach the floor.
  void stoop() {
    if (target_.torso.empty() || aims_.size() == target_.feet.size()) return;
    const Curve drops = envelopeOf(shortfalls(std::span(aims_).subspan(target_.feet.size())), clip_);
    for (std::size_t k = 0; k < keys(); ++k) {
      if (drops[k] == 0) continue;
      const Vec3 shoulders =
          midpoint(shown_.at(target_.hands[Left].limb.upper, k), shown_.at(target_.hands[Right].limb.upper, k));
      tilt(target_.torso, shoulders, -std::min(drops[k], heightOf(target_.bearings.front(), k)), kMostStoop, k);
      keepAboveFloor(k);
    }
  }

  const Performer& source_;
  const Playback& played_;
  const Ground& ground_;
  const Performer& target_;
  Clip& clip_;
  Playback shown_;
  double scale_;
  Curve offFeet_;          ///< From 0 to 1, how far anything but feet bears the body.
  std::vector<Aim> aims_;  ///< The feet, and then any hands.
};

}  // namespace

void plantLimbs(const Performer& source, const Playback& played, const Ground& ground, const Performer& target,
                Clip& clip) {
  Planter(source, played, ground, target, clip).plant();
}

}  // namespace sinew
