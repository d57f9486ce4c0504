#include "motion/footstep.h"

#include <cmath>

#include "motion/procedural_motion.h"

namespace sinew {
namespace {

// Phases.
constexpr double kFootFlat = 0.11;
constexpr double kHeelOff = 0.34;

// Pitch, toes down.
constexpr double kLandingPitch = degrees(-23);
constexpr double kPushOffPitch = degrees(52);

/// How far a swinging ankle rises above its smoothest path, in strides.
constexpr double kClearance = 0.016;

double stancePitch(double phase) {
  if (phase < kFootFlat)
    return kLandingPitch * (1 - smoothstep(-0.3 * kFootFlat, kFootFlat, phase)) / (1 - smoothstep(-0.3, 1, 0));
  return phase < kHeelOff ? 0 : kPushOffPitch * std::pow((phase - kHeelOff) / (kStanceShare - kHeelOff), 3.3);
}

Vec3 stanceAnkle(const FootShape& flat, double rocking, double phase) {
  const double pitch = rocking * stancePitch(phase);
  const Vec3 pivot = pitch < 0 ? flat.heel : flat.ball;
  return pivot + axisAngle(kUnitX, pitch) * (flat.ankle - pivot);
}

}  // namespace

FootState footAt(const FootShape& flat, double stride, double rocking, double phase) {
  if (phase <= kStanceShare) {
    const double pitch = rocking * stancePitch(phase);
    return {stanceAnkle(flat, rocking, phase), axisAngle(kUnitX, pitch), axisAngle(kUnitX, std::min(pitch, 0.0))};
  }

  // The swing leaves and lands at about the speeds that the stance has there.
  constexpr double kStep = 1e-4;
  constexpr double kPerSwing = (1 - kStanceShare) / kStep;
  const double t = (phase - kStanceShare) / (1 - kStanceShare);
  const Vec3 leaving = stanceAnkle(flat, rocking, kStanceShare);
  const Vec3 landing = stanceAnkle(flat, rocking, 0);
  Vec3 away = (leaving - stanceAnkle(flat, rocking, kStanceShare - kStep)) * kPerSwing;
  // Once the floor no longer levers it, the heel soon stops rising.
  away.y *= 0.55;
  Vec3 ankle =
      hermite(leaving, away, landing + kUnitZ * stride, (stanceAnkle(flat, rocking, kStep) - landing) * kPerSwing, t);
  ankle.y += kClearance * stride * square(std::sin(kPi * t));
  const double pitch =
      rocking * hermite(kPushOffPitch, (kPushOffPitch - stancePitch(kStanceShare - kStep)) * kPerSwing * 0.5,
                        kLandingPitch, (stancePitch(kStep) - kLandingPitch) * kPerSwing, t);
  const double toeBend = rocking * kPushOffPitch * (1 - smoothstep(0, 0.45, t));
  FootState state{ankle, axisAngle(kUnitX, pitch), axisAngle(kUnitX, pitch - toeBend)};
  // A long foot on a short leg would scuff.
  const Vec3 tip = ankle + state.foot * (flat.ball - flat.ankle) + state.toes * (flat.tip - flat.ball);
  state.ankle.y += std::max(0.0, flat.tip.y - tip.y);
  return state;
}

}  // namespace sinew
