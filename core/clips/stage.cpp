#include "clips/stage.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/bounds.h"
#include "base/limits.h"
#include "base/reach.h"

namespace sinew {
namespace {

constexpr double kMostKeysPerSecond = 120;
/// In metres and in radians. Less than an NXA keeps.
constexpr double kStill = 1e-6;
/// A velocity is measured over this many seconds, and counts as the distance that it covers in `kLookAhead`.
constexpr double kVelocitySpan = 1.0 / 15;
constexpr double kLookAhead = 0.12;

bool keepsStill(const Clip& clip, int joint) {
  const JointPose first = clip.key(0)[joint];
  for (std::size_t k = 1; k < clip.times.size(); ++k) {
    const auto& [rotation, offset] = clip.key(k)[joint];
    if (distance(offset, first.offset) > kStill || angleOf(conjugate(rotation) * first.rotation) > kStill) return false;
  }
  return true;
}

/// Fingers would outvote the limbs, and hair follows the rest.
std::vector<int> tellingJoints(const Rig& rig) {
  std::vector<int> joints;
  for (const Chain& chain : rig.anatomy.chains) {
    if (chain.kind != ChainKind::Finger && chain.kind != ChainKind::Hair && chain.kind != ChainKind::Cloth)
      joints.insert(joints.end(), chain.joints.begin(), chain.joints.end());
  }
  if (joints.size() > 1) return joints;
  joints.resize(rig.skeleton.size());
  std::iota(joints.begin(), joints.end(), 0);  // NOLINT(modernize-use-ranges): libc++ has no ranges::iota.
  return joints;
}

}  // namespace

Stage::Stage(const Rig& rig) : frame_(rig.anatomy.upright) {
  requireJoints(rig.skeleton);
  validate(rig.anatomy, rig.skeleton);
  skeleton_ = toUpright(rig.skeleton, frame_);
  if (!rig.anatomy.chains.empty()) hips_ = rig.anatomy.chains.front().joints.front();
  size_ = std::max(boundsOf(skeleton_.positions).longestSide() / 2, kShortest);
  stays_.resize(skeleton_.size());
  for (int j = skeleton_.parents[hips_]; j != kNoJoint; j = skeleton_.parents[j]) stays_[j] = true;
  telling_ = tellingJoints(rig);
}

Clip Stage::enter(Clip clip) {
  validate(clip, skeleton_);
  for (auto& [rotation, offset] : clip.poses) {
    rotation = normalized(frame_.toUpright(rotation));
    offset = frame_.toUpright(offset);
  }
  if (clip.times.front() > 1e-5) {
    const std::vector<JointPose> first(clip.key(0).begin(), clip.key(0).end());
    clip.poses.insert(clip.poses.begin(), first.begin(), first.end());
    clip.times.insert(clip.times.begin(), 0);
  }
  clip.times.front() = 0;
  clip.loops = clip.loops && clip.duration() > 0;
  for (int j = 0; j < hips_; ++j) {
    const int parent = skeleton_.parents[j];
    stays_[j] = stays_[j] && (parent == kNoJoint || stays_[parent]) && keepsStill(clip, j);
  }
  if (clip.duration() > 0) {
    const double rate = std::round(static_cast<double>(clip.times.size() - 1) / clip.duration());
    keysPerSecond_ = std::clamp(rate, keysPerSecond_, kMostKeysPerSecond);
  }
  return clip;
}

Clip Stage::leave(Clip clip) const {
  for (auto& [rotation, offset] : clip.poses) {
    rotation = frame_.fromUpright(normalized(rotation));
    offset = frame_.fromUpright(offset);
  }
  validate(clip, skeleton_);
  return clip;
}

Clip Stage::blank(const std::string& name, double seconds) const {
  checkLimit(static_cast<std::uint64_t>(seconds), kLimits.clipSeconds, "seconds of a clip");
  const auto steps = static_cast<std::size_t>(std::lround(seconds * keysPerSecond_));
  checkLimit(std::uint64_t{steps + 1} * skeleton_.size(), kLimits.jointPoses, "joint poses");
  Clip clip{name, false, std::vector<double>(steps + 1), std::vector<JointPose>((steps + 1) * skeleton_.size())};
  for (std::size_t k = 1; k <= steps; ++k)
    clip.times[k] = static_cast<double>(k) / static_cast<double>(steps) * seconds;
  return clip;
}

double Stage::facingOf(std::span<const JointPose> pose) const {
  const Quat turn = pose[hips_].rotation;
  return withinHalfTurn(2 * std::atan2(turn.y, turn.w));
}

double Stage::facingOf(const Clip& clip, double from, double to) const {
  constexpr int kSamples = 32;
  std::vector<JointPose> pose(skeleton_.size());
  Vec3 ahead;
  for (int i = 0; i < kSamples; ++i) {
    play(clip, std::lerp(from, to, (i + 0.5) / kSamples), pose);
    ahead += axisAngle(kUnitY, facingOf(pose)) * kUnitZ;
  }
  return std::atan2(ahead.x, ahead.z);
}

void Stage::stand(std::span<JointPose> pose, double yaw, Vec3 place) const {
  const Quat turn = axisAngle(kUnitY, yaw);
  const Vec3 from = skeleton_.positions[hips_] + placeOf(pose);
  const Vec3 to = skeleton_.positions[hips_] + place;
  for (int j = 0; j < skeleton_.size(); ++j) {
    if (stays_[j]) continue;
    const Vec3 bound = skeleton_.positions[j];
    pose[j] = {turn * pose[j].rotation, to + turn * (bound + pose[j].offset - from) - bound};
  }
}

void Stage::play(const Clip& clip, double seconds, std::span<JointPose> out) const {
  const double laps = clip.loops ? std::floor(seconds / clip.duration()) : 0;
  samplePose(skeleton_, clip, seconds - laps * clip.duration(), out);
  if (laps != 0) stand(out, 0, placeOf(out) + travelOf(clip) * laps);
}

std::vector<Vec3> Stage::shapeAt(const Clip& clip, double seconds) const {
  std::vector<JointPose> now(skeleton_.size());
  std::vector<JointPose> before(now.size());
  std::vector<JointPose> after(now.size());
  const double centred = seconds - kVelocitySpan / 2;
  const double from = clip.loops ? centred : std::max(0.0, std::min(centred, clip.duration() - kVelocitySpan));
  play(clip, seconds, now);
  play(clip, from, before);
  play(clip, from + kVelocitySpan, after);
  const Vec3 place = skeleton_.positions[hips_] + placeOf(now);
  const Vec3 travel = placeOf(after) - placeOf(before);
  std::vector<Vec3> shape;
  for (const int j : telling_) {
    shape.push_back((skeleton_.positions[j] + now[j].offset - place) / size_);
    shape.push_back((after[j].offset - before[j].offset - travel) * (kLookAhead / kVelocitySpan / size_));
  }
  return shape;
}

double shapeDistance(std::span<const Vec3> a, std::span<const Vec3> b) {
  double sum = 0;
  for (std::size_t i = 0; i < a.size(); ++i) sum += squaredDistance(a[i], b[i]);
  return std::sqrt(sum / static_cast<double>(a.size()));
}

double withinHalfTurn(double radians) { return std::remainder(radians, 2 * kPi); }

Vec3 rotationVector(Quat rotation) {
  return normalized(inHemisphereOf(rotation, Quat{}).imaginary()) * angleOf(rotation);
}

Quat rotationAbout(Vec3 vector) { return axisAngle(normalized(vector), length(vector)); }

Articulation blended(const Articulation& from, const Articulation& to, double share) {
  return {slerp(from.rotation, to.rotation, share), lerp(from.shift, to.shift, share)};
}

}  // namespace sinew
