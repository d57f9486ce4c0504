#include "motion/arm_room.h"

#include <algorithm>
#include <cmath>

#include "base/bounds.h"
#include "base/scalar.h"
#include "motion/two_bone_ik.h"

namespace sinew {
namespace {

constexpr double kMostSwing = degrees(60);
constexpr double kSwingSeconds = 0.2;
/// Of the radius of a hand's capsule, which is rounder than the hand.
constexpr double kHandThickness = 0.4;
/// In arm lengths, hands begin to be drawn together at the first distance, and have met at the second.
constexpr std::array kMeetingDistances{0.5, 0.25};

/// A point of an arm, at bind.
struct Probe {
  int joint;
  Vec3 centre;
  double margin;  ///< How far outside the body it should stay.
};

Vec3 palmOf(const Extremity& hand) { return midpoint(hand.pad.from, hand.pad.to); }

/// A hand that is buried shows at once. An arm presses into the flank on anyone, the more so the nearer to the
/// shoulder, where freeing it would also take the widest swing.
std::vector<Probe> probesOf(const Performer& performer, const Extremity& arm) {
  const Vec3 elbow = performer.at(arm.limb.lower);
  const Vec3 wrist = performer.at(arm.limb.end);
  return {{arm.limb.lower, elbow, -0.75 * arm.radius},
          {arm.limb.lower, midpoint(elbow, wrist), -0.25 * arm.radius},
          {arm.limb.lower, wrist, 0},
          {arm.pad.joint, palmOf(arm), kHandThickness * arm.pad.radius}};
}

void poseBulk(const Performer& performer, std::span<const JointPose> pose, std::vector<Segment>& axes) {
  axes.clear();
  for (const auto& [joint, from, to, radius] : performer.bulk)
    axes.push_back({performer.carried(joint, from, pose), performer.carried(joint, to, pose)});
}

class Swinger {
 public:
  Swinger(const Performer& performer, Side side)
      : performer_(performer), side_(side), arm_(performer.hands[side]), probes_(probesOf(performer, arm_)) {
    // An arm may come as near as it was modelled.
    for (const Probe& probe : probes_) {
      for (const auto& [joint, from, to, radius] : performer.bulk)
        nearest_.push_back(std::min(radius + probe.margin, distance(Segment{from, to}, probe.centre)));
    }
  }

  /// Its length is the sine of the angle that is left before the arm points straight out.
  Vec3 axisAt(std::span<const JointPose> pose) const {
    const Vec3 shoulder = performer_.at(arm_.limb.upper, pose);
    const Vec3 outward = shoulder - performer_.at(performer_.hands[side_ == Left ? Right : Left].limb.upper, pose);
    const Vec3 forearm = lerp(performer_.at(arm_.limb.lower, pose), performer_.at(arm_.limb.end, pose), 0.75);
    return cross(normalized(forearm - shoulder), normalized(outward));
  }

  /// No point moves faster than the farthest, so a step of the depth over that one's reach never overshoots by much.
  double leastSwing(std::span<const JointPose> pose) {
    poseBulk(performer_, pose, axes_);
    const Vec3 shoulder = performer_.at(arm_.limb.upper, pose);
    const Vec3 axis = normalized(axisAt(pose));
    levers_.clear();
    for (const Probe& probe : probes_)
      levers_.push_back(performer_.carried(probe.joint, probe.centre, pose) - shoulder);
    double best = 0;
    double least = Bounds::kFar;
    for (double angle = 0; angle < kMostSwing && axis != Vec3{};) {
      const double step = stepOut(shoulder, angle == 0 ? Quat{} : axisAngle(axis, angle));
      // If it cannot be freed, a swing must at least pay for itself.
      if (const double cost = 4 * step + angle; cost < least) {
        least = cost;
        best = angle;
      }
      if (step == 0) break;
      angle += std::max(step, degrees(0.5));
    }
    return best;
  }

  void swing(double clearing, double more, std::span<JointPose> pose) const {
    const Vec3 axis = axisAt(pose);
    if (axis == Vec3{}) return;
    const Quat turn = axisAngle(normalized(axis), (clearing + more) * smoothstep(0, 0.5, length(axis)));
    const Vec3 shoulder = performer_.at(arm_.limb.upper, pose);
    for (const std::vector<int>& part : arm_.parts) turnAbout(performer_, part, shoulder, turn, pose);
  }

 private:
  /// The largest angle that any probe needs, if it could go straight out.
  double stepOut(Vec3 shoulder, Quat turn) const {
    double step = 0;
    auto nearest = nearest_.begin();
    for (const Vec3 lever : levers_) {
      const Vec3 centre = shoulder + turn * lever;
      for (const Segment& axis : axes_) {
        const double limit = *nearest++;
        const double squared = squaredDistance(closestPoint(axis, centre), centre);
        if (limit > 0 && squared < square(limit) && lever != Vec3{})
          step = std::max(step, (limit - std::sqrt(squared)) / length(lever));
      }
    }
    return step;
  }

  const Performer& performer_;
  Side side_;
  const Extremity& arm_;
  std::vector<Probe> probes_;
  std::vector<double> nearest_;  ///< For each probe, how near it may come to the axis of each capsule.
  std::vector<Segment> axes_;
  std::vector<Vec3> levers_;
};

double armLengthOf(const Performer& performer) {
  return (lengthOf(performer.skeleton, performer.hands[Left].limb) +
          lengthOf(performer.skeleton, performer.hands[Right].limb)) /
         2;
}

/// Moves the palms until the left is `apart` from the right, at a place that is outside the body and that both reach.
std::array<Vec3, 2> shiftsToMeet(const Performer& target, Vec3 apart, std::span<const JointPose> pose) {
  std::array<Vec3, 2> palms;
  for (const Side side : kSides)
    palms[side] = target.carried(target.hands[side].sole, palmOf(target.hands[side]), pose);
  std::vector<Segment> axes;
  poseBulk(target, pose, axes);
  Vec3 middle = midpoint(palms[Left], palms[Right]);
  const auto shiftOf = [&](Side side) { return middle + apart * (outwardSign(side) / 2) - palms[side]; };
  for (int round = 0; round < 12; ++round) {
    // The last rounds leave the body out, since hands that sink in a little look better than hands that miss.
    for (std::size_t i = 0; i < axes.size() && round < 4; ++i) {
      const Vec3 out = middle - closestPoint(axes[i], middle);
      const double clear = target.bulk[i].radius + kHandThickness * target.hands[Left].pad.radius;
      middle += normalized(out) * std::max(0.0, clear - length(out));
    }
    for (const Side side : kSides) {
      const Limb& arm = target.hands[side].limb;
      const Vec3 span = target.at(arm.end, pose) + shiftOf(side) - target.at(arm.upper, pose);
      middle += normalized(span) * std::min(0.0, kLongestReach * lengthOf(target.skeleton, arm) - length(span));
    }
  }
  return {shiftOf(Left), shiftOf(Right)};
}

}  // namespace

void makeRoomForArms(const Performer& target, double armSpace, Clip& clip) {
  for (const Side side : kSides) {
    Swinger swinger(target, side);
    std::vector<double> swings(clip.times.size());
    for (std::size_t k = 0; k < swings.size() && !target.bulk.empty(); ++k) swings[k] = swinger.leastSwing(clip.key(k));
    swings = envelopeOf(swings, clip, kSwingSeconds);
    for (std::size_t k = 0; k < swings.size(); ++k) {
      if (swings[k] + armSpace != 0) swinger.swing(swings[k], armSpace, clip.key(k));
    }
  }
}

void joinHands(const Performer& source, const Playback& played, const Performer& target, Clip& clip) {
  const double arm = armLengthOf(source);
  const double scale = armLengthOf(target) / arm;
  for (std::size_t k = 0; k < played.keys(); ++k) {
    const auto wristAt = [&](Side side) { return played.at(source.hands[side].sole, k); };
    const auto palmAt = [&](Side side) {
      const Extremity& hand = source.hands[side];
      return wristAt(side) + played.turn(hand.sole, k) * (palmOf(hand) - source.at(hand.sole));
    };
    const Vec3 apart = palmAt(Left) - palmAt(Right);
    const double gap = std::min(length(apart), distance(wristAt(Left), wristAt(Right)));
    if (!(gap < kMeetingDistances[0] * arm)) continue;
    const double met = smoothstep(kMeetingDistances[0], kMeetingDistances[1], gap / arm);
    // Thick hands touch sooner.
    const double thicker = 2 * kHandThickness * (target.hands[Left].pad.radius - source.hands[Left].pad.radius * scale);
    const auto shifts = shiftsToMeet(target, apart * scale + normalized(apart) * std::max(0.0, thicker), clip.key(k));
    for (const Side side : kSides) moveEnd(target, target.hands[side], shifts[side] * met, clip.key(k));
  }
}

}  // namespace sinew
