#include "motion/creature_motions.h"

#include <algorithm>
#include <cmath>
#include <memory>
#include <utility>

#include "base/bounds.h"
#include "motion/animal_moves.h"
#include "motion/gait.h"
#include "motion/poser.h"
#include "motion/skin_hull.h"
#include "motion/two_bone_ik.h"
#include "motion/wing_beat.h"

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
  Creature(const Body& modelled, const MotionOptions& chosen)
      : options(chosen),
        skeleton_(toUpright(modelled.skeleton, modelled.anatomy.upright)),
        chains_(modelled.anatomy.chains),
        sign_(outwardSign(leadingSide(chosen))),
        vigour_(liveliness(chosen, 0.3)) {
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
      legs_.push_back(legOf(chain.joints, 0.5 * static_cast<double>((behind + (chain.side * sign_ < 0 ? 0 : 1)) % 2)));
    }
    size_ = box.longestSide();
    runs_.push_back(0);
    for (std::size_t i = 1; i < axis_.size(); ++i)
      runs_.push_back(runs_.back() + distance(at(axis_[i - 1]), at(axis_[i])));
    measureSkin(uprightBody(modelled));
  }

  MotionOptions options;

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
    stand(
        turns, kUnitY * (0.012 * (legs_.empty() ? size_ : legLength()) * (wave(2 * phase) - 1)),
        [&](const Leg& leg) { return at(leg.sole); }, 0, out);
  }

  void walk(double phase, std::span<JointPose> out) const {
    const double stride = (legs_.size() > 4 ? 0.4 : 0.75) * legLength() * strideScale(options);
    const Gait gait{[=](double cycles) { return Heading{{}, 0, kUnitZ * (stride * cycles)}; }, 0.62,
                    0.13 * vigour_ * legLength()};
    const double sway = legs_.size() > 4 ? 0.15 : 1;
    Turns turns =
        undulating(phase, 0.5, [=](double along) { return sway * (degrees(12) * square(1 - along) + degrees(2)); });
    turnHead(pitch(degrees(2.5) * wave(2 * phase - 0.2)), turns);
    beat(ChainKind::Wing, degrees(4), 2 * phase - 0.2, turns);
    beat(ChainKind::Fin, degrees(7), 2 * phase - 0.3, turns);
    const Vec3 bounce{legs_.size() == 2 ? sign_ * 0.04 * wave(phase - 0.31) : 0,
                      0.012 * wave(2 * (phase - 0.31)) - 0.07 * sway, 0};
    stand(
        turns, bounce * legLength() + kUnitZ * (stride * phase),
        [&](const Leg& leg) { return stepAt(gait, at(leg.sole), leg.landing, phase).position; }, 0, out);
  }

  void flap(double phase, std::span<JointPose> out) const {
    Turns turns(skeleton_.size());
    for (const int joint : axis_)
      turns[joint] = pitch(degrees(3) * wave(phase - 0.1 + 0.3 * (at(joint).z - at(hub()).z) / size_));
    beat(ChainKind::Wing, degrees(44), phase, turns);
    for (const Leg& leg : legs_) turns[leg.hip] = pitch(degrees(50) + degrees(5) * wave(phase - 0.6));
    // The downstroke lifts the body.
    move(turns, Vec3{0, 0.2 - 0.02 * wave(phase - 0.1), 0.6 * strideScale(options) * phase} * size_, out);
  }

  /// A wave that runs back along the body and grows towards the tail.
  void swim(double phase, std::span<JointPose> out) const {
    Turns turns = undulating(
        phase, 0.85, [&](double along) { return vigour_ * degrees(38) * std::pow(1 - along, 1.7) + degrees(4); });
    beat(ChainKind::Fin, degrees(7), phase, turns);
    centre(turns, kUnitZ * (0.7 * strideScale(options) * bodyLength() * phase), out);
  }

  /// Every part follows the same track, so the body moves on by one wave's length over the ground each cycle.
  void slither(double phase, std::span<JointPose> out) const {
    const double waves = 1.75 / strideScale(options);
    constexpr double kSwing = degrees(48);
    // The mean of cos(kSwing cos x), to its third term.
    constexpr double kHeadway = 1 - square(kSwing) / 4 + square(square(kSwing)) / 64;
    centre(undulating(phase, waves, [](double along) { return kSwing * (1 - 0.6 * smoothstep(0.85, 1, along)); }),
           kUnitZ * (kHeadway * bodyLength() / waves * phase), out);
  }

  /// What stands in for a leg's length in a keyed move.
  double unit() const { return walks() ? std::min(legLength(), 0.5 * size_) : 0.25 * size_; }
  /// Whether it would fall on its side, and not sink where it is.
  bool topples() const {
    return legs_.size() <= 4 && std::ranges::none_of(chains_, [&](const Chain& chain) {
             return chain.kind == ChainKind::Wing && std::abs(at(chain.joints.back()).x - at(hub()).x) > 0.25 * size_;
           });
  }

  void strike(const Controls& controls, std::span<JointPose> out) const {
    const Vec3 slack = controls(Control::Slack);
    Turns turns = bending(controls);
    for (const ChainKind kind : {ChainKind::Wing, ChainKind::Fin})
      beat(kind, 0, 0, turns, degrees(controls(Control::Wings).x) * (kind == ChainKind::Wing ? 1 : 0.4));
    Vec3 hips = controls(Control::Hips) * unit();
    const auto placeOf = [&](const Leg& leg) {
      const Side side = at(leg.sole).x > at(hub()).x ? Left : Right;
      const auto ahead =
          std::ranges::count_if(legs_, [&](const Leg& other) { return at(other.sole).z > at(leg.sole).z; });
      const Vec3 step = controls(legs_.size() > 2 && ahead < 2 ? Control::ForeFoot : Control::Foot, side) * unit();
      const Vec3 place = at(leg.sole) + (side == Left ? step : mirrorX(step));
      // As it dies many legs curl in, and a few slide out from under it.
      if (legs_.size() > 4) return lerp(place, {at(leg.hip).x, place.y, at(leg.hip).z}, 0.45 * slack.y);
      return place + Vec3{0.25 * outwardSign(side), 0, 0.55} * (reachOf(leg) * std::max(0.0, slack.x - slack.z));
    };
    if (!walks()) {
      turnJoints(skeleton_, turns, out);
      // It pushes off from the middle of its body.
      const auto middle = std::ranges::lower_bound(runs_, 0.45 * bodyLength()) - runs_.begin();
      hips = Vec3{hips.x, 0, hips.z} + out[hub()].offset - out[axis_[middle]].offset;
    }
    stand(turns, hips, placeOf, slack.z, out);
    if (slack.x > 0 || walks()) {
      const double height = trunk_.heightOver(floor_, skeleton_, out);
      stand(turns, hips - kUnitY * (height > 0 ? slack.x * height : height), placeOf, slack.z, out);
    }
    for (const SkinHull& part : loose_) part.settle(floor_, slack.y, skeleton_, out);
    for (const SkinHull& part : slack.z > 0 ? std::span(legHulls_) : std::span<const SkinHull>{})
      part.settle(floor_, slack.y, skeleton_, out);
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
    turn = turn * pitch(degrees(-14) * options.posture);
    for (const Chain& chain : chains_) {
      if (chain.kind == ChainKind::Head) turnAlong(chain.joints, slerp({}, turn, 0.4), turn, turns);
    }
  }

  /// Arms beat as fins do.
  void beat(ChainKind kind, double size, double cycles, Turns& turns, double raised = 0) const {
    for (const Chain& chain : chains_) {
      int above = skeleton_.parents[chain.joints.front()];
      if ((chain.kind == ChainKind::Arm ? ChainKind::Fin : chain.kind) != kind || above == kNoJoint) continue;
      while (!turns[above] && skeleton_.parents[above] != kNoJoint) above = skeleton_.parents[above];
      beatChain(chain, turns[above].value_or(Quat{}), {vigour_ * size, cycles, raised}, turns);
    }
  }

  void measureSkin(const Body& body) {
    if (body.weights.empty()) return;
    floor_ = boundsOf(body.mesh.positions).low.y;
    std::vector<int> hanging;
    for (const Chain& chain : chains_) {
      const int root = chain.joints.front();
      // A body with no legs lies along all of its length.
      const bool axial = chain.kind == ChainKind::Head || chain.kind == ChainKind::Tail;
      if (chain.kind == ChainKind::Spine || chain.kind == ChainKind::Finger || isWithin(skeleton_, hub(), root) ||
          (axial && !walks()))
        continue;
      hanging.push_back(root);
      // A fish has no floor for its fins to keep out of.
      if (walks() || chain.kind == ChainKind::Wing)
        (chain.kind == ChainKind::Leg ? legHulls_ : loose_).emplace_back(body, std::array{root});
    }
    trunk_ = SkinHull(body, std::array{hub()}, hanging);
  }

  /// The front of the body bends to the Chest and on to the Head, and the back to the Tail. `along` is 0 at its tip.
  Turns bending(const Controls& controls) const {
    const Vec3 hips = controls(Control::Hips);
    const Vec3 chest = controls(Control::Chest);
    const Vec3 tail = controls(Control::Tail) * degrees(1);
    // The chest's first number is a height. What balances on two legs leans into a lunge, and a snake rears.
    const double rise = chest.x - hips.y - (legs_.size() == 2 ? 1.6 * hips.z : 0);
    const Quat pelvis = pitch(walks() ? -0.7 * rise : 0) * controls.turn(Control::Pelvis);
    const double supple = walks() || has(ChainKind::Wing) || has(ChainKind::Fin) ? 1 : 1.7;
    const Quat front = pitch(-1.1 * square(supple) * rise) * yaw(supple * degrees(chest.y)) * roll(degrees(chest.z));
    const double anchor =
        walks() ? runs_[std::ranges::find(axis_, hub()) - axis_.begin()] / (bodyLength() + 1e-12) : 0.55;
    Turns turns(skeleton_.size());
    for (std::size_t i = 0; i < axis_.size(); ++i) {
      const double along = runs_[i] / (bodyLength() + 1e-12);
      const double ahead = smoothstep(anchor - 1e-9, std::lerp(anchor, 1.0, 0.5), along);
      const double behind = smoothstep(anchor, -1e-9, along);
      turns[axis_[i]] = yaw(-supple * tail.y * behind) * pitch(tail.x * behind * (1 - controls(Control::Slack).x)) *
                        slerp(slerp(pelvis, front, ahead), controls.turn(Control::Head),
                              smoothstep(std::lerp(anchor, 1.0, 0.6) - 1e-9, std::lerp(anchor, 1.0, 0.95), along));
    }
    turns[hub()] = walks() ? pelvis : turns[hub()];
    return turns;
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

  /// With each sole at `placeOf` it; or, as far as they are `carried`, placed so against the trunk.
  void stand(Turns turns, Vec3 hubOffset, const std::function<Vec3(const Leg&)>& placeOf, double carried,
             std::span<JointPose> out) const {
    move(turns, hubOffset, out);
    const Quat carry = slerp({}, out[hub()].rotation, carried);
    for (const Leg& leg : legs_) {
      const Vec3 upper = at(leg.knee) - at(leg.hip);
      const Vec3 lower = at(leg.sole) - at(leg.knee);
      const Vec3 span = placeOf(leg) - at(leg.hip) - out[leg.hip].offset * (1 - carried);
      const Vec3 hinge =
          rotationBetween(upper + lower, span) * (cross(normalized(upper), normalized(lower)) + kUnitX * 0.02);
      const auto [thigh, shin] = solveTwoBones(upper, lower, span, hinge);
      turns[leg.hip] = carry * thigh;
      turns[leg.knee] = carry * shin;
      turns[leg.sole] = carry;
    }
    move(turns, hubOffset, out);
  }

  Skeleton skeleton_;
  std::vector<Chain> chains_;
  double sign_;
  double vigour_;
  std::vector<int> axis_;     ///< From the tail's tip to the nose.
  std::vector<double> runs_;  ///< How far along it each of those is.
  std::vector<Leg> legs_;
  double size_ = 0;
  double floor_ = 0;
  SkinHull trunk_;
  std::vector<SkinHull> legHulls_;
  std::vector<SkinHull> loose_;  ///< What hangs from the trunk and falls to the floor with it.
};

ProceduralMotion playOnCreature(const Creature& creature, KeyedMove (*move)()) {
  const MoveCurves curves(move(), creature.unit(), creature.options);
  return {curves.seconds, curves.loops,
          [curves, &creature](double phase, std::span<JointPose> out) { creature.strike(curves.at(phase), out); }};
}

}  // namespace

MotionSet creatureMotionSet(const Body& body, const MotionOptions& options) {
  const Creature bare({body.anatomy, {}, body.skeleton, {}}, options);
  std::vector<std::pair<const char*, std::function<ProceduralMotion(const Creature&)>>> makers;
  const auto offer = [&](const char* name, double seconds, void (Creature::*pose)(double, std::span<JointPose>) const) {
    makers.emplace_back(name, [=](const Creature& creature) {
      return ProceduralMotion{seconds * slowness(options), true, std::bind_front(pose, &creature),
                              seconds > 3 ? 30 : 60};
    });
  };
  const bool legs = bare.walks();
  const bool wings = bare.has(ChainKind::Wing);
  if (wings) offer("flap", 0.9, &Creature::flap);
  if (legs) offer("walk", 1.1, &Creature::walk);
  if (!legs && !wings && bare.liesLevel()) {
    offer("swim", 1.4, &Creature::swim);
    offer("slither", 2, &Creature::slither);
    if (!bare.has(ChainKind::Fin)) std::swap(makers[0], makers[1]);
  }
  offer("idle", 4, &Creature::idle);
  const bool limbless = !legs && !wings;
  makers.emplace_back("attack", std::bind_back(playOnCreature, limbless ? animal_moves::lunge : animal_moves::attack));
  makers.emplace_back("hit", std::bind_back(playOnCreature, limbless ? animal_moves::flinch : animal_moves::hit));
  const auto collapse = bare.topples() ? animal_moves::keelOver : animal_moves::slump;
  makers.emplace_back("death", std::bind_back(playOnCreature, limbless ? animal_moves::writhe : collapse));
  return performedBy<Creature>(makers, body, options);
}

}  // namespace sinew
