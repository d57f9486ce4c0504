#include "dyna/swing.h"

#include <algorithm>
#include <cmath>

#include "base/limits.h"
#include "base/scalar.h"
#include "dyna/chain_solver.h"

namespace sinew {
namespace {

constexpr double kStepsPerSecond = 120;
constexpr double kLongestGap = 1.0 / 30;
/// Seconds to get from the bind pose into the clip's first, and then to forget that.
constexpr double kEntry = 0.6;
constexpr double kSettling = 1.5;

/// The keys, with as many more between them as it takes.
std::vector<double> closeKeys(const std::vector<double>& keys) {
  std::vector<double> times{keys.front()};
  for (std::size_t k = 1; k < keys.size(); ++k) {
    const int parts = static_cast<int>(std::ceil((keys[k] - keys[k - 1]) / kLongestGap - 0.01));
    for (int part = 1; part < parts; ++part)
      times.push_back(std::lerp(keys[k - 1], keys[k], static_cast<double>(part) / parts));
    times.push_back(keys[k]);
  }
  return times;
}

/// Steps the chains through a clip at an even rate, whatever its keys.
class Player {
 public:
  Player(const Body& body, const Springs& springs, const Clip& clip)
      : skeleton_(body.skeleton),
        clip_(clip),
        solver_(body, springs),
        steps_(static_cast<int>(std::lround(clip.duration() * kStepsPerSecond))),
        loops_(clip.loops && steps_ > 1),
        stepSeconds_(steps_ > 1 ? clip.duration() / steps_ : 1 / kStepsPerSecond),
        pose_(skeleton_.size()),
        now_(skeleton_.size()) {
    const int laps = loops_ ? static_cast<int>(std::ceil(kSettling / clip.duration())) : 0;
    step_ = loops_ ? -laps * steps_ : -static_cast<int>(kSettling * kStepsPerSecond);
    const Vec3 start = animatedAt(step_).front().shift;
    const Vec3 up = direction(body.anatomy.upright.up);
    origin_ = start - up * dot(start, up);
    enter();
    articulate(skeleton_, solver_.pose(), now_);
  }

  /// Each joint's turn against its parent. The times must not go back.
  std::vector<Quat> turnsAt(double seconds) {
    while (step_ * stepSeconds_ <= seconds) {
      before_ = now_;
      solver_.advance(animatedAt(++step_), stepSeconds_);
      articulate(skeleton_, solver_.pose(), now_);
    }
    std::vector<Quat> turns(now_.size());
    const double share = seconds / stepSeconds_ - (step_ - 1);
    for (std::size_t j = 0; j < turns.size(); ++j) turns[j] = slerp(before_[j].rotation, now_[j].rotation, share);
    return turns;
  }

 private:
  /// A skirt must be lifted by the knees, even in a clip that begins seated.
  void enter() {
    const std::vector<Articulation> first = animatedAt(step_);
    std::vector<Articulation> partly = first;
    for (int step = 1; step * stepSeconds_ < kEntry + stepSeconds_; ++step) {
      const double share = smoothstep(0, kEntry, step * stepSeconds_);
      for (std::size_t j = 0; j < first.size(); ++j)
        partly[j] = {slerp({}, first[j].rotation, share), first[j].shift * share};
      solver_.advance(partly, stepSeconds_);
    }
  }

  /// Each lap of a loop starts where the last ended.
  std::vector<Articulation> animatedAt(int step) {
    const double laps = loops_ ? std::floor(static_cast<double>(step) / steps_) : 0;
    samplePose(skeleton_, clip_, step * stepSeconds_ - laps * clip_.duration(), pose_);
    for (JointPose& pose : pose_) pose.offset += travelOf(clip_) * laps - origin_;
    std::vector<Articulation> animated(pose_.size());
    articulate(skeleton_, pose_, animated);
    return animated;
  }

  const Skeleton& skeleton_;
  const Clip& clip_;
  ChainSolver solver_;
  int steps_;
  bool loops_;
  double stepSeconds_;
  int step_ = 0;
  std::vector<JointPose> pose_;
  Vec3 origin_;  ///< Where on the floor the lead-in begins. The solver does so at the bind pose's place.
  std::vector<Articulation> before_;
  std::vector<Articulation> now_;
};

}  // namespace

Clip swungClip(const Body& body, const Springs& springs, const Clip& clip) {
  if (springs.chains.empty()) return clip;
  const Skeleton& skeleton = body.skeleton;
  requireSkin(body);
  validate(springs, skeleton);
  validate(clip, skeleton);
  Clip swung{clip.name, clip.loops, closeKeys(clip.times), {}};
  checkLimit(std::uint64_t{swung.times.size()} * skeleton.size(), kLimits.jointPoses, "joint poses");
  swung.poses.resize(swung.times.size() * skeleton.size());

  Player player(body, springs, clip);
  std::vector<std::vector<Quat>> turns;
  turns.reserve(swung.times.size());
  for (const double seconds : swung.times) turns.push_back(player.turnsAt(seconds));

  const std::vector<bool> swinging = swingingJoints(springs, skeleton.size());
  std::vector<Articulation> joints(skeleton.size());
  for (std::size_t k = 0; k < swung.times.size(); ++k) {
    samplePose(skeleton, clip, swung.times[k], swung.key(k));
    articulate(skeleton, swung.key(k), joints);
    // No two laps are quite alike, so what is left over at the end is taken out on the way there.
    const double closing = clip.loops && clip.duration() > 0 ? smoothstep(0.5, 1, swung.times[k] / clip.duration()) : 0;
    for (int j = 0; j < skeleton.size(); ++j) {
      if (swinging[j])
        joints[j].rotation = slerp({}, turns.front()[j] * conjugate(turns.back()[j]), closing) * turns[k][j];
    }
    compose(skeleton, joints, swung.key(k));
  }
  return swung;
}

}  // namespace sinew
