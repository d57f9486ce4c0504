#include "export/engine_clips.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/limits.h"
#include "base/scalar.h"
#include "clips/stage.h"

namespace sinew {
namespace {

/// In sizes: how far a loop, and any other clip, must go to be travelling.
constexpr double kLeastLap = 0.02;
constexpr double kLeastWay = 0.25;
/// In sizes: hips that keep this near to a steady straight path are only swaying about it.
constexpr double kHipSway = 0.15;
/// Hips that turn less than this are only swinging about one heading.
constexpr double kHipSwing = degrees(40);
/// Seconds over which a path and a heading are averaged, so that each step's own sway cancels.
constexpr double kPathSeconds = 0.8;
constexpr double kHeadingSeconds = 1.2;

/// A Hann window over the curve, which goes on past each end as its own reflection, and so keeps its ends.
template <class Value>
std::vector<Value> evenedOut(std::span<const double> times, const std::vector<Value>& values, double seconds) {
  const auto within = [&](double time) {
    const auto next = std::ranges::upper_bound(times.begin() + 1, times.end() - 1, time) - times.begin();
    const double share = std::clamp((time - times[next - 1]) / (times[next] - times[next - 1]), 0.0, 1.0);
    return values[next - 1] + (values[next] - values[next - 1]) * share;
  };
  const auto at = [&](double time) {
    const double end = std::clamp(time, times.front(), times.back());
    return end == time ? within(time) : within(end) * 2 - within(2 * end - time);
  };
  constexpr int kTaps = 12;
  std::vector<Value> even(values.size());
  for (int tap = -kTaps; tap <= kTaps; ++tap) {
    const double share = static_cast<double>(tap) / kTaps;
    const double weight = (1 + std::cos(kPi * share)) / (2 * kTaps);
    for (std::size_t k = 0; k < even.size(); ++k) even[k] += at(times[k] + share * seconds / 2) * weight;
  }
  return even;
}

/// One that sits down or falls over leaves a foot where it was.
bool goesSomewhere(const Stage& stage, const Anatomy& anatomy, const Clip& clip) {
  double least = length(stage.travelOf(clip));
  if (clip.loops) return least > kLeastLap * stage.size();
  for (const Chain& chain : anatomy.chains) {
    const int foot = chain.joints.back();
    const Vec3 way = clip.key(clip.times.size() - 1)[foot].offset - clip.key(0)[foot].offset;
    if (chain.kind == ChainKind::Leg) least = std::min(least, std::hypot(way.x, way.z));
  }
  return least > kLeastWay * stage.size();
}

/// With no jump at a half turn. Hips that are upside down face no way, so they keep the one that they had.
std::vector<double> facingsOf(const Stage& stage, const Clip& clip) {
  std::vector<double> facings;
  for (std::size_t k = 0; k < clip.times.size(); ++k) {
    const double before = facings.empty() ? 0 : facings.back();
    const bool upright = (clip.key(k)[stage.hips()].rotation * kUnitY).y > -0.3;
    facings.push_back(before + (upright ? withinHalfTurn(stage.facingOf(clip.key(k)) - before) : 0));
  }
  return facings;
}

/// Where the root is and which way it faces, at each key.
struct Course {
  std::vector<Vec3> places;
  std::vector<double> headings;
};

Course courseOf(const Stage& stage, const Anatomy& anatomy, const Clip& clip) {
  const std::size_t keys = clip.times.size();
  Course course{std::vector<Vec3>(keys), std::vector<double>(keys)};
  if (keys < 2) return course;
  const Vec3 start = stage.placeOf(clip.key(0));
  const Vec3 travel = stage.travelOf(clip);
  std::vector<Vec3> places;
  double stray = 0;
  for (std::size_t k = 0; k < keys; ++k) {
    places.push_back(stage.placeOf(clip.key(k)));
    course.places[k] = start + travel * (clip.times[k] / clip.duration());
    stray = std::max(stray, distance(places[k], course.places[k]));
  }
  const bool straight = stray < kHipSway * stage.size();
  const bool travels = goesSomewhere(stage, anatomy, clip);
  if (!straight) course.places = evenedOut(clip.times, places, kPathSeconds);
  // A clip that begins within a sway of the origin was made there.
  const Vec3 origin = length(start) < kLeastWay * stage.size() ? start : Vec3{};
  for (Vec3& place : course.places) place = travels ? place - origin : Vec3{};

  const std::vector<double> facings = evenedOut(clip.times, facingsOf(stage, clip), kHeadingSeconds);
  const auto [least, most] = std::ranges::minmax(facings);
  const bool turnsRound = std::abs(facings.back() - facings.front()) > kHipSwing;
  if (travels ? turnsRound || (!clip.loops && most - least > 2 * kHipSwing) : turnsRound && straight) {
    const double stance = std::abs(facings.front()) < kHipSwing ? facings.front() : 0;
    std::ranges::transform(facings, course.headings.begin(), [&](double facing) { return facing - stance; });
  } else if (const double facing = (least + most) / 2; travels && std::abs(facing) > kHipSwing) {
    // It goes forward, backward or sideways.
    const double bearing = std::atan2(travel.x, travel.z);
    std::ranges::fill(course.headings, bearing - kPi / 2 * std::round(withinHalfTurn(bearing - facing) / (kPi / 2)));
  }
  return course;
}

void takeSkinOffRoot(Character& character) {
  auto& [anatomy, mesh, skeleton, weights] = character.body;
  const int count = skeleton.size();
  bool skinned = false;
  for (auto& [joints, shares] : weights) {
    for (int slot = 0; slot < kMaxInfluences && shares[slot] > 0; ++slot) {
      if (joints[slot] != 0) continue;
      joints[slot] = static_cast<std::uint16_t>(count);
      skinned = true;
    }
  }
  if (!skinned) return;
  skeleton.parents.push_back(0);
  skeleton.positions.push_back(skeleton.positions[0]);
  if (!anatomy.roles.empty()) anatomy.roles.emplace_back();
  auto& [names, axes] = character.labels;
  if (!names.empty()) names.emplace_back("Base");
  if (!axes.empty()) axes.push_back(axes[0]);
  const auto widen = [&](std::vector<JointPose>& poses) {
    std::vector<JointPose> wider;
    for (std::size_t at = 0; at < poses.size(); at += count) {
      wider.append_range(std::span(poses).subspan(at, count));
      wider.push_back(poses[at]);
    }
    poses = std::move(wider);
  };
  for (Clip& clip : character.clips) widen(clip.poses);
  widen(character.loosePoses);
}

}  // namespace

void moveRoot(const Rig& rig, Clip& clip) {
  Stage stage(rig);
  const Clip upright = stage.enter(clip);
  const Course course = courseOf(stage, rig.anatomy, upright);
  const Frame frame = rig.anatomy.upright;
  const std::size_t added = upright.times.size() - clip.times.size();
  for (std::size_t k = 0; k < clip.times.size(); ++k) {
    clip.key(k)[0] = {frame.fromUpright(axisAngle(kUnitY, course.headings[k + added])),
                      frame.fromUpright(course.places[k + added])};
  }
}

Character withRootMotion(Character character) {
  validate(character);
  const Rig rig{character.body.skeleton, character.body.anatomy};
  if (rig.skeleton.size() < 2) return character;
  const int hips = Stage(rig).hips();
  if (hips == 0 || !isWithin(rig.skeleton, hips, 0)) return character;
  takeSkinOffRoot(character);
  const Rig rooted{character.body.skeleton, character.body.anatomy};
  for (Clip& clip : character.clips) moveRoot(rooted, clip);
  return character;
}

Clip atFrameRate(const Skeleton& skeleton, const Clip& clip, double framesPerSecond) {
  validate(clip, skeleton);
  if (std::isnan(framesPerSecond) || framesPerSecond < 1 || framesPerSecond > 240)
    throw Error(ErrorCode::BadInput, "A frame rate is from 1 to 240.");
  const double least = clip.times.size() > 1 ? 1 : 0;
  const double frames = std::max(least, std::round(clip.duration() * framesPerSecond));
  const auto keys = static_cast<std::size_t>(frames) + 1;
  checkLimit(std::uint64_t{keys} * skeleton.size(), kLimits.jointPoses, "joint poses");
  Clip even{clip.name, clip.loops, std::vector<double>(keys), std::vector<JointPose>(keys * skeleton.size())};
  for (std::size_t k = 0; k < keys; ++k) {
    even.times[k] = static_cast<double>(k) / framesPerSecond;
    samplePose(skeleton, clip, static_cast<double>(k) / std::max(frames, 1.0) * clip.duration(), even.key(k));
  }
  return even;
}

}  // namespace sinew
