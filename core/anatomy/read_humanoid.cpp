#include <algorithm>
#include <cmath>
#include <utility>

#include "anatomy/graft.h"
#include "anatomy/limb_chains.h"
#include "anatomy/shape_readers.h"

namespace sinew {
namespace {

/// Two bones are the halves of one neck if they differ by less than this share, and each is this short against the
/// trunk.
constexpr double kEvenHalves = 0.1;
constexpr double kLongestHalfNeck = 0.2;

/// A guess at which two pairs of chains are the legs and the arms.
struct Casting {
  const ChainPair* legs = nullptr;
  const ChainPair* arms = nullptr;
  int hips = kNoJoint;
  Vec3 up;
  double score = 0;
};

/// Legs reach away from the chest, arms reach far in any direction, and a neck goes on above them. IK controls do
/// none of this, and skirts, ears and hair do it less.
Casting cast(const Skeleton& skeleton, const std::vector<std::vector<int>>& children, const ChainPair& legs,
             const ChainPair& arms) {
  const int hips = commonAncestor(skeleton, legs.fork, arms.fork);
  const bool armsOnLegs =
      isWithin(skeleton, arms.fork, legs.chains[0].front()) || isWithin(skeleton, arms.fork, legs.chains[1].front());
  if (hips == kNoJoint || hips == arms.fork || armsOnLegs) return {};

  const Vec3 trunk = arms.base - legs.base;
  const Vec3 up = normalized(trunk);
  const double legDrop = dot(legs.base - legs.tip, up);
  // Legs that hang from a joint far up the way to the chest would be the arms of a body whose hair was taken for arms.
  const double belowLegs = std::max(0.0, dot(skeleton.positions[legs.fork] - skeleton.positions[hips], up));
  const double neck = children[arms.fork].size() > 2 ? 1 : 0.4;
  const double trunkShare = std::min(1.0, 2 * length(trunk) / legs.reach);
  return {&legs, &arms, hips, up, (legDrop - belowLegs) * arms.reach * neck * trunkShare};
}

/// A biped's legs are in line with its trunk. A stretching cat's may be too, but its trunk is level, and both pairs
/// of limbs reach down from it.
bool standsOnTwoLegs(const Casting& casting, Vec3 declaredUp) {
  const auto drop = [](const ChainPair* pair, Vec3 up) { return dot(pair->base - pair->tip, up) / pair->reach; };
  const bool level = std::abs(dot(casting.up, declaredUp)) < 0.7;
  const bool onAllFours = level && std::min(drop(casting.legs, declaredUp), drop(casting.arms, declaredUp)) > 0.25;
  return drop(casting.legs, casting.up) > 0.6 && !onAllFours;
}

/// Follows the middle of the body upward. Of three or more joints in a row, a childless last one marks the crown,
/// unless it is the top of a neck that was cut in two.
std::vector<int> findNeck(const Skeleton& skeleton, const std::vector<std::vector<int>>& children,
                          const Casting& casting, Vec3 across) {
  const auto rise = [&](int joint) {
    const Vec3 fromShoulders = skeleton.positions[joint] - casting.arms->base;
    return dot(fromShoulders, casting.up) - 2 * std::abs(dot(fromShoulders, across));
  };
  std::vector<double> topOf(skeleton.size());
  for (int j = skeleton.size() - 1; j >= 0; --j) {
    topOf[j] = rise(j);
    for (const int child : children[j]) topOf[j] = std::max(topOf[j], topOf[child]);
  }

  std::vector<int> candidates = children[casting.arms->fork];
  for (const JointRow& arm : casting.arms->chains) std::erase(candidates, arm.front());
  if (candidates.empty()) return {};
  std::vector<int> neck{std::ranges::max(candidates, {}, [&](int j) { return topOf[j]; })};
  if (topOf[neck.front()] < rise(casting.arms->fork)) return {};
  while (children[neck.back()].size() == 1 && rise(children[neck.back()].front()) >= rise(neck.back())) {
    neck.push_back(children[neck.back()].front());
  }
  if (neck.size() < 3 || !children[neck.back()].empty()) return neck;
  const auto boneTo = [&](int joint) {
    return skeleton.positions[joint] - skeleton.positions[skeleton.parents[joint]];
  };
  const Vec3 last = boneTo(neck.back());
  const bool halvesNeck = distance(last, boneTo(skeleton.parents[neck.back()])) < kEvenHalves * length(last) &&
                          length(last) < kLongestHalfNeck * distance(casting.arms->base, casting.legs->base);
  if (!halvesNeck) neck.pop_back();
  return neck;
}

/// `across` runs from the second leg to the first, and `up` is an axis.
Axis findForward(const Skeleton& skeleton, const Tetrapod& humanoid, Vec3 across, Frame declared) {
  const Vec3 up = direction(humanoid.frame.up);
  const Vec3 ahead = direction(nearestAxis(cross(across, up)));
  double toesAhead = 0;
  for (const Limb& leg : humanoid.legs) {
    if (leg.tip != kNoJoint) toesAhead += dot(skeleton.positions[leg.tip] - skeleton.positions[leg.end], ahead);
  }
  const bool feetTell = std::abs(toesAhead) > 0.05 * lengthOf(skeleton, humanoid.legs[0]);
  return nearestAxis((feetTell ? toesAhead : dot(direction(declared.forward), ahead)) < 0 ? -ahead : ahead);
}

std::optional<Tetrapod> readHumanoid(const Skeleton& skeleton, Frame declared) {
  const std::vector<std::vector<int>> children = childrenOf(skeleton);
  const std::vector<ChainPair> pairs = findChainPairs(skeleton, children);
  Casting best;
  for (const ChainPair& legs : pairs) {
    for (const ChainPair& arms : pairs) {
      if (const Casting casting = cast(skeleton, children, legs, arms); casting.score > best.score) best = casting;
    }
  }
  if (best.score == 0 || !standsOnTwoLegs(best, direction(declared.up))) return std::nullopt;

  Tetrapod humanoid;
  humanoid.frame.up = nearestAxis(best.arms->base - best.legs->tip);
  humanoid.pelvis = best.legs->fork;
  humanoid.spine = pathBelow(skeleton, skeleton.parents[best.hips], best.arms->fork);
  const auto spanOf = [&](const std::array<Limb, 2>& limbs) {
    return skeleton.positions[limbs[Left].upper] - skeleton.positions[limbs[Right].upper];
  };
  for (const Side side : kSides) {
    humanoid.legs[side] = readLeg(skeleton, best.legs->chains[side], direction(humanoid.frame.up));
  }
  for (const Side side : kSides) {
    humanoid.arms[side] =
        readArm(skeleton, children, best.arms->chains[side], best.arms->base, length(spanOf(humanoid.legs)));
  }

  humanoid.frame.forward = findForward(skeleton, humanoid, spanOf(humanoid.arms), declared);
  if (!perpendicular(humanoid.frame.up, humanoid.frame.forward)) return std::nullopt;
  for (std::array<Limb, 2>* limbs : {&humanoid.legs, &humanoid.arms}) {
    if (dot(spanOf(*limbs), humanoid.frame.left()) < 0) std::swap((*limbs)[Left], (*limbs)[Right]);
  }
  humanoid.neck = findNeck(skeleton, children, best, humanoid.frame.left());
  humanoid.tail = findTail(skeleton, children, humanoid);
  return humanoid;
}

}  // namespace

std::optional<Tetrapod> findHumanoid(const Skeleton& skeleton, Frame declared) {
  const GraftedSkeleton plain = withoutBoneHelpers(skeleton);
  const GraftedSkeleton grafted = graftFeet(plain.skeleton);
  return readHumanoid(grafted.skeleton, declared).transform([&](const Tetrapod& roles) {
    Tetrapod humanoid = plain.inOriginal(grafted.inOriginal(roles));
    for (const Side side : kSides) humanoid.hands[side] = findHand(skeleton, humanoid.arms[side]);
    return humanoid;
  });
}

}  // namespace sinew
