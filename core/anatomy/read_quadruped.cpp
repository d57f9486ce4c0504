#include <algorithm>
#include <cmath>

#include "anatomy/graft.h"
#include "anatomy/limb_chains.h"
#include "anatomy/shape_readers.h"
#include "base/bounds.h"
#include "base/scalar.h"

namespace sinew {
namespace {

/// The four joints that are nearest to the usual heights, from the top of the leg (1) to its last joint (0).
Limb readPaw(const Skeleton& skeleton, const JointRow& chain, Vec3 up) {
  if (chain.size() == 3) return {kNoJoint, chain[0], chain[1], chain[2], kNoJoint};
  const auto height = [&](int joint) { return dot(skeleton.positions[joint] - skeleton.positions[chain.back()], up); };
  const double top = height(std::ranges::max(chain, {}, height));
  const auto oddness = [&](std::size_t i, double usual) { return square(height(chain[i]) / top - usual); };
  const std::size_t count = std::min<std::size_t>(chain.size(), 12);
  Limb best{kNoJoint, chain[0], chain[1], chain[2], chain[3]};
  double least = Bounds::kFar;
  for (std::size_t tip = 3; tip < count; ++tip) {
    for (std::size_t end = 2; end < tip; ++end) {
      for (std::size_t lower = 1; lower < end; ++lower) {
        for (std::size_t upper = 0; upper < lower; ++upper) {
          const double odd = oddness(upper, 0.88) + oddness(lower, 0.58) + oddness(end, 0.27) + oddness(tip, 0.03);
          if (!(odd < least)) continue;
          least = odd;
          best = {upper > 0 ? chain[upper - 1] : kNoJoint, chain[upper], chain[lower], chain[end], chain[tip]};
        }
      }
    }
  }
  return best;
}

/// Follows the larger tree forward from the chest, up to where ears or jaws branch off or the chain ends.
std::vector<int> findNeck(const Skeleton& skeleton, const std::vector<std::vector<int>>& children,
                          const Tetrapod& roles) {
  const auto onMidline = [&](int joint) {
    const Vec3 shoulders = between(skeleton, roles.arms);
    return std::abs(dot(skeleton.positions[joint] - shoulders, roles.frame.left())) <
           0.3 * distance(shoulders, skeleton.positions[roles.arms[Left].upper]);
  };
  const auto merit = [&](int first) {
    int size = 0;
    for (int j = first; j < skeleton.size(); ++j) size += isWithin(skeleton, j, first) ? 1 : 0;
    const bool limb = isWithin(skeleton, roles.arms[Left].upper, first) ||
                      isWithin(skeleton, roles.arms[Right].upper, first) || isWithin(skeleton, roles.pelvis, first);
    return onMidline(first) && !limb ? size : 0;
  };
  std::vector<int> neck;
  for (int joint = roles.chest(); !children[joint].empty();) {
    const int next = std::ranges::max(children[joint], {}, merit);
    const bool eared = !neck.empty() && !std::ranges::all_of(children[joint], onMidline);
    // Ears may hang from the neck's last joint, beside a head that is a leaf.
    if (merit(next) == 0 || (eared && std::ranges::count_if(children[joint], onMidline) > 1) ||
        (eared && merit(next) > 1 && neck.size() > 1))
      break;
    neck.push_back(joint = next);
  }
  return neck;
}

std::optional<Tetrapod> readQuadruped(const Skeleton& skeleton, Axis upAxis, Frame declared) {
  const std::vector<std::vector<int>> children = childrenOf(skeleton);
  const Vec3 up = direction(upAxis);
  std::vector<ChainPair> pairs = findChainPairs(skeleton, children);
  const auto drop = [&](const ChainPair& pair) {
    const auto rise = [&](int joint) { return dot(skeleton.positions[joint] - pair.tip, up); };
    return rise(std::ranges::max(pair.chains[0], {}, rise));
  };
  const auto sideBySide = [&](const ChainPair& pair) {
    return distance(skeleton.positions[pair.chains[0].front()], skeleton.positions[pair.chains[1].front()]) <
               pair.reach &&
           pair.chains[0].size() == pair.chains[1].size();
  };
  std::erase_if(pairs, [&](const ChainPair& pair) {
    return dot(pair.base - pair.tip, up) < 0.5 * pair.reach || !sideBySide(pair);
  });
  std::ranges::stable_sort(pairs, std::greater{}, drop);
  if (pairs.size() < 2 || drop(pairs[1]) < 0.5 * drop(pairs[0]) ||
      (pairs.size() > 2 && drop(pairs[2]) > 0.7 * drop(pairs[1])))
    return std::nullopt;

  // The first joints may both lie near the middle of the back.
  const auto middleOf = [&](const ChainPair& pair) { return midpoint(pair.base, pair.tip); };
  const Vec3 trunk = middleOf(pairs[0]) - middleOf(pairs[1]);
  const Axis along = nearestAxis(trunk);
  if (!perpendicular(along, upAxis) || length(trunk) < 0.2 * drop(pairs[0])) return std::nullopt;
  // Toes point forward. Failing that the file says which way, and failing that the hips are nearer to the root.
  double ahead = 0.15 * drop(pairs[0]) * dot(direction(declared.forward), direction(along));
  ahead += (pairs[0].fork > pairs[1].fork ? 0.1 : -0.1) * drop(pairs[0]);
  for (const ChainPair& pair : std::span(pairs).first(2)) {
    const JointRow& chain = pair.chains[0];
    ahead += std::clamp(
        dot(skeleton.positions[chain.back()] - skeleton.positions[chain[chain.size() - 2]], direction(along)),
        -0.05 * drop(pair), 0.05 * drop(pair));
  }
  const ChainPair& front = pairs[ahead >= 0 ? 0 : 1];
  const ChainPair& hind = pairs[ahead >= 0 ? 1 : 0];
  const int hips = commonAncestor(skeleton, front.fork, hind.fork);
  if (hips == kNoJoint) return std::nullopt;

  Tetrapod roles;
  roles.frame = {upAxis, nearestAxis(ahead >= 0 ? trunk : -trunk)};
  roles.onAllFours = true;
  roles.pelvis = hind.fork;
  roles.spine = pathBelow(skeleton, skeleton.parents[hips], front.fork);
  for (const auto& [pair, limbs] : {std::pair{&front, &roles.arms}, std::pair{&hind, &roles.legs}}) {
    for (const Side side : kSides) (*limbs)[side] = readPaw(skeleton, pair->chains[side], up);
    const Vec3 across = skeleton.positions[(*limbs)[Left].lower] - skeleton.positions[(*limbs)[Right].lower];
    if (dot(across, roles.frame.left()) < 0) std::swap((*limbs)[Left], (*limbs)[Right]);
  }
  roles.neck = findNeck(skeleton, children, roles);
  roles.tail = findTail(skeleton, children, roles);
  return roles;
}

}  // namespace

std::optional<Tetrapod> findQuadruped(const Skeleton& skeleton, Frame declared) {
  const GraftedSkeleton grafted = graftFeet(skeleton);
  return readQuadruped(grafted.skeleton, declared.up, declared)
      .or_else([&] { return readQuadruped(grafted.skeleton, Axis::PlusZ, {Axis::PlusZ, Axis::MinusY}); })
      .transform([&](const Tetrapod& roles) { return grafted.inOriginal(roles); });
}

}  // namespace sinew
