#include "import/keyframes.h"

#include <algorithm>
#include <cmath>

#include "base/error.h"
#include "base/scalar.h"

namespace sinew {
namespace {

/// Seconds. Keys closer than this are one key that two channels rounded differently.
constexpr double kSameTime = 1e-4;
/// Seconds. A step becomes a ramp this short.
constexpr double kStepRamp = 1e-3;
/// Keys a second at which a cubic curve is turned into straight pieces.
constexpr double kCubicRate = 30;
/// Seconds: a thirtieth, and what rounding adds to that.
constexpr double kWidestGap = 0.034;
constexpr double kTurnSlack = degrees(2);

Quat rowOf(const Channel& channel, std::size_t row, bool turns) {
  const std::size_t width = turns ? 4 : 3;
  if (width * (row + 1) > channel.values.size()) {
    throw Error(ErrorCode::BadInput, "An animation does not have a value for each of its keys.");
  }
  const float* at = &channel.values[width * row];
  return {at[0], at[1], at[2], width == 4 ? at[3] : 0};
}

/// Whether `value` is near enough to what lies `t` of the way between the others.
bool liesBetween(Quat value, Quat from, Quat to, double t, bool turns, double slack) {
  const Quat blend = from * (1 - t) + (turns ? inHemisphereOf(to, from) : to) * t;
  if (!turns) return distance(blend.imaginary(), value.imaginary()) <= slack;
  return square(dot(blend, value)) >= (1 - square(kTurnSlack / 2)) * dot(blend, blend) * dot(value, value);
}

}  // namespace

ChannelCursor::ChannelCursor(const Channel& channel)
    : channel_(&channel),
      turns_(channel.path == "rotation"),
      scales_(channel.path == "scale"),
      steps_(channel.interpolation == "STEP"),
      cubic_(channel.interpolation == "CUBICSPLINE") {}

Quat ChannelCursor::valueAt(double time) {
  const std::vector<float>& times = channel_->times;
  const auto row = [&](std::size_t index) { return rowOf(*channel_, index, turns_); };
  while (key_ + 1 < times.size() && times[key_ + 1] <= time) ++key_;
  const std::size_t next = std::min(key_ + 1, times.size() - 1);
  const double span = double{times[next]} - times[key_];
  const double t = span > 0 && !steps_ ? std::max(0.0, (time - times[key_]) / span) : 0;
  if (cubic_) {
    const double eased = smoothstep(0, 1, t);
    return row(3 * key_ + 1) * (1 - eased) + row(3 * next + 1) * eased +
           (row(3 * key_ + 2) * (1 - t) + row(3 * next) * -t) * (span * t * (1 - t));
  }
  const Quat from = row(key_);
  if (t == 0) return from;
  return turns_ ? slerp(asRotation(from), asRotation(row(next)), t) : from + (row(next) + from * -1) * t;
}

void ChannelCursor::poseAt(double time, std::span<SceneNode> nodes) {
  SceneNode& node = nodes[channel_->node];
  const Quat value = valueAt(time);
  if (turns_)
    node.rotation = value;
  else
    (scales_ ? node.scale : node.translation) = value.imaginary();
}

std::vector<double> keyTimesOf(const Animation& animation) {
  std::vector<double> all;
  for (const std::vector<float>* listed = nullptr; const Channel& channel : animation.channels) {
    // Channels mostly share their times.
    if (listed == nullptr || *listed != channel.times)
      all.insert(all.end(), channel.times.begin(), channel.times.end());
    listed = &channel.times;
    if (channel.interpolation == "LINEAR") continue;
    for (std::size_t key = 1; key < channel.times.size(); ++key) {
      const double time = channel.times[key];
      const double span = time - channel.times[key - 1];
      if (channel.interpolation == "STEP") {
        const bool turns = channel.path == "rotation";
        if (rowOf(channel, key, turns) != rowOf(channel, key - 1, turns))
          all.push_back(time - std::min(span, kStepRamp));
        continue;
      }
      const double pieces = std::min(std::round(span * kCubicRate), 10 * kCubicRate);
      for (int piece = 1; piece < pieces; ++piece) all.push_back(time - span * piece / pieces);
    }
  }
  std::erase_if(all, [](double time) { return !(time >= 0); });
  std::ranges::sort(all);
  std::vector<double> times;
  for (const double time : all) {
    if (times.empty() || time >= times.back() + kSameTime) times.push_back(time);
  }
  return times;
}

std::vector<double> thinned(const Animation& animation, const std::vector<double>& times, double slack) {
  std::vector<ChannelCursor> cursors(animation.channels.begin(), animation.channels.end());
  std::vector<Quat> values;
  std::vector<double> kept{times.front()};
  for (std::size_t first = 0, last = 1; last < times.size(); first = last++) {
    while (last + 1 < times.size() && times[last + 1] < times[first] + kWidestGap) ++last;
    const auto spans = [&](bool turns) {
      for (std::size_t k = first + 1; k < last; ++k) {
        const double t = (times[k] - times[first]) / (times[last] - times[first]);
        if (!liesBetween(values[k - first], values.front(), values[last - first], t, turns, slack)) return false;
      }
      return true;
    };
    // Once one channel has shortened the gap, those before it are asked again.
    for (std::size_t i = 0, agreed = 0; agreed < cursors.size() && last > first + 1; i = (i + 1) % cursors.size()) {
      values.assign(1, cursors[i].valueAt(times[first]));
      ChannelCursor ahead = cursors[i];
      for (std::size_t k = first + 1; k <= last; ++k) values.push_back(ahead.valueAt(times[k]));
      for (++agreed; !spans(animation.channels[i].path == "rotation"); agreed = 1) --last;
    }
    kept.push_back(times[last]);
  }
  return kept;
}

}  // namespace sinew
