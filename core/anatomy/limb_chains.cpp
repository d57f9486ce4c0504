#include "anatomy/limb_chains.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>

#include "base/scalar.h"

namespace sinew {
namespace {

constexpr std::size_t kMostPairs = 64;
/// Limbs bend within their first joints; this bounds the search on a rope of hundreds.
constexpr std::size_t kMostLimbJoints = 24;
constexpr double kLengthMismatch = 0.15;

/// The path through `first` that runs farthest, by the length of its bones.
JointRow longestChain(const std::vector<int>& heirs, int first) {
  JointRow chain;
  for (int j = first; j != kNoJoint; j = heirs[j]) chain.push_back(j);
  return chain;
}

/// Places in a chain.
struct Bends {
  std::size_t upper;
  std::size_t lower;
  std::size_t end;
};

/// Tries every three joints. A limb's two bones are about equal, and any joint passed over within one lies on it.
Limb likeliestLimb(const Skeleton& skeleton, const JointRow& chain,
                   const std::function<double(Bends, double)>& oddness) {
  const auto at = [&](std::size_t i) { return skeleton.positions[chain[i]]; };
  const auto oddnessOfPassing = [&](std::size_t from, std::size_t to) {
    double sum = 0;
    for (std::size_t i = from + 1; i < to; ++i) sum += 0.1 + 3 * angleBetween(at(i) - at(from), at(to) - at(i));
    return sum;
  };

  Bends best{0, 1, 2};
  double least = std::numeric_limits<double>::infinity();
  for (std::size_t end = 2; end < std::min(chain.size(), kMostLimbJoints); ++end) {
    for (std::size_t lower = 1; lower < end; ++lower) {
      for (std::size_t upper = 0; upper < lower; ++upper) {
        const double first = distance(at(upper), at(lower));
        const double second = distance(at(lower), at(end));
        if (first == 0 || second == 0) continue;
        const double odd = 2 * square(std::log(first / second)) + oddnessOfPassing(upper, lower) +
                           oddnessOfPassing(lower, end) + oddness({upper, lower, end}, first + second);
        if (odd < least) {
          least = odd;
          best = {upper, lower, end};
        }
      }
    }
  }
  return {.girdle = best.upper > 0 ? chain[best.upper - 1] : kNoJoint,
          .upper = chain[best.upper],
          .lower = chain[best.lower],
          .end = chain[best.end],
          .tip = best.end + 1 < chain.size() ? chain[best.end + 1] : kNoJoint};
}

}  // namespace

std::vector<ChainPair> findChainPairs(const Skeleton& skeleton, const std::vector<std::vector<int>>& children) {
  const std::vector<Vec3>& at = skeleton.positions;
  std::vector<double> runs(skeleton.size());
  std::vector<int> heirs(skeleton.size(), kNoJoint);
  for (int j = skeleton.size() - 1; j >= 0; --j) {
    const int parent = skeleton.parents[j];
    if (parent == kNoJoint) continue;
    if (const double run = runs[j] + distance(at[j], at[parent]); run >= runs[parent]) {
      runs[parent] = run;
      heirs[parent] = j;
    }
  }

  std::vector<ChainPair> pairs;
  for (int fork = 0; fork < skeleton.size(); ++fork) {
    std::vector<JointRow> chains;
    for (const int child : children[fork]) {
      if (JointRow chain = longestChain(heirs, child); chain.size() >= 3) chains.push_back(std::move(chain));
    }
    for (std::size_t i = 0; i < chains.size(); ++i) {
      for (std::size_t k = 0; k < i; ++k) {
        const JointRow& a = chains[k];
        const JointRow& b = chains[i];
        const double run = std::max(runs[a.front()], runs[b.front()]);
        const double mismatch = std::abs(runs[a.front()] - runs[b.front()]) +
                                std::abs(distance(at[fork], at[a.front()]) - distance(at[fork], at[b.front()]));
        const double reach = std::min(distance(at[a.front()], at[a.back()]), distance(at[b.front()], at[b.back()]));
        if (reach == 0 || mismatch > kLengthMismatch * run) continue;
        pairs.push_back(
            {fork, {a, b}, midpoint(at[a.front()], at[b.front()]), midpoint(at[a.back()], at[b.back()]), reach});
      }
    }
  }
  std::ranges::stable_sort(pairs, std::greater{}, &ChainPair::reach);
  pairs.resize(std::min(pairs.size(), kMostPairs));
  return pairs;
}

Limb readLeg(const Skeleton& skeleton, const JointRow& chain, Vec3 up) {
  const auto at = [&](std::size_t i) { return skeleton.positions[chain[i]]; };
  // Thigh and shin make most of the way down, and the shin is not the foot, which runs forward.
  return likeliestLimb(skeleton, chain, [&](Bends bends, double legLength) {
    const double above = dot(at(0) - at(bends.upper), up) / legLength;
    const double below = dot(at(bends.end) - at(chain.size() - 1), up) / legLength;
    return 4 * square(above) + 2 * square(below) + square(angleBetween(at(bends.lower) - at(bends.end), up));
  });
}

Limb readArm(const Skeleton& skeleton, const std::vector<std::vector<int>>& children, const JointRow& chain,
             Vec3 middle, double hipWidth) {
  const auto at = [&](std::size_t i) { return skeleton.positions[chain[i]]; };
  const auto hasFingers = [&](std::size_t i) {
    return std::ranges::count_if(children[chain[i]], [&](int child) { return !children[child].empty(); }) >= 2;
  };
  std::size_t palm = 2;
  while (palm < chain.size() && !hasFingers(palm)) ++palm;

  // A collar bone and a hand are each shorter than the arm, the shoulders are about as wide as the hips or wider,
  // and the wrist is where the fingers fork.
  return likeliestLimb(skeleton, chain, [&](Bends bends, double armLength) {
    const double collar = distance(at(0), at(bends.upper)) / armLength;
    const double hand = distance(at(bends.end), at(chain.size() - 1)) / armLength;
    const double offPalm = palm < chain.size() ? distance(at(bends.end), at(palm)) / armLength : 0;
    const double tooCentral =
        std::max(0.0, 1 - distance(at(bends.upper), middle) / std::max(0.2 * armLength, hipWidth / 2));
    return square(collar) + tooCentral + 2 * square(std::max(0.0, hand - 0.3)) + 3 * offPalm +
           (bends.end > palm ? 1 : 0);
  });
}

JointRow findTail(const Skeleton& skeleton, const std::vector<std::vector<int>>& children, const Tetrapod& roles) {
  const Vec3 hips = between(skeleton, roles.legs);
  const double width = distance(hips, skeleton.positions[roles.legs[Left].upper]);
  JointRow tail;
  for (const int fork : {roles.pelvis, roles.hips()}) {
    for (const int first : children[fork]) {
      if (isWithin(skeleton, roles.chest(), first) || isWithin(skeleton, roles.pelvis, first)) continue;
      JointRow chain{first};
      while (children[chain.back()].size() == 1) chain.push_back(children[chain.back()][0]);
      const auto fromHips = [&](int joint) { return roles.frame.toUpright(skeleton.positions[joint] - hips); };
      const bool trails = std::abs(fromHips(first).x) < 0.3 * width &&
                          std::abs(fromHips(chain[chain.size() / 2]).x) < 0.6 * width &&
                          fromHips(chain.back()).z < -width;
      if (trails && chain.size() > std::max<std::size_t>(tail.size(), 1)) tail = std::move(chain);
    }
  }
  return tail;
}

}  // namespace sinew
