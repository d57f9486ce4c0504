#include "motion/foot_plant.h"

#include <algorithm>
#include <cmath>

#include "base/bounds.h"
#include "base/scalar.h"
#include "motion/two_bone_ik.h"

namespace sinew {
namespace {

// In leg lengths, and leg lengths a second.
constexpr double kPlantedSpeed = 0.35;
/// In a clip that is played in place, a planted foot slides along at about its lowest height.
constexpr double kSkimming = 0.025;
constexpr double kOnTheFloor = 0.12;
constexpr double kMostDrop = 0.25;
/// Seconds over which a correction fades in and out, and over which the hips sink and rise.
constexpr double kFade = 0.25;
/// Seconds either side of a key over which speed is measured, since capture is noisy.
constexpr double kSpeedWindow = 0.02;

using Path = std::vector<Vec3>;

Path pathOf(const UprightRig& rig, const Clip& clip, int joint, double scale = 1) {
  Path path(clip.times.size());
  for (std::size_t k = 0; k < path.size(); ++k) path[k] = rig.at(joint, clip.key(k)) * scale;
  return path;
}

double lowestOf(const Path& path) { return std::ranges::min(path, {}, &Vec3::y).y; }

/// Whether it is slow just before the key or just after.
bool restsAt(const Path& path, const std::vector<double>& times, std::size_t key, double speed) {
  std::size_t before = key;
  std::size_t after = key;
  while (before > 0 && times[key] - times[before] < kSpeedWindow) --before;
  while (after + 1 < times.size() && times[after] - times[key] < kSpeedWindow) ++after;
  const auto slow = [&](std::size_t a, std::size_t b) {
    return a != b && distance(path[a], path[b]) < speed * (times[b] - times[a]);
  };
  return slow(before, key) || slow(key, after);
}

/// From `first` to `last`, inclusive.
struct Contact {
  std::size_t first = 0;
  std::size_t last = 0;
};

std::vector<Contact> contactsOf(const Path& sole, const Path& toes, const std::vector<double>& times, double leg) {
  const double floor = lowestOf(sole);
  std::vector<Contact> contacts;
  for (std::size_t k = 0; k < sole.size(); ++k) {
    const bool planted = restsAt(sole, times, k, kPlantedSpeed * leg) || restsAt(toes, times, k, kPlantedSpeed * leg) ||
                         sole[k].y < floor + kSkimming * leg;
    if (!planted) continue;
    if (contacts.empty() || contacts.back().last + 1 != k) contacts.push_back({k, k});
    contacts.back().last = k;
  }
  std::erase_if(contacts, [](const Contact& contact) { return contact.first == contact.last; });
  return contacts;
}

void easeBetween(std::span<const Contact> contacts, const Path& free, const std::vector<double>& times, Path& goals) {
  for (std::size_t gap = 0; gap <= contacts.size(); ++gap) {
    const bool opens = gap == 0;
    const bool closes = gap == contacts.size();
    const std::size_t from = opens ? 0 : contacts[gap - 1].last;
    const std::size_t to = closes ? goals.size() - 1 : contacts[gap].first;
    const double fade = opens || closes ? kFade : std::min(kFade, times[to] - times[from]);
    const Vec3 leaving = opens ? Vec3{} : goals[from] - free[from];
    const Vec3 landing = closes ? Vec3{} : goals[to] - free[to];
    for (std::size_t k = opens ? 0 : from + 1; k < (closes ? goals.size() : to); ++k) {
      goals[k] +=
          leaving * smoothstep(fade, 0, times[k] - times[from]) + landing * smoothstep(fade, 0, times[to] - times[k]);
    }
  }
}

/// Where a sole should be. Through each contact it keeps one offset from the source's `wanted` path, so that it moves
/// just as that does; on the floor, the offset's height is `floorLift`. Between contacts it eases back to `free`.
Path goalsOf(const Path& free, const Path& wanted, std::span<const Contact> contacts, const std::vector<double>& times,
             double floorLift, double leg) {
  Path goals = free;
  const double floor = lowestOf(wanted);
  for (const auto [first, last] : contacts) {
    Vec3 offset;
    bool grounded = false;
    for (std::size_t k = first; k <= last; ++k) {
      offset += (free[k] - wanted[k]) / static_cast<double>(last - first + 1);
      grounded = grounded || wanted[k].y < floor + kOnTheFloor * leg;
    }
    if (grounded) offset.y = floorLift;
    for (std::size_t k = first; k <= last; ++k) goals[k] = wanted[k] + offset;
  }
  if (!contacts.empty()) easeBetween(contacts, free, times, goals);
  return goals;
}

/// A smooth curve that is nowhere below `drops`.
std::vector<double> eased(const std::vector<double>& drops, const std::vector<double>& times) {
  std::vector<double> curve = drops;
  for (std::size_t k = 0; k < drops.size(); ++k) {
    if (drops[k] == 0) continue;
    for (std::size_t i = std::ranges::lower_bound(times, times[k] - kFade) - times.begin();
         i < times.size() && times[i] < times[k] + kFade; ++i) {
      curve[i] = std::max(curve[i], drops[k] * smoothstep(kFade, 0, std::abs(times[i] - times[k])));
    }
  }
  return curve;
}

/// Bends a leg in the plane that it is already in, so that its sole moves by `shift` and keeps its orientation.
void reach(const UprightRig& rig, const Limb& leg, double bendSign, Vec3 shift, std::span<const JointPose> pose,
           Turns& turns) {
  const Vec3 upper = rig.at(leg.lower, pose) - rig.at(leg.upper, pose);
  const Vec3 lower = rig.at(leg.end, pose) - rig.at(leg.lower, pose);
  // A leg that is nearly straight does not show its plane, and takes its thigh's.
  const Vec3 hinge =
      cross(normalized(upper), normalized(lower)) + pose[leg.upper].rotation * kUnitX * (0.03 * bendSign);
  const auto [thigh, shin] = solveTwoBones(upper, lower, upper + lower + shift, hinge);
  for (int j = leg.upper; j < rig.skeleton.size(); ++j) {
    if (!isWithin(rig.skeleton, j, leg.upper) || isWithin(rig.skeleton, j, leg.end)) continue;
    turns[j] = (isWithin(rig.skeleton, j, leg.lower) ? shin : thigh) * pose[j].rotation;
  }
}

}  // namespace

void plantFeet(const UprightRig& source, const Clip& played, const UprightRig& target, Clip& clip) {
  const double leg = target.legLength();
  const double scale = leg / source.legLength();
  const std::vector<Limb> from = source.feet();
  const std::vector<Limb> feet = target.feet();
  // The lowest that any sole comes is put at the height of the lowest at rest. A source's rest pose cannot say where
  // its floor is: motion capture rests with its hips at the origin.
  double resting = Bounds::kFar;
  double lowest = Bounds::kFar;
  for (const Limb& foot : feet) {
    resting = std::min(resting, target.at(target.soleOf(foot)).y);
    lowest = std::min(lowest, lowestOf(pathOf(target, clip, target.soleOf(foot))));
  }
  for (JointPose& pose : clip.poses) pose.offset.y += resting - lowest;

  std::vector<Path> wanted;
  double sourceFloor = Bounds::kFar;
  for (const Limb& foot : from)
    sourceFloor =
        std::min(sourceFloor, lowestOf(wanted.emplace_back(pathOf(source, played, source.soleOf(foot), scale))));
  std::vector<Path> shifts;
  std::vector<double> drops(clip.times.size());
  for (std::size_t i = 0; i < feet.size(); ++i) {
    const Path free = pathOf(target, clip, target.soleOf(feet[i]));
    const Path toes = from[i].tip == kNoJoint ? wanted[i] : pathOf(source, played, from[i].tip, scale);
    const double ownFloor = lowestOf(wanted[i]) < sourceFloor + kOnTheFloor * leg ? lowestOf(wanted[i]) : sourceFloor;
    Path& shift = shifts.emplace_back(
        goalsOf(free, wanted[i], contactsOf(wanted[i], toes, clip.times, leg), clip.times, resting - ownFloor, leg));
    for (std::size_t k = 0; k < free.size(); ++k) {
      shift[k] = shift[k] - free[k];
      if (length(shift[k]) < 1e-9 * leg) continue;
      const double drop =
          dropToReach(target.at(feet[i].upper, clip.key(k)), target.at(feet[i].end, clip.key(k)) + shift[k],
                      lengthOf(target.skeleton, feet[i]));
      drops[k] = std::clamp(drop, drops[k], kMostDrop * leg);
    }
  }

  drops = eased(drops, clip.times);
  Turns turns(target.skeleton.size());
  for (std::size_t k = 0; k < clip.times.size(); ++k) {
    const std::span<JointPose> pose = clip.key(k);
    std::ranges::transform(pose, turns.begin(), &JointPose::rotation);
    for (std::size_t i = 0; i < feet.size(); ++i) {
      const Vec3 shift = shifts[i][k] + kUnitY * drops[k];
      if (length(shift) > 1e-9 * leg) reach(target, feet[i], i < 2 ? 1 : -1, shift, pose, turns);
    }
    strikePose(target, turns, target.hipsOffset(pose) - kUnitY * drops[k], pose);
  }
}

}  // namespace sinew
