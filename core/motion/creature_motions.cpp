#include "motion/creature_motions.h"

#include <algorithm>
#include <cmath>
#include <memory>
#include <utility>

#include "base/bounds.h"
#include "motion/gait.h"
#include "motion/poser.h"
#include "motion/two_bone_ik.h"

namespace sinew {
namespace {

/// A leg of any number of joints, as two rigid parts and, if it lies along the floor, a foot.
struct Leg {
  int hip = 0;
  int knee = 0;
  int sole = 0;
  double landing = 0;
};

class Creature {
 public:
  Creature(Skeleton upright, std::vector<Chain> chains, double sign)
      : skeleton_(std::move(upright)), chains_(std::move(chains)), sign_(sign) {
    Bounds box;
    for (const Chain& chain : chains_) {
      for (const int joint : chain.joints) box.include(at(joint));
      if (chain.kind == ChainKind::Tail) axis_.insert(axis_.begin(), chain.joints.rbegin(), chain.joints.rend());
      if (chain.kind == ChainKind::Spine || chain.kind == ChainKind::Head)
        axis_.insert(axis_.end(), chain.joints.begin(), chain.joints.end());
      if (chain.kind != ChainKind::Leg || chain.joints.size() < 3) continue;
      // Neighbours along a side step in turn, and so do the two of a pair.
      const auto behind = std::ranges::count_if(chains_, [&](const Chain& other) {
        return other.kind == chain.kind && other.side == chain.side &&
               at(other.joints.back()).z < at(chain.joints.back()).z;
      });
      legs_.push_back(legOf(chain.joints, 0.5 * static_cast<double>((behind + (chain.side * sign < 0 ? 0 : 1)) % 2)));
    }
    size_ = box.longestSide();
    runs_.push_back(0);
    for (std::size_t i = 1; i < axis_.size(); ++i)
      runs_.push_back(runs_.back() + distance(at(axis_[i - 1]), at(axis_[i])));
  }

  bool has(ChainKind kind) const { return std::ranges::contains(chains_, kind, &Chain::kind); }
  bool walks() const { return !legs_.empty(); }
  double bodyLength() const { return runs_.back(); }
  bool liesLevel() const {
    return bodyLength() > 0 && std::abs(at(axis_.back()).y - at(axis_.front()).y) < 0.5 * bodyLength() &&
           axis_.size() > 5;
  }

  void idle(double phase, std::span<JointPose> out) const {
    Turns turns = undulating(phase, 0.6, [](double along) { return degrees(14) * square(1 - along) + degrees(1); });
    turnHead(yaw(sign_ * degrees(10) * wave(phase - 0.25)) * pitch(degrees(3) * wave(2 * phase)), turns);
    beat(ChainKind::Wing, degrees(4), 2 * phase, turns);
    beat(ChainKind::Fin, degrees(6), 2 * phase, turns);
    const Gait still{[](double /*cycles*/) { return Heading{}; }, 1, 0};
    stand(turns, kUnitY * (0.012 * (legs_.empty() ? size_ : legLength()) * (wave(2 * phase) - 1)), still, 0, out);
  }

  void walk(double phase, std::span<JointPose> out) const {
    const double stride = (legs_.size() > 4 ? 0.4 : 0.75) * legLength();
    const Gait gait{[=](double cycles) { return Heading{{}, 0, kUnitZ * (stride * cycles)}; }, 0.62,
                    0.13 * legLength()};
    const double sway = legs_.size() > 4 ? 0.15 : 1;
    Turns turns =
        undulating(phase, 0.5, [=](double along) { return sway * (degrees(12) * square(1 - along) + degrees(2)); });
    turnHead(pitch(degrees(2.5) * wave(2 * phase - 0.2)), turns);
    beat(ChainKind::Wing, degrees(4), 2 * phase - 0.2, turns);
    beat(ChainKind::Fin, degrees(7), 2 * phase - 0.3, turns);
    const Vec3 bounce{legs_.size() == 2 ? sign_ * 0.04 * wave(phase - 0.31) : 0,
                      0.012 * wave(2 * (phase - 0.31)) - 0.07 * sway, 0};
    stand(turns, bounce * legLength() + kUnitZ * (stride * phase), gait, phase, out);
  }

  void flap(double phase, std::span<JointPose> out) const {
    Turns turns(skeleton_.size());
    for (const int joint : axis_)
      turns[joint] = pitch(degrees(3) * wave(phase - 0.1 + 0.3 * (at(joint).z - at(hub()).z) / size_));
    beat(ChainKind::Wing, degrees(44), phase, turns);
    for (const Leg& leg : legs_) turns[leg.hip] = pitch(degrees(50) + degrees(5) * wave(phase - 0.6));
    // The downstroke lifts the body.
    move(turns, Vec3{0, 0.2 - 0.02 * wave(phase - 0.1), 0.6 * phase} * size_, out);
  }

  /// A wave that runs back along the body and grows towards the tail.
  void swim(double phase, std::span<JointPose> out) const {
    Turns turns =
        undulating(phase, 0.85, [](double along) { return degrees(38) * std::pow(1 - along, 1.7) + degrees(4); });
    beat(ChainKind::Fin, degrees(7), phase, turns);
    centre(turns, kUnitZ * (0.7 * bodyLength() * phase), out);
  }

  /// Every part follows the same track, so the body moves on by one wave's length over the ground each cycle.
  void slither(double phase, std::span<JointPose> out) const {
    constexpr double kWaves = 1.75;
    constexpr double kSwing = degrees(48);
    // The mean of cos(kSwing cos x), to its third term.
    constexpr double kHeadway = 1 - square(kSwing) / 4 + square(square(kSwing)) / 64;
    centre(undulating(phase, kWaves, [](double along) { return kSwing * (1 - 0.6 * smoothstep(0.85, 1, along)); }),
           kUnitZ * (kHeadway * bodyLength() / kWaves * phase), out);
  }

 private:
  Vec3 at(int joint) const { return skeleton_.positions[joint]; }
  int hub() const { return chains_.front().joints.front(); }

  Leg legOf(const std::vector<int>& chain, double landing) const {
    const Vec3 last = at(chain.back()) - at(chain[chain.size() - 2]);
    const bool hasFoot =
        chain.size() > 3 && std::abs(last.y) < 0.6 * length(last) && std::abs(last.x) < std::abs(last.z);
    const std::size_t sole = chain.size() - (hasFoot ? 2 : 1);
    const Segment chord{at(chain.front()), at(chain[sole])};
    return {chain.front(),
            std::ranges::max(std::span(chain).subspan(1, sole - 1), {},
                             [&](int j) {
                               return distance(chord, at(j)) +
                                      0.5 * std::min(distance(at(j), chord.from), distance(at(j), chord.to));
                             }),
            chain[sole], landing};
  }

  double reachOf(const Leg& leg) const {
    return distance(at(leg.hip), at(leg.knee)) + distance(at(leg.knee), at(leg.sole));
  }
  double legLength() const {
    return reachOf(std::ranges::min(legs_, {}, [&](const Leg& leg) { return reachOf(leg); }));
  }

  /// `swing(along)` is the yaw's size from the tail (0) to the nose (1).
  Turns undulating(double phase, double waves, const std::function<double(double)>& swing) const {
    Turns turns(skeleton_.size());
    const auto middle = static_cast<std::size_t>(std::ranges::find(axis_, hub()) - axis_.begin());
    for (std::size_t i = 0; i < axis_.size() && bodyLength() > 0; ++i) {
      // A joint turns the bone that runs on from it, away from the hub.
      const std::size_t next = i < middle ? std::max<std::size_t>(i, 1) - 1 : std::min(i + 1, axis_.size() - 1);
      const double along = (runs_[i] + runs_[i == middle ? i : next]) / 2 / bodyLength();
      turns[axis_[i]] = yaw(sign_ * swing(along) * wave(phase + waves * along));
    }
    return turns;
  }

  void turnHead(Quat turn, Turns& turns) const {
    for (const Chain& chain : chains_) {
      if (chain.kind == ChainKind::Head) turnAlong(chain.joints, slerp({}, turn, 0.4), turn, turns);
    }
  }

  /// Up at a whole cycle. The stroke reaches the tip late, and there it is the larger.
  void beat(ChainKind kind, double size, double cycles, Turns& turns) const {
    for (const Chain& chain : chains_) {
      const int parent = skeleton_.parents[chain.joints.front()];
      if ((chain.kind == ChainKind::Arm ? ChainKind::Fin : chain.kind) != kind || parent == kNoJoint) continue;
      const Quat body = turns[parent].value_or(Quat{});
      for (std::size_t i = 0; i < chain.joints.size(); ++i) {
        const double along = static_cast<double>(i) / static_cast<double>(chain.joints.size());
        turns[chain.joints[i]] = body * roll(-chain.side * size * (0.75 + 0.6 * along) * wave(cycles - 0.22 * along)) *
                                 pitch(0.2 * size * along * wave(cycles - 0.25));
      }
    }
  }

  void move(const Turns& turns, Vec3 hubOffset, std::span<JointPose> out) const {
    turnJoints(skeleton_, turns, out);
    const Vec3 correction = hubOffset - out[hub()].offset;
    for (JointPose& pose : out) pose.offset += correction;
  }

  /// Nothing holds a swimmer's hips still, so it is its middle that keeps to the line.
  void centre(const Turns& turns, Vec3 travel, std::span<JointPose> out) const {
    turnJoints(skeleton_, turns, out);
    Vec3 mean;
    for (const int joint : axis_) mean += out[joint].offset / static_cast<double>(axis_.size());
    move(turns, out[hub()].offset - mean + travel, out);
  }

  void stand(Turns turns, Vec3 hubOffset, const Gait& gait, double cycles, std::span<JointPose> out) const {
    move(turns, hubOffset, out);
    for (const Leg& leg : legs_) {
      const Vec3 upper = at(leg.knee) - at(leg.hip);
      const Vec3 lower = at(leg.sole) - at(leg.knee);
      const Vec3 span = stepAt(gait, at(leg.sole), leg.landing, cycles).position - at(leg.hip) - out[leg.hip].offset;
      const Vec3 hinge =
          rotationBetween(upper + lower, span) * (cross(normalized(upper), normalized(lower)) + kUnitX * 0.02);
      const auto [thigh, shin] = solveTwoBones(upper, lower, span, hinge);
      turns[leg.hip] = thigh;
      turns[leg.knee] = shin;
      turns[leg.sole] = Quat{};
    }
    move(turns, hubOffset, out);
  }

  Skeleton skeleton_;
  std::vector<Chain> chains_;
  double sign_;
  std::vector<int> axis_;     ///< From the tail's tip to the nose.
  std::vector<double> runs_;  ///< How far along it each of those is.
  std::vector<Leg> legs_;
  double size_ = 0;
};

}  // namespace

MotionSet creatureMotionSet(const Skeleton& upright, const std::vector<Chain>& chains, double sign) {
  if (chains.empty()) return {};
  const auto creature = std::make_shared<const Creature>(upright, chains, sign);
  MotionSet motions;
  const auto offer = [&](const char* name, double seconds, void (Creature::*pose)(double, std::span<JointPose>) const) {
    motions.emplace_back(
        name, [=] { return ProceduralMotion{seconds, true, std::bind_front(pose, creature), seconds > 3 ? 30 : 60}; });
  };
  const bool legs = creature->walks();
  const bool wings = creature->has(ChainKind::Wing);
  if (wings) offer("flap", 0.9, &Creature::flap);
  if (legs) offer("walk", 1.1, &Creature::walk);
  if (!legs && !wings && creature->liesLevel()) {
    offer("swim", 1.4, &Creature::swim);
    offer("slither", 2, &Creature::slither);
    if (!creature->has(ChainKind::Fin)) std::swap(motions[0], motions[1]);
  }
  offer("idle", 4, &Creature::idle);
  return motions;
}

}  // namespace sinew
