#include "motion/source_rest.h"

#include <algorithm>
#include <cmath>

#include "base/bounds.h"
#include "base/scalar.h"

namespace sinew {
namespace {

constexpr std::size_t kMostMoments = 2000;
/// The usual slope from an ankle down to its toes, when the foot is flat.
constexpr double kInstep = degrees(25);

/// The rotation that takes +Y to `up`, and +X as near to `left` as it then can.
Quat bearingOf(Vec3 up, Vec3 left) {
  const Quat raise = rotationBetween(kUnitY, up);
  const Vec3 seen = conjugate(raise) * left;
  return raise * axisAngle(kUnitY, std::atan2(-seen.z, seen.x));
}

/// The rotation that takes `bone` to `way`, and `hinge` as near to `axis` as it then can.
Quat aligning(Vec3 bone, Vec3 hinge, Vec3 way, Vec3 axis) {
  return bearingOf(way, axis) * conjugate(bearingOf(bone, hinge));
}

double slopeOf(Vec3 bone) { return std::atan2(-bone.y, std::hypot(bone.x, bone.z)); }

/// The nearest orientation whose axes lie along the world's, if there is one near.
Quat squared(Quat axes) {
  const Axis up = nearestAxis(axes * kUnitY);
  const Axis left = nearestAxis(axes * kUnitX);
  if (!perpendicular(up, left)) return axes;
  const Quat square = bearingOf(direction(up), direction(left));
  return angleOf(conjugate(axes) * square) < degrees(25) ? square : axes;
}

/// One key of one clip.
struct Moment {
  const Playback* clip;
  std::size_t key;
  double floor;  ///< The height of that clip's lowest ankle.
  Quat body{};   ///< Takes an upright trunk that faces forward to this one.
  Quat heading{};
  double weight = 0;  ///< The more upright, the more.

  Vec3 at(int joint) const { return clip->at(joint, key); }
  Quat turn(int joint) const { return clip->turn(joint, key); }
};

class Stander {
 public:
  Stander(const UprightRig& rig, std::span<const Playback> clips) : rig_(rig), turns_(rig.skeleton.size()) {
    std::size_t keys = 0;
    for (const Playback& clip : clips) keys += clip.keys();
    for (const Playback& clip : clips) sample(clip, 1 + keys / kMostMoments);
    for (const Moment& moment : moments_) leastLean_ = std::min(leastLean_, leanAt(moment));
    for (Moment& moment : moments_)
      moment.weight = rig.roles.onAllFours ? 1 : std::exp((leastLean_ - leanAt(moment)) / degrees(10));
  }

  std::vector<JointPose> pose(PosedParts parts, std::optional<Quat> headAxes) {
    const Tetrapod& roles = rig_.roles;
    for (int j = 0; j < rig_.skeleton.size(); ++j)
      turns_[j] = parts.trunk ? meanTurn(j, roles.onAllFours ? &Moment::heading : &Moment::body) : Quat{};
    if (!roles.onAllFours) {
      if (parts.trunk) straightenTrunk(headAxes);
      for (const Side side : kSides) {
        if (parts.arms) straightenArm(side);
        if (parts.legs) straightenLeg(roles.legs[side]);
      }
    }
    std::vector<JointPose> pose(turns_.size());
    strikePose(rig_, Turns(turns_.begin(), turns_.end()), {}, pose);
    return pose;
  }

 private:
  static double leanAt(const Moment& moment) { return angleBetween(moment.body * kUnitY, kUnitY); }

  void sample(const Playback& clip, std::size_t stride) {
    const auto& [legs, arms] = std::tie(rig_.roles.legs, rig_.roles.arms);
    double floor = Bounds::kFar;
    for (std::size_t k = 0; k < clip.keys(); k += stride)
      floor = std::min({floor, clip.at(legs[Left].end, k).y, clip.at(legs[Right].end, k).y});
    for (std::size_t k = 0; k < clip.keys(); k += stride) {
      Moment& moment = moments_.emplace_back(&clip, k, floor);
      const Vec3 left = moment.at(legs[Left].upper) - moment.at(legs[Right].upper);
      const Vec3 trunk = midpoint(moment.at(arms[Left].upper), moment.at(arms[Right].upper)) -
                         midpoint(moment.at(legs[Left].upper), moment.at(legs[Right].upper));
      moment.body = bearingOf(trunk, left);
      moment.heading = bearingOf(kUnitY, rig_.roles.onAllFours ? cross(kUnitY, trunk) : left);
    }
  }

  template <class Rotation>
  Quat mean(const Rotation& rotationAt) const {
    const Quat likeliest = rotationAt(std::ranges::max(moments_, {}, &Moment::weight));
    Quat sum = likeliest * 1e-9;
    for (const Moment& moment : moments_) sum = sum + inHemisphereOf(rotationAt(moment), likeliest) * moment.weight;
    return normalized(sum);
  }

  Quat meanTurn(int joint, Quat Moment::* against) const {
    return mean([&](const Moment& moment) { return conjugate(moment.*against) * moment.turn(joint); });
  }

  Quat meanBend(int above, int joint) const {
    return mean([&](const Moment& moment) { return conjugate(moment.turn(above)) * moment.turn(joint); });
  }

  /// Gives a joint a new turn, and carries all that hangs from it along.
  void carry(int joint, Quat turn) {
    const Quat change = turn * conjugate(turns_[joint]);
    for (int j = joint; j < rig_.skeleton.size(); ++j) {
      if (isWithin(rig_.skeleton, j, joint)) turns_[j] = normalized(change * turns_[j]);
    }
  }

  void straightenTrunk(std::optional<Quat> headAxes) {
    const Tetrapod& roles = rig_.roles;
    std::vector<JointPose> pose(turns_.size());
    turnJoints(rig_.skeleton, Turns(turns_.begin(), turns_.end()), pose);
    const auto levelling = [&](const std::array<Limb, 2>& limbs) {
      return rotationBetween(rig_.at(limbs[Left].upper, pose) - rig_.at(limbs[Right].upper, pose), kUnitX);
    };
    const Quat chest = levelling(roles.arms) * turns_[roles.chest()];
    const Quat pelvis = levelling(roles.legs) * turns_[roles.pelvis];
    for (std::size_t i = 1; i < roles.spine.size(); ++i) {
      const Quat left = chest * conjugate(turns_[roles.chest()]);
      carry(roles.spine[i], slerp({}, left, 1 / static_cast<double>(roles.spine.size() - i)) * turns_[roles.spine[i]]);
    }
    turns_[roles.pelvis] = pelvis;
    for (const Limb& leg : roles.legs) {
      if (leg.girdle != kNoJoint) turns_[leg.girdle] = pelvis * meanBend(roles.pelvis, leg.girdle);
    }
    if (roles.neck.empty()) return;

    // Whoever is on their feet looks about level, however they lean.
    const int head = roles.neck.back();
    Quat gaze = leastLean_ < degrees(40) ? meanTurn(head, &Moment::heading) : turns_[head];
    if (headAxes) gaze = squared(gaze * *headAxes) * conjugate(*headAxes);
    carry(roles.neck.front(), slerp({}, gaze * conjugate(turns_[head]), 0.5) * turns_[roles.neck.front()]);
    carry(head, gaze);
  }

  /// Lays both bones along `way`, with the joint between them bending about `axis`.
  void straighten(const Limb& limb, Vec3 way, Vec3 axis) {
    for (const auto& [joint, bone] :
         {std::pair{limb.upper, rig_.upperBone(limb)}, std::pair{limb.lower, rig_.lowerBone(limb)}}) {
      // A limb that never bends goes the shortest way.
      Vec3 hinge = conjugate(rotationBetween(turns_[joint] * bone, way) * turns_[joint]) * axis * 0.01;
      for (const Moment& moment : moments_) {
        const Vec3 bend = cross(normalized(moment.at(limb.lower) - moment.at(limb.upper)),
                                normalized(moment.at(limb.end) - moment.at(limb.lower)));
        hinge += conjugate(moment.turn(joint)) * bend * (length(bend) / static_cast<double>(moments_.size()));
      }
      carry(joint, aligning(bone, hinge, way, axis));
    }
  }

  void straightenArm(Side side) {
    const Limb& arm = rig_.roles.arms[side];
    const Vec3 out = kUnitX * outwardSign(side);
    straighten(arm, out, cross(out, kUnitZ));
    carry(arm.end, turns_[arm.lower] * meanBend(arm.lower, arm.end));
    const auto& [palm, fingers] = rig_.roles.hands[side];
    const auto aim = [&](int joint, int next) {
      carry(joint, rotationBetween(turns_[joint] * (rig_.at(next) - rig_.at(joint)), out) * turns_[joint]);
    };
    if (fingers.size() > 2 && palm == arm.end) aim(arm.end, fingers[2].front());
    for (std::size_t i = 1; i < fingers.size(); ++i) {
      const std::vector<int>& finger = fingers[i];
      for (std::size_t k = 0; k + 1 < finger.size(); ++k) aim(finger[k], finger[k + 1]);
      if (finger.size() > 1) carry(finger.back(), turns_[finger[finger.size() - 2]]);
    }
  }

  /// How likely it is that the foot lies flat: it is low, beneath its knee, hardly turning, and not on tiptoe.
  double flatnessAt(const Moment& moment, const Limb& leg) const {
    const double size = rig_.legLength();
    const Vec3 ankle = moment.at(leg.end);
    if (moment.at(leg.lower).y < ankle.y + 0.25 * size) return 0;
    const std::vector<double>& times = moment.clip->times();
    const std::size_t before = std::max<std::size_t>(moment.key, 1) - 1;
    const std::size_t after = std::min(moment.key + 1, times.size() - 1);
    const double turned = angleOf(conjugate(moment.clip->turn(leg.end, before)) * moment.clip->turn(leg.end, after));
    const double rate = before == after ? 0 : turned / (times[after] - times[before]);
    const double slope = leg.tip == kNoJoint ? kInstep : slopeOf(moment.at(leg.tip) - ankle);
    return std::exp((moment.floor - ankle.y) / (0.04 * size) - square((slope - kInstep) / degrees(25))) /
           (1 + square(rate / 0.5));
  }

  void straightenLeg(const Limb& leg) {
    straighten(leg, -kUnitY, kUnitX);
    // A foot that never stands is given the usual slope.
    Quat guess = turns_[leg.lower] * meanBend(leg.lower, leg.end);
    const Vec3 instep = leg.tip == kNoJoint ? Vec3{} : rig_.at(leg.tip) - rig_.at(leg.end);
    guess = rotationBetween(guess * instep, {0, -std::sin(kInstep), std::cos(kInstep)}) * guess;

    // The mode, by mean shift, of what points up and ahead as the foot itself sees it.
    std::vector<double> flatness;
    flatness.reserve(moments_.size());
    for (const Moment& moment : moments_) flatness.push_back(flatnessAt(moment, leg));
    Vec3 up;
    Vec3 ahead;
    Quat toes;
    for (const double breadth : {1e3, degrees(15), degrees(8), degrees(5)}) {
      const Vec3 last = std::exchange(up, conjugate(guess) * kUnitY * 1e-4);
      ahead = conjugate(guess) * kUnitZ * 1e-4;
      toes = Quat{} * 1e-4;
      for (std::size_t i = 0; i < moments_.size(); ++i) {
        const Quat undo = conjugate(moments_[i].turn(leg.end));
        const double weight = flatness[i] * std::exp(-square(angleBetween(undo * kUnitY, last) / breadth));
        up += undo * kUnitY * weight;
        ahead += undo * (moments_[i].heading * kUnitZ) * weight;
        if (leg.tip != kNoJoint) toes = toes + inHemisphereOf(undo * moments_[i].turn(leg.tip), toes) * weight;
      }
    }
    carry(leg.end,
          aligning(up, length(cross(normalized(up), normalized(instep))) > 0.3 ? instep : ahead, kUnitY, kUnitZ));
    if (leg.tip != kNoJoint) carry(leg.tip, turns_[leg.end] * normalized(toes));
  }

  const UprightRig& rig_;
  std::vector<Quat> turns_;
  std::vector<Moment> moments_;
  double leastLean_ = kPi;
};

}  // namespace

PosedParts posedPartsOf(const UprightRig& rig) {
  const auto& [legs, arms] = std::tie(rig.roles.legs, rig.roles.arms);
  const auto footOf = [&](const Limb& leg) { return leg.tip == kNoJoint ? Vec3{} : rig.at(leg.tip) - rig.at(leg.end); };
  double mismatch = angleBetween(footOf(legs[Left]), mirrorX(footOf(legs[Right])));
  for (const std::array<Limb, 2>& pair : {legs, arms}) {
    mismatch = std::max({mismatch, angleBetween(rig.at(pair[Left].upper) - rig.at(pair[Right].upper), kUnitX),
                         angleBetween(rig.upperBone(pair[Left]), mirrorX(rig.upperBone(pair[Right]))),
                         angleBetween(rig.lowerBone(pair[Left]), mirrorX(rig.lowerBone(pair[Right])))});
  }
  if (mismatch > degrees(8)) return {true, true, true};

  const auto bendOf = [&](const Limb& limb) { return angleBetween(rig.upperBone(limb), rig.lowerBone(limb)); };
  const Vec3 shin = rig.lowerBone(legs[Left]);
  const double slope = slopeOf(footOf(legs[Left]));
  return {.trunk = angleBetween(between(rig.skeleton, arms) - between(rig.skeleton, legs), kUnitY) > degrees(15),
          .arms = bendOf(arms[Left]) > degrees(45),
          .legs = bendOf(legs[Left]) > degrees(35) || std::abs(std::atan2(shin.z, -shin.y)) > degrees(25) ||
                  slope > degrees(60) || slope < degrees(-10)};
}

std::vector<JointPose> standingPoseOf(const UprightRig& rig, std::span<const Playback> clips, PosedParts parts,
                                      std::optional<Quat> headAxes) {
  return Stander(rig, clips).pose(parts, headAxes);
}

}  // namespace sinew
