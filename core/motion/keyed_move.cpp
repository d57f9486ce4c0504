#include "motion/keyed_move.h"

#include <algorithm>
#include <cmath>

#include "motion/procedural_motion.h"

namespace sinew {
namespace {

/// Seconds by which a part follows its curve. What bears weight follows at once.
double delayOf(Control control) {
  switch (control) {
    case Control::Chest:
      return 0.02;
    case Control::Arm:
      return 0.03;
    case Control::Elbow:
      return 0.045;
    case Control::Head:
    case Control::Wrist:
      return 0.055;
    case Control::Tail:
    case Control::Wings:
      return 0.08;
    default:
      return 0;
  }
}

Vec3 mirroredControl(Control control, Vec3 value) {
  if (control == Control::Flight || control == Control::Hips) return mirrorX(value);
  if (control == Control::Tail) return {value.x, -value.y, value.z};
  return control >= Control::Pelvis && control <= Control::Head ? Vec3{value.x, -value.y, -value.z} : value;
}

/// A lively body makes more of these. The limbs are left alone, since they aim at things.
bool isExpressive(Control control) {
  return control == Control::Flight || (control >= Control::Pelvis && control <= Control::Wings);
}

}  // namespace

Quat Controls::turn(Control control) const {
  const Vec3 angles = (*this)(control);
  return pitch(degrees(angles.x)) * yaw(degrees(angles.y)) * roll(degrees(angles.z));
}

MoveCurves::MoveCurves(const KeyedMove& move, double leg, const MotionOptions& options)
    : seconds(move.keys.back().seconds * std::clamp(std::sqrt(leg / 0.85), 0.8, 1.25) * slowness(options)),
      loops(move.playing != Playing::Once),
      cyclic_(move.playing == Playing::Cyclic),
      span_(move.keys.back().seconds) {
  for (std::size_t c = 0; c < kControlCount; ++c) {
    const auto control = static_cast<Control>(c);
    for (const Side side : kSides) {
      Curve curve = curveOf(move, control, options.mirror ? otherSide(side) : side);
      const Vec3 first = curve.front().value;
      const double gain = isExpressive(control) && first == curve.back().value ? liveliness(options, 0.25) : 1;
      for (Knot& knot : curve) {
        knot.value = lerp(first, knot.value, gain);
        if (options.mirror) knot.value = mirroredControl(control, knot.value);
      }
      if (std::ranges::all_of(curve, [&](const Knot& knot) { return knot.value == curve.front().value; }))
        curve.resize(1);
      setSlopes(curve);
      curves_[c][side] = std::move(curve);
    }
  }
}

MoveCurves::Curve MoveCurves::curveOf(const KeyedMove& move, Control control, Side side) {
  Curve curve;
  for (const KeyPose& key : move.keys) {
    std::optional<Vec3> value;
    for (const Setting& setting : key.settings) {
      if (setting.control == control && setting.side.value_or(side) == side) value = setting.value;
    }
    if (!value && key.ease == Ease::Passing) continue;
    const Vec3 otherwise = curve.empty() || key.ease == Ease::Relaxed ? Vec3{} : curve.back().value;
    curve.push_back({key.seconds, value.value_or(otherwise), value && key.ease == Ease::Sudden});
  }
  return curve;
}

/// Fritsch and Butland's harmonic mean, which keeps a cubic monotone. Twice the chord's slope makes it a parabola.
void MoveCurves::setSlopes(Curve& curve) const {
  const std::size_t last = curve.size() - 1;
  const auto chord = [&](std::size_t from) {
    return (curve[from + 1].value - curve[from].value) / (curve[from + 1].seconds - curve[from].seconds);
  };
  for (std::size_t i = 0; i <= last && last > 0; ++i) {
    const Vec3 before = i > 0 || cyclic_ ? chord((i + last - 1) % last) : Vec3{};
    const Vec3 after = i < last || cyclic_ ? chord(i % last) : Vec3{};
    Knot& knot = curve[i];
    for (int axis = 0; axis < 3; ++axis) {
      if (const double product = before[axis] * after[axis]; product > 0) {
        knot.slopeIn[axis] = knot.slopeOut[axis] = 2 * product / (before[axis] + after[axis]);
      } else if (knot.sudden) {
        knot.slopeIn[axis] = 2 * before[axis];
        knot.slopeOut[axis] = 2 * after[axis];
      }
    }
  }
}

Vec3 MoveCurves::keyed(const Curve& curve, double time) const {
  time = cyclic_ ? time - span_ * std::floor(time / span_) : std::clamp(time, 0.0, span_);
  const auto next = std::ranges::upper_bound(curve, time, {}, &Knot::seconds);
  if (next == curve.end()) return curve.back().value;
  if (next == curve.begin()) return curve.front().value;
  const Knot& from = *std::prev(next);
  const double gap = next->seconds - from.seconds;
  return hermite(from.value, from.slopeOut * gap, next->value, next->slopeIn * gap, (time - from.seconds) / gap);
}

/// The curve convolved with the first two swings of a spring at half of critical damping, so it needs no state.
Vec3 MoveCurves::sprung(const Curve& curve, double time, double delay) const {
  constexpr int kTaps = 16;
  constexpr double kRinging = 0.866;
  constexpr double kStep = 2 * kPi / kRinging / kTaps;
  static const std::array<double, kTaps> weights = [] {
    std::array<double, kTaps> response{};
    for (int tap = 0; tap < kTaps; ++tap) response[tap] = std::exp(-tap * kStep / 2) * std::sin(kRinging * tap * kStep);
    return response;
  }();
  Vec3 sum;
  double total = 0;
  for (int tap = 1; tap < kTaps; ++tap) {
    sum += keyed(curve, time - tap * kStep * delay) * weights[tap];
    total += weights[tap];
  }
  return sum / total;
}

Controls MoveCurves::at(double phase) const {
  const double time = phase * span_;
  // It ends exactly in its last pose, so that another move can start from there.
  const double loose = cyclic_ ? 1 : smoothstep(span_, span_ - 0.2, time);
  Controls controls;
  for (std::size_t c = 0; c < kControlCount; ++c) {
    const double delay = delayOf(static_cast<Control>(c));
    for (const Side side : kSides) {
      const Curve& curve = curves_[c][side];
      const Vec3 value = keyed(curve, time);
      controls.values[c][side] = delay > 0 && curve.size() > 1 ? lerp(value, sprung(curve, time, delay), loose) : value;
    }
  }
  return controls;
}

}  // namespace sinew
