#include <algorithm>
#include <span>

#include "anatomy/shape_readers.h"

namespace sinew {
namespace {

constexpr std::size_t kFingerJoints = 3;
/// A finger's joint nearer to the wrist than this share of the way to its last one is in the palm.
constexpr double kPalmShare = 0.35;

/// The thumb first, and then in order away from it. None, unless there are two or more.
std::vector<std::vector<int>> fingersFrom(const Skeleton& skeleton, int wrist) {
  const std::vector<std::vector<int>> children = childrenOf(skeleton);
  const auto from = [&](int joint) { return skeleton.positions[joint] - skeleton.positions[wrist]; };
  std::vector<std::vector<int>> fingers;
  Vec3 along;
  for (int tip = wrist + 1; tip < skeleton.size(); ++tip) {
    if (!children[tip].empty() || !isWithin(skeleton, tip, wrist)) continue;
    std::vector<int> finger{tip};
    while (skeleton.parents[finger[0]] != wrist && children[skeleton.parents[finger[0]]].size() == 1)
      finger.insert(finger.begin(), skeleton.parents[finger[0]]);
    if (finger.size() < 2) continue;
    along += from(tip);
    fingers.push_back(std::move(finger));
  }
  if (fingers.size() < 2) return {};

  std::ranges::iter_swap(fingers.begin(), std::ranges::min_element(fingers, {}, [&](const std::vector<int>& finger) {
                           return dot(from(finger.back()), along);
                         }));
  for (std::vector<int>& finger : std::span(fingers).subspan(1)) {
    const double base = length(from(finger[0]));
    // A first knuckle is farther from the wrist than from the second, and a metacarpal's base is not.
    const bool metacarpal = finger.size() > kFingerJoints && base < distance(from(finger[0]), from(finger[1]));
    if (metacarpal || (finger.size() > 2 && base < kPalmShare * length(from(finger.back()))))
      finger.erase(finger.begin());
  }
  const Vec3 thumb = from(fingers[0].back());
  const Vec3 towardsThumb = thumb - normalized(along) * dot(thumb, normalized(along));
  std::ranges::sort(std::span(fingers).subspan(1), std::greater{},
                    [&](const std::vector<int>& finger) { return dot(from(finger[0]), towardsThumb); });
  for (std::vector<int>& finger : fingers) finger.resize(std::min(finger.size(), kFingerJoints));
  return fingers;
}

}  // namespace

Hand findHand(const Skeleton& skeleton, const Limb& arm) {
  const Hand fromWrist{arm.end, fingersFrom(skeleton, arm.end)};
  const Hand fromForearm{arm.lower, fingersFrom(skeleton, arm.lower)};
  return fromWrist.fingers.empty() && fromForearm.fingers.size() > 2 ? fromForearm : fromWrist;
}

}  // namespace sinew
