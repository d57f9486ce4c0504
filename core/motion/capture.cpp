#include "motion/capture.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "anatomy/read_anatomy.h"
#include "base/bounds.h"
#include "base/scalar.h"
#include "motion/performer.h"
#include "motion/source_rest.h"

namespace sinew {
namespace {

/// Seconds. Keys that are farther apart than this were posed, and not captured.
constexpr double kLongestFrame = 0.051;
constexpr double kLongestCalibration = 1;
/// How many frames are asked what the body is.
constexpr std::size_t kPolled = 40;

Skeleton posed(Skeleton skeleton, std::span<const JointPose> pose) {
  for (int j = 0; j < skeleton.size(); ++j) skeleton.positions[j] += pose[j].offset;
  return skeleton;
}

/// The rest pose, but for the little that squares its limbs; or a T or an A.
bool looksLikeCalibration(const Rig& rig, std::span<const JointPose> pose) {
  std::vector<Articulation> bends(pose.size());
  articulate(rig.skeleton, pose, bends);
  const auto bent = [](const Articulation& joint) { return angleOf(joint.rotation) > degrees(25); };
  if (std::ranges::none_of(std::span(bends).subspan(1), bent)) return true;
  if (rig.anatomy.body != BodyType::Humanoid) return false;
  const UprightRig figure(posed(rig.skeleton, pose), *tetrapodOf(rig.skeleton, rig.anatomy));
  const auto isStraight = [&](const Limb& limb) {
    return angleBetween(figure.upperBone(limb), figure.lowerBone(limb)) < degrees(20);
  };
  const auto& [left, right] = figure.roles.arms;
  return std::ranges::all_of(figure.roles.arms, isStraight) && std::ranges::all_of(figure.roles.legs, isStraight) &&
         angleBetween(figure.upperBone(left), figure.upperBone(right)) > degrees(60);
}

/// The keys of such a pose that a clip begins with, if it then jumps as it never does in the frames that follow.
std::size_t calibrationKeysOf(const Rig& rig, const Clip& clip) {
  constexpr std::size_t kFollowing = 8;
  const double size = boundsOf(rig.skeleton.positions).longestSide();
  const auto stepTo = [&](std::size_t key) {
    double sum = 0;
    for (int j = 0; j < rig.skeleton.size(); ++j) sum += distance(clip.key(key)[j].offset, clip.key(key - 1)[j].offset);
    return sum / rig.skeleton.size();
  };
  const std::vector<double>& times = clip.times;
  std::size_t first = 1;
  while (first < times.size() && times[first] < times[0] + kLongestCalibration && stepTo(first) < 1e-5 * size) ++first;
  if (first + 3 > times.size() || times[first + 1] - times[first - 1] > 2 * kLongestFrame) return 0;
  double following = 0;
  for (std::size_t k = first + 1; k < std::min(times.size(), first + 1 + kFollowing); ++k)
    following = std::max(following, stepTo(k));
  // A take may be quick, but it is not still for one frame and at full speed in the next.
  const bool jumps = stepTo(first) > std::max(0.03 * size, following + std::min(4 * following, 0.06 * size));
  return jumps && looksLikeCalibration(rig, clip.key(0)) ? first : 0;
}

int dropCalibration(Capture& capture) {
  std::size_t dropped = 0;
  for (Clip& clip : capture.clips) {
    const auto keys = static_cast<std::ptrdiff_t>(calibrationKeysOf(capture.rig, clip));
    if (keys == 0) continue;
    clip.poses.erase(clip.poses.begin(), clip.poses.begin() + keys * capture.rig.skeleton.size());
    clip.times.erase(clip.times.begin(), clip.times.begin() + keys);
    for (const double start = clip.times.front(); double& time : clip.times) time -= start;
    clip.loops = false;
    dropped += keys;
  }
  return static_cast<int>(dropped);
}

/// Whether nearly all of its bones lie along one axis, as when each is stored in its own joint's axes.
bool isFolded(const Skeleton& skeleton) {
  Vec3 along;
  double total = 0;
  for (int j = 0; j < skeleton.size(); ++j) {
    if (skeleton.parents[j] == kNoJoint || skeleton.parents[skeleton.parents[j]] == kNoJoint) continue;
    const Vec3 bone = skeleton.positions[j] - skeleton.positions[skeleton.parents[j]];
    total += length(bone);
    for (int axis = 0; axis < 3; ++axis) along[axis] += std::abs(bone[axis]) > 0.98 * length(bone) ? length(bone) : 0;
  }
  return std::max({along.x, along.y, along.z}) > 0.72 * total;
}

/// What one frame shows.
struct Reading {
  std::span<const JointPose> pose;
  Skeleton skeleton;
  Anatomy anatomy{};

  bool hasTail() const { return std::ranges::contains(anatomy.chains, ChainKind::Tail, &Chain::kind); }
  /// Capture puts its floor through the origin.
  bool standsOnFloor(Axis up) const {
    double lowest = Bounds::kFar;
    for (const Chain& chain : anatomy.chains) {
      for (const int joint : chain.joints) lowest = std::min(lowest, dot(skeleton.positions[joint], direction(up)));
    }
    const Limb leg = tetrapodOf(skeleton, anatomy)->legs[Left];
    return anatomy.upright.up == up && std::abs(lowest) < 0.25 * lengthOf(skeleton, leg);
  }
};

std::vector<Reading> framesOf(const Capture& capture) {
  std::size_t keys = 0;
  for (const Clip& clip : capture.clips) keys += clip.times.size();
  std::vector<Reading> frames;
  for (std::size_t count = 0; const Clip& clip : capture.clips) {
    for (std::size_t k = 0; k < clip.times.size(); ++k) {
      if (count++ % (1 + keys / kPolled) == 0)
        frames.push_back({clip.key(k), posed(capture.rig.skeleton, clip.key(k))});
    }
  }
  return frames;
}

/// Those that show the body which most do. A person on all fours passes for a beast with no tail.
std::vector<Reading> poll(std::vector<Reading> frames, Frame declared, bool folded) {
  const auto count = [&](BodyType type) {
    return std::ranges::count(frames, type, [](const Reading& frame) { return frame.anatomy.body; });
  };
  for (Reading& frame : frames) frame.anatomy = readAnatomy(frame.skeleton, declared);
  const bool beast =
      count(BodyType::Quadruped) > count(BodyType::Humanoid) && std::ranges::any_of(frames, &Reading::hasTail);
  const Frame onItsSide{declared.forward, declared.up};
  for (const Frame frame : {onItsSide, Frame{nearestAxis(declared.left()), declared.up}}) {
    if (beast || !folded || count(BodyType::Humanoid) > 0) break;
    for (Reading& each : frames) {
      if (Anatomy read = readAnatomy(each.skeleton, frame, {}, BodyType::Humanoid); read.body == BodyType::Humanoid)
        each.anatomy = std::move(read);
    }
  }
  const BodyType type = beast || count(BodyType::Humanoid) == 0 ? BodyType::Quadruped : BodyType::Humanoid;
  std::erase_if(frames, [&](const Reading& frame) { return frame.anatomy.body != type; });
  return frames;
}

/// The roles that most frames give. A frame with no toes cannot tell left from right, but knees bend forward.
std::vector<Role> rolesIn(std::span<const Reading> frames) {
  const auto agreeing = [&](const Reading& one) {
    return std::ranges::count_if(frames,
                                 [&](const Reading& other) { return one.anatomy.roles == other.anatomy.roles; });
  };
  const Reading& usual = *std::ranges::max_element(frames, {}, agreeing);
  const std::array<Limb, 2> legs = tetrapodOf(usual.skeleton, usual.anatomy)->legs;
  double forward = 0;
  for (const Reading& frame : frames) {
    const std::vector<Vec3>& at = frame.skeleton.positions;
    for (const Limb& leg : legs) {
      forward += dot(cross(normalized(at[leg.lower] - at[leg.upper]), normalized(at[leg.end] - at[leg.lower])),
                     normalized(at[legs[Left].upper] - at[legs[Right].upper]));
    }
  }
  std::vector<Role> roles = usual.anatomy.roles;
  for (Role& role : roles) {
    if (role.side && legs[Left].tip == kNoJoint && forward < 0) role.side = role.side == Left ? Right : Left;
  }
  return roles;
}

/// Makes `pose` the rest, and leaves every joint where the clips had it.
void restIn(const std::vector<JointPose>& pose, Capture& capture) {
  capture.rig.skeleton = posed(std::move(capture.rig.skeleton), pose);
  capture.axes.resize(pose.size());
  for (std::size_t j = 0; j < pose.size(); ++j) capture.axes[j] = normalized(pose[j].rotation * capture.axes[j]);
  for (Clip& clip : capture.clips) {
    for (std::size_t k = 0; k < clip.times.size(); ++k) {
      for (std::size_t j = 0; JointPose& joint : clip.key(k)) {
        joint = {joint.rotation * conjugate(pose[j].rotation), joint.offset - pose[j].offset};
        ++j;
      }
    }
  }
}

/// Brings it from resting in one of its frames to standing on the floor, over `place`.
void standOver(Vec3 place, Capture& capture) {
  const auto& [skeleton, anatomy] = capture.rig;
  const Frame frame = anatomy.upright;
  UprightRig rig(skeleton, *tetrapodOf(skeleton, anatomy));
  std::vector<Playback> played;
  played.reserve(capture.clips.size());
  for (const Clip& clip : capture.clips) played.emplace_back(clip, skeleton, frame);
  std::optional<Quat> headAxes;
  if (!rig.roles.neck.empty()) headAxes = frame.uprighting() * capture.axes[rig.roles.neck.back()];
  std::vector<JointPose> pose = standingPoseOf(rig, played, {true, true, true}, headAxes);
  rig.skeleton = posed(rig.skeleton, pose);
  Vec3 shift = frame.toUpright(place) - rig.at(rig.roles.hips());
  shift.y = -performerOf(rig).floor;
  for (auto& [rotation, offset] : pose) {
    rotation = frame.fromUpright(rotation);
    offset = frame.fromUpright(offset + shift);
  }
  restIn(pose, capture);
}

bool restFromFrames(Capture& capture, Frame declared) {
  const Rig filed = capture.rig;
  const BodyType type = filed.anatomy.body;
  const bool humanoid = type == BodyType::Humanoid;
  const bool neutral = humanoid && !posedPartsOf({filed.skeleton, *tetrapodOf(filed.skeleton, filed.anatomy)}).any();
  if (neutral && filed.anatomy.upright.up == declared.up) return false;
  const bool folded = !neutral && isFolded(filed.skeleton);
  const std::vector<Reading> all = framesOf(capture);
  const std::vector<Reading> frames = poll(all, declared, folded);
  if (frames.empty()) return false;

  const auto mostly = [&](const auto& holds) { return 2 * std::ranges::count_if(frames, holds) > std::ssize(all); };
  const auto standsAlong = [&](Axis up) { return mostly([&](const Reading& one) { return one.standsOnFloor(up); }); };
  const BodyType shown = frames.front().anatomy.body;
  const bool misread = !humanoid && shown != type && (type == BodyType::Creature || !frames.front().hasTail()) &&
                       mostly([&](const Reading& one) { return one.anatomy.upright.up == declared.up; });
  const bool tipped = shown == type && filed.anatomy.upright.up != declared.up && standsAlong(declared.up);
  // A rest that was caught in mid-turn does not say which way is forward.
  const Frame rests = filed.anatomy.upright;
  const bool turned = humanoid && shown == type && rests.up == declared.up && rests.forward != declared.forward &&
                      rests.forward != frames.front().anatomy.upright.forward;
  if (!folded && !misread && !tipped && !turned) return false;

  const auto isUpright = [&](const Reading& one) { return one.anatomy.upright.up == declared.up; };
  const bool zUp = std::ranges::none_of(frames, isUpright) && standsAlong(Axis::PlusZ);
  const std::vector<Role> roles = rolesIn(frames);
  restIn({frames.front().pose.begin(), frames.front().pose.end()}, capture);
  capture.rig.anatomy =
      anatomyOf(capture.rig.skeleton, shown, zUp ? Frame{Axis::PlusZ, Axis::MinusY} : declared, roles);
  standOver(filed.skeleton.positions[capture.rig.anatomy.chains.front().joints.front()], capture);
  return true;
}

}  // namespace

Capture repairCapture(Capture capture, std::optional<Frame> declared) {
  validate(capture.rig.anatomy, capture.rig.skeleton);
  for (const Clip& clip : capture.clips) validate(clip, capture.rig.skeleton);
  int dropped = dropCalibration(capture);
  if (declared && !capture.clips.empty() && restFromFrames(capture, *declared)) {
    capture.repairs.push_back(
        {"rest-from-frames", 1, "The skeleton's rest pose shows no standing body, so one was read from its frames."});
    dropped += dropCalibration(capture);
  }
  if (dropped > 0) {
    capture.repairs.push_back({"calibration-dropped", dropped,
                               "The motion began with a calibration pose, such as a T-pose, which was left out."});
  }
  return capture.repairs.empty() ? Capture{} : std::move(capture);
}

}  // namespace sinew
