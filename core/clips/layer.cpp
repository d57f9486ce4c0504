#include "clips/layer.h"

#include <algorithm>
#include <cmath>

#include "anatomy/tetrapod.h"
#include "base/error.h"
#include "clips/stage.h"
#include "edit/require_joint.h"

namespace sinew {
namespace {

/// Seconds over which the hips' turn is averaged, which is about a stride.
constexpr double kSteadying = 1;
constexpr double kHandingBack = 0.25;
/// A top whose hips begin less turned than this is in a stance, and was made facing forward.
constexpr double kWidestStance = degrees(60);

struct Mask {
  std::vector<bool> joints;
  std::vector<int> spine;  ///< Those of a humanoid's, if the whole of its upper body is taken.
};

Mask maskOf(const Rig& rig, std::optional<int> from) {
  const Skeleton& skeleton = rig.skeleton;
  Mask mask{std::vector<bool>(skeleton.size()), {}};
  std::vector<int> roots;
  if (from) {
    requireJoint(skeleton, *from);
    roots = {*from};
  } else if (rig.anatomy.body == BodyType::Humanoid) {
    const Tetrapod body = requireHumanoid(skeleton, rig.anatomy, "The rig");
    const auto isAboveLegs = [&](int joint) { return !isWithin(skeleton, body.pelvis, joint); };
    std::ranges::copy_if(body.spine, std::back_inserter(mask.spine), isAboveLegs);
    roots = mask.spine;
    roots.insert(roots.end(), body.neck.begin(), body.neck.end());
    for (const Limb& arm : body.arms) roots.insert(roots.end(), {arm.girdle, arm.upper});
  } else {
    for (const Chain& chain : rig.anatomy.chains) {
      if (chain.kind == ChainKind::Head) roots.push_back(chain.joints.front());
    }
  }
  if (roots.empty())
    throw Error(ErrorCode::Unsupported,
                "This body has no head to take from the other clip; name a joint to layer from.");
  for (int j = 0; j < skeleton.size(); ++j)
    mask.joints[j] =
        std::ranges::contains(roots, j) || (skeleton.parents[j] != kNoJoint && mask.joints[skeleton.parents[j]]);
  return mask;
}

/// How the hips are turned about a moment, without the swing of each step.
Quat steadyHips(const Stage& stage, const Clip& clip, double seconds) {
  constexpr int kSamples = 12;
  Quat sum{0, 0, 0, 0};
  for (int i = 0; i < kSamples; ++i) {
    double time = seconds + kSteadying * ((i + 0.5) / kSamples - 0.5);
    time = clip.loops ? time - clip.duration() * std::floor(time / clip.duration()) : time;
    const auto after = static_cast<std::size_t>(std::ranges::upper_bound(clip.times, time) - clip.times.begin());
    const std::size_t a = std::max<std::size_t>(after, 1) - 1;
    const std::size_t b = std::min(after, clip.times.size() - 1);
    const double share = a == b ? 0 : (time - clip.times[a]) / (clip.times[b] - clip.times[a]);
    sum =
        sum + inHemisphereOf(slerp(clip.key(a)[stage.hips()].rotation, clip.key(b)[stage.hips()].rotation, share), sum);
  }
  return normalized(sum);
}

/// Shares out along the spine the turn that brings the chest to `wanted`. `pose` is what `joints` compose to.
void aimChest(const Skeleton& skeleton, std::span<const int> spine, std::span<const JointPose> pose, Quat wanted,
              std::span<Articulation> joints) {
  const Quat step = slerp({}, wanted * conjugate(pose[spine.back()].rotation), 1.0 / static_cast<double>(spine.size()));
  for (const int joint : spine) {
    const Quat above = pose[skeleton.parents[joint]].rotation;
    joints[joint].rotation = conjugate(above) * step * above * joints[joint].rotation;
  }
}

double lengthOfBoth(const Clip& base, const Clip& top) {
  if (!base.loops) return std::max(base.duration(), top.duration());
  const double laps = top.duration() / base.duration();
  return base.duration() * std::max(1.0, top.loops ? std::round(laps) : std::ceil(laps - 1e-6));
}

}  // namespace

Clip layered(const Rig& rig, const Clip& base, const Clip& top, std::optional<int> from) {
  Stage stage(rig);
  const Skeleton& skeleton = stage.skeleton();
  const Mask mask = maskOf(rig, from);
  const Clip under = stage.enter(base);
  const Clip over = stage.enter(top);
  const double seconds = lengthOfBoth(under, over);
  // A single pose is held throughout.
  const bool endless = over.loops || over.duration() == 0;
  Clip both = stage.blank(base.name, seconds);
  both.loops = under.loops && endless;
  const double pace =
      both.loops && over.loops ? std::max(1.0, std::round(seconds / over.duration())) * over.duration() / seconds : 1;
  const double facing = stage.facingOf(over.key(0));
  const Quat unturn = axisAngle(kUnitY, std::abs(facing) < kWidestStance ? 0 : -facing);

  std::vector<JointPose> upper(skeleton.size());
  std::vector<Articulation> own(skeleton.size());
  std::vector<Articulation> joints(skeleton.size());
  for (std::size_t k = 0; k < both.times.size(); ++k) {
    const double time = both.times[k];
    const std::span<JointPose> pose = both.key(k);
    stage.play(under, time, pose);
    stage.play(over, time * pace, upper);
    articulate(skeleton, pose, own);
    articulate(skeleton, upper, joints);
    for (int j = 0; j < skeleton.size(); ++j) joints[j] = mask.joints[j] ? joints[j] : own[j];
    if (!mask.spine.empty()) {
      compose(skeleton, joints, pose);
      aimChest(skeleton, mask.spine, pose, steadyHips(stage, under, time) * unturn * upper[mask.spine.back()].rotation,
               joints);
    }
    const double ended = endless ? 0 : smoothstep(over.duration(), over.duration() + kHandingBack, time);
    for (int j = 0; j < skeleton.size(); ++j) joints[j] = blended(joints[j], own[j], ended);
    compose(skeleton, joints, pose);
  }
  return stage.leave(std::move(both));
}

}  // namespace sinew
