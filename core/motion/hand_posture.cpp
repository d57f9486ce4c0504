#include "motion/hand_posture.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/scalar.h"

namespace sinew {
namespace {

/// Degrees towards the palm at each of a finger's three joints, from straight.
using Curl = std::array<double, 3>;
/// Which way each of a thumb's three bones points: along the hand, to the thumb's side, and out of the palm.
using ThumbAim = std::array<Vec3, 3>;

constexpr Curl kStraight{0, 0, 0};
constexpr Curl kClosed{80, 95, 60};
constexpr ThumbAim kAcrossFingers{{{0.65, 0.35, 0.67}, {0.75, -0.15, 0.62}, {0.45, -0.85, 0.25}}};

struct Shape {
  std::array<Curl, 3> fingers;  ///< The first, the second, and any others.
  ThumbAim thumb;
};

/// In the order of HandShape.
constexpr std::array<Shape, 7> kShapes{{
    {{{{14, 22, 10}, {20, 28, 13}, {26, 33, 15}}}, {{{0.7, 0.5, 0.5}, {0.85, 0.3, 0.45}, {0.9, 0.1, 0.45}}}},
    {{kStraight, kStraight, kStraight}, {{{0.65, 0.72, 0.2}, {0.7, 0.7, 0.1}, {0.65, 0.75, 0}}}},
    {{kClosed, kClosed, kClosed}, kAcrossFingers},
    {{{{48, 62, 35}, {54, 66, 38}, {60, 68, 38}}}, {{{0.55, 0.3, 0.78}, {0.72, 0.05, 0.7}, {0.88, -0.4, 0.2}}}},
    {{kStraight, kClosed, kClosed}, kAcrossFingers},
    {{kClosed, kClosed, kClosed}, {{{0.55, 0.78, 0.3}, {0.25, 0.96, 0.1}, {-0.05, 1, 0}}}},
    {{kStraight, kStraight, kClosed}, kAcrossFingers},
}};

/// A hand's own axes at bind.
struct Palm {
  Vec3 along;
  Vec3 thumbward;
  Vec3 outward;  ///< The way that the fingers close.
};

Palm palmOf(const Skeleton& skeleton, const Hand& hand, Side side) {
  const std::vector<Vec3>& at = skeleton.positions;
  const auto fingers = std::span(hand.fingers).subspan(1);
  Vec3 knuckles;
  for (const std::vector<int>& finger : fingers) knuckles += at[finger.front()] - at[hand.palm];
  const Vec3 along = normalized(knuckles);
  Vec3 across = at[fingers.front().front()] - at[fingers.back().front()];
  if (fingers.size() == 1) across = hand.fingers[0].empty() ? kUnitZ : at[hand.fingers[0].back()] - at[hand.palm];
  const Vec3 thumbward = normalized(across - along * dot(across, along));
  return {along, thumbward, cross(along, thumbward) * outwardSign(side)};
}

/// A last joint with no end marker has no bone, and is taken to go on as the one before.
std::vector<Vec3> bonesAlong(std::span<const Segment> bones, std::span<const int> finger, Vec3 before) {
  std::vector<Vec3> along;
  for (const int joint : finger) {
    const Vec3 bone = bones[joint].to - bones[joint].from;
    along.push_back(before = bone == Vec3{} ? before : normalized(bone));
  }
  return along;
}

void curlFinger(std::span<const Vec3> bones, std::span<const int> finger, const Palm& palm, const Curl& curl,
                HandPosture& posture) {
  // A finger bends in its own plane, unless it was bound too curled to show that.
  const Vec3 flat = bones[0] - palm.outward * dot(bones[0], palm.outward);
  const Vec3 straight = dot(flat, palm.along) > 0.5 ? normalized(flat) : palm.along;
  const Vec3 hinge = normalized(cross(straight, palm.outward));
  const std::size_t count = std::min(finger.size(), curl.size());
  double boundAbove = 0;
  for (std::size_t i = 0; i < count; ++i) {
    const double bound = std::atan2(dot(bones[i], palm.outward), dot(bones[i], straight));
    // The last joint of a short finger bends for those that it lacks.
    const double lacking = i + 1 == count && count < curl.size() ? curl[count] / 2 : 0;
    posture.emplace_back(finger[i], axisAngle(hinge, degrees(curl[i] + lacking) - (bound - boundAbove)));
    boundAbove = bound;
  }
}

void aimThumb(std::span<const Vec3> bones, std::span<const int> thumb, const Palm& palm, const ThumbAim& aims,
              HandPosture& posture) {
  const std::size_t count = std::min(thumb.size(), aims.size());
  Quat above;
  for (std::size_t i = 0; i < count; ++i) {
    const Vec3 aim = aims[count == aims.size() ? i : i + 1];
    const Vec3 wanted = palm.along * aim.x + palm.thumbward * aim.y + palm.outward * aim.z;
    const Quat turn = rotationBetween(bones[i], conjugate(above) * wanted);
    posture.emplace_back(thumb[i], turn);
    above = above * turn;
  }
}

/// A bone that starts at the wrist is in the palm, and does not curl.
std::span<const int> beyondThePalm(const Skeleton& skeleton, int wrist, std::span<const int> finger) {
  const std::vector<Vec3>& at = skeleton.positions;
  const bool metacarpal =
      finger.size() > 1 && distance(at[finger[0]], at[wrist]) < 0.3 * distance(at[finger[0]], at[finger[1]]);
  return finger.subspan(metacarpal ? 1 : 0);
}

}  // namespace

HandPosture postureOf(const Skeleton& skeleton, const Hand& hand, Side side, HandShape shape) {
  if (hand.fingers.empty()) return {};
  const auto& [curls, thumb] = kShapes[std::to_underlying(shape)];
  const std::vector<Segment> bones = bonesOf(skeleton);
  const Palm palm = palmOf(skeleton, hand, side);
  HandPosture posture;
  aimThumb(bonesAlong(bones, hand.fingers[0], palm.along + palm.thumbward), hand.fingers[0], palm, thumb, posture);
  for (std::size_t i = 1; i < hand.fingers.size(); ++i) {
    const std::span<const int> finger = beyondThePalm(skeleton, hand.palm, hand.fingers[i]);
    curlFinger(bonesAlong(bones, finger, palm.along), finger, palm, curls[std::min(i, curls.size()) - 1], posture);
  }
  return posture;
}

}  // namespace sinew
