#include "clips/footing.h"

#include <algorithm>
#include <cmath>

#include "base/reach.h"
#include "motion/two_bone_ik.h"

namespace sinew {
namespace {

// In seconds.
constexpr double kMargin = 0.5;  ///< On either side of a blend, in which a foot's swing may make up for it.
constexpr double kStepTime = 0.25;
constexpr double kCrouchEasing = 0.2;
// In sizes.
constexpr double kClearOfFloor = 0.05;
constexpr double kHighestStep = 0.07;
constexpr double kDeepestCrouch = 0.1;
constexpr double kPlainBend = 0.04;

constexpr Vec3 alongFloor(Vec3 v) { return {v.x, 0, v.z}; }

/// One foot through a clip.
struct Track {
  std::span<const double> times;
  std::vector<Vec3> blended;
  std::vector<Vec3> wanted;
};

/// For each key, how much of its swinging between two moments the foot has done, in metres squared a second. Squaring
/// puts most of it in mid-swing.
std::vector<double> swingOf(const Track& track, double from, double to, double size) {
  const auto inWindow = [&](std::size_t k) { return track.times[k] > from && track.times[k] <= to; };
  double floor = std::ranges::max(track.wanted, {}, &Vec3::y).y;
  for (std::size_t k = 0; k < track.times.size(); ++k) floor = inWindow(k) ? std::min(floor, track.wanted[k].y) : floor;
  std::vector<double> swung(track.times.size());
  for (std::size_t k = 1; k < swung.size(); ++k) {
    const double lifted =
        smoothstep(0, kClearOfFloor * size, std::min(track.wanted[k - 1].y, track.wanted[k].y) - floor);
    const double move = length(alongFloor(track.wanted[k] - track.wanted[k - 1]));
    swung[k] = swung[k - 1] + (inWindow(k) ? lifted * square(move) / (track.times[k] - track.times[k - 1]) : 0);
  }
  return swung;
}

/// `stepAt` is when its step begins, if it needs one.
std::vector<Vec3> targetsOf(const Track& track, double from, double to, double stepAt, double size) {
  const std::size_t last = track.times.size() - 1;
  const auto skidAt = [&](std::size_t k) {
    return alongFloor(track.blended[k] - track.blended[0] - (track.wanted[k] - track.wanted[0]));
  };
  const Vec3 skid = skidAt(last);
  const std::vector<double> swung = swingOf(track, from - kMargin, to + kMargin, size);
  // A swing can hide as much again as it covers in the time of a step.
  const bool swings = swung[last] * kStepTime > dot(skid, skid);
  const double lift = swings ? 0 : std::min(0.4 * length(skid), kHighestStep * size);
  const double stepTime = std::min(kStepTime, track.times[last]);
  const double begun = std::clamp(stepAt, 0.0, track.times[last] - stepTime);

  std::vector<Vec3> targets;
  for (std::size_t k = 0; k <= last; ++k) {
    const double phase = std::clamp((track.times[k] - begun) / stepTime, 0.0, 1.0);
    const double made = swings ? swung[k] / swung[last] : smoothstep(0.1, 0.9, phase);
    const double height = track.wanted[k].y + lift * square(4 * phase * (1 - phase));
    targets.push_back(alongFloor(track.blended[k]) - skidAt(k) + skid * made + kUnitY * height);
  }
  return targets;
}

}  // namespace

Footing::Footing(const Stage& stage, const Rig& rig) : stage_(&stage) {
  const auto body = tetrapodOf(rig.skeleton, rig.anatomy);
  if (!body || rig.anatomy.body == BodyType::Creature) return;
  legs_.assign(body->legs.begin(), body->legs.end());
  if (body->onAllFours) legs_.insert(legs_.end(), body->arms.begin(), body->arms.end());
}

Vec3 Footing::at(std::span<const JointPose> pose, int joint) const {
  return stage_->skeleton().positions[joint] + pose[joint].offset;
}

std::vector<Vec3> Footing::feetIn(std::span<const JointPose> pose) const {
  std::vector<Vec3> feet;
  feet.reserve(legs_.size());
  for (const Limb& leg : legs_) feet.push_back(at(pose, leg.end));
  return feet;
}

void Footing::keep(Clip& clip, std::span<const std::vector<Vec3>> wanted, double from, double to) const {
  if (clip.times.size() < 2) return;
  std::vector<std::vector<Vec3>> targets;
  for (std::size_t foot = 0; foot < legs_.size(); ++foot) {
    Track track{clip.times, {}, {}};
    for (std::size_t k = 0; k < clip.times.size(); ++k) {
      track.blended.push_back(at(clip.key(k), legs_[foot].end));
      track.wanted.push_back(wanted[k][foot]);
    }
    // One foot after the other, or one diagonal pair.
    const bool leads = foot == 0 || foot == 3;
    const double middle = std::max((from + to) / 2, std::min(kStepTime, clip.duration() / 2));
    targets.push_back(targetsOf(track, from, to, leads ? middle - kStepTime : middle, stage_->size()));
    // A leg that is folded, kicked out or lying on the floor bears nothing, and would flip if it were made to reach.
    const double leg = std::max(lengthOf(stage_->skeleton(), legs_[foot]), kShortest);
    for (std::size_t k = 0; k < clip.times.size(); ++k) {
      const double standing = smoothstep(0.35, 0.65, (at(clip.key(k), legs_[foot].upper).y - track.blended[k].y) / leg);
      targets[foot][k] = lerp(track.blended[k], targets[foot][k], standing);
    }
  }
  const std::vector<double> crouch = crouchFor(clip, targets);
  for (std::size_t k = 0; k < clip.times.size(); ++k) {
    const std::span<JointPose> pose = clip.key(k);
    stage_->stand(pose, 0, stage_->placeOf(pose) - kUnitY * crouch[k]);
    for (std::size_t foot = 0; foot < legs_.size(); ++foot) reach(pose, legs_[foot], targets[foot][k]);
  }
}

std::vector<double> Footing::crouchFor(const Clip& clip, std::span<const std::vector<Vec3>> targets) const {
  std::vector<double> crouch(clip.times.size());
  for (std::size_t k = 0; k < crouch.size(); ++k) {
    double needed = 0;
    for (std::size_t foot = 0; foot < legs_.size(); ++foot) {
      const Limb& leg = legs_[foot];
      const Vec3 hip = at(clip.key(k), leg.upper);
      const Vec3 knee = at(clip.key(k), leg.lower);
      const Vec3 ankle = at(clip.key(k), leg.end);
      const double span = std::max(distance(hip, ankle), kLongestReach * (distance(hip, knee) + distance(knee, ankle)));
      needed = std::max(needed, dropToReach(hip, targets[foot][k], span));
    }
    needed = std::min(needed, kDeepestCrouch * stage_->size());
    if (needed < 1e-9) continue;
    for (const double lap : {-1.0, 0.0, 1.0}) {
      const double time = clip.times[k] + lap * clip.duration();
      if (lap != 0 && !clip.loops) continue;
      auto near =
          static_cast<std::size_t>(std::ranges::lower_bound(clip.times, time - kCrouchEasing) - clip.times.begin());
      for (; near < crouch.size() && clip.times[near] < time + kCrouchEasing; ++near)
        crouch[near] = std::max(crouch[near], needed * smoothstep(kCrouchEasing, 0, std::abs(clip.times[near] - time)));
    }
  }
  return crouch;
}

void Footing::reach(std::span<JointPose> pose, const Limb& leg, Vec3 target) const {
  const Skeleton& skeleton = stage_->skeleton();
  const Vec3 hip = at(pose, leg.upper);
  const Vec3 knee = at(pose, leg.lower);
  const Vec3 ankle = at(pose, leg.end);
  if (distance(ankle, target) < 1e-9) return;
  // A knee keeps to its plane. A nearly straight one has none, so the more it is changed, the more it is urged to bend
  // as at bind: forward, unless it is an elbow or plainly bends back.
  const double bend =
      skeleton.positions[leg.lower].z - midpoint(skeleton.positions[leg.upper], skeleton.positions[leg.end]).z;
  const bool isHind = leg.upper == legs_[Left].upper || leg.upper == legs_[Right].upper;
  const bool forward = std::abs(bend) > kPlainBend * stage_->size() ? bend > 0 : isHind;
  const double urge = std::min(distance(ankle, target), kPlainBend * stage_->size()) * (forward ? 1 : -1);
  const Vec3 hinge = cross(knee - hip + pose[leg.upper].rotation * kUnitZ * urge, ankle - hip);
  const auto [upper, lower] = solveTwoBones(knee - hip, ankle - knee, target - hip, hinge);
  const Vec3 newKnee = hip + upper * (knee - hip);
  const Vec3 moved = newKnee + lower * (ankle - knee) - ankle;
  for (int j = 0; j < skeleton.size(); ++j) {
    const Vec3 bound = skeleton.positions[j];
    if (isWithin(skeleton, j, leg.end) || (leg.tip != kNoJoint && isWithin(skeleton, j, leg.tip))) {
      pose[j].offset += moved;
    } else if (isWithin(skeleton, j, leg.lower)) {
      pose[j] = {lower * pose[j].rotation, newKnee + lower * (at(pose, j) - knee) - bound};
    } else if (isWithin(skeleton, j, leg.upper)) {
      pose[j] = {upper * pose[j].rotation, hip + upper * (at(pose, j) - hip) - bound};
    }
  }
}

}  // namespace sinew
