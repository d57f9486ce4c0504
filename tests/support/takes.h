#pragma once

#include <algorithm>
#include <cmath>
#include <functional>
#include <string_view>
#include <utility>

#include "base/bounds.h"
#include "base/scalar.h"
#include "motion/retarget.h"
#include "support/figures.h"

namespace sinew::testing {

/// Joints' names and their turns from bind, in the world. The others move with their parents.
using NamedTurns = std::vector<std::pair<std::string_view, Quat>>;

struct Attitude {
  NamedTurns turns;
  std::string_view joint;  ///< This one is put at `place`.
  Vec3 place;
};

/// At 30 keys a second.
inline Clip takeOf(const Character& figure, double seconds, const std::function<Attitude(double)>& attitudeAt) {
  const Skeleton& skeleton = figure.body.skeleton;
  Clip clip{"take", false, {}, {}};
  for (int key = 0; key <= seconds * 30; ++key) {
    const auto [named, joint, place] = attitudeAt(clip.times.emplace_back(key / 30.0));
    Turns turns(skeleton.size());
    for (const auto& [name, turn] : named) turns[jointNamed(figure, name)] = turn;
    std::vector<JointPose> pose(skeleton.size());
    turnJoints(skeleton, turns, pose);
    const Vec3 shift = place - posedJoint(skeleton, pose, jointNamed(figure, joint));
    for (const auto& [rotation, offset] : pose) clip.poses.push_back({rotation, offset + shift});
  }
  return clip;
}

/// A walk on the spot at 120 keys a second, in which each foot lies flat for half of the time.
inline Clip marchOf(const Character& figure) {
  Clip clip = takeOf(figure, 4, [](double time) {
    const double swing = std::sin(kPi * time / 2);
    const auto pitch = [](double angle) { return axisAngle(kUnitX, degrees(angle)); };
    const double left = std::max(0.0, swing);
    const double right = std::max(0.0, -swing);
    const Quat leftArm = pitch(25 * swing) * axisAngle(kUnitZ, degrees(-75));
    const Quat rightArm = pitch(-25 * swing) * axisAngle(kUnitZ, degrees(75));
    return Attitude{{{"Head", axisAngle(kUnitY, 0.4 * swing)},
                     {"LeftUpperLeg", pitch(-60 * left)},
                     {"LeftLowerLeg", pitch(30 * left)},
                     {"LeftFoot", pitch(50 * left)},
                     {"RightUpperLeg", pitch(-60 * right)},
                     {"RightLowerLeg", pitch(30 * right)},
                     {"RightFoot", pitch(50 * right)},
                     {"LeftUpperArm", leftArm},
                     {"LeftLowerArm", leftArm * axisAngle(kUnitY, degrees(-30 - 20 * right))},
                     {"RightUpperArm", rightArm},
                     {"RightLowerArm", rightArm * axisAngle(kUnitY, degrees(30 + 20 * left))}},
                    "Root",
                    {}};
  });
  for (double& time : clip.times) time /= 4;
  return clip;
}

/// The same motion, of a skeleton that rests in `pose`.
inline void restIn(std::vector<JointPose> pose, Skeleton& skeleton, Clip& clip) {
  for (int j = 0; j < skeleton.size(); ++j) skeleton.positions[j] += pose[j].offset;
  for (std::size_t i = 0; i < clip.poses.size(); ++i) {
    const auto& [rotation, offset] = pose[i % pose.size()];
    clip.poses[i] = {clip.poses[i].rotation * conjugate(rotation), clip.poses[i].offset - offset};
  }
}

inline const Character& actor() {
  static const Character figure = stickFigure();
  return figure;
}

/// Its shoulders are well inside its belly's outline, and its arms are short.
inline const Character& troll() {
  static const Character figure = [] {
    Character made = boundFigure({.leg = 0.6, .trunk = 0.55, .arm = 0.5, .girth = 1.2, .head = 0.25});
    for (std::size_t v = 0; v < made.body.weights.size(); ++v) {
      Vec3& place = made.body.mesh.positions[v];
      place.x *= 1 + 0.6 * smoothstep(0.4, 0.1, std::abs(place.y - 0.8));
    }
    return made;
  }();
  return figure;
}

inline Clip onto(const Character& target, const Clip& clip, MotionOptions options = {},
                 const Body& source = actor().body) {
  return retarget({source.skeleton, source.anatomy}, {&clip, 1}, target.body, options).at(0);
}

inline Vec3 placeOf(const Character& figure, const Clip& clip, std::size_t key, std::string_view joint) {
  return posedJoint(figure.body.skeleton, clip.key(key), jointNamed(figure, joint));
}

/// The box around the skin that moves most with those joints, or around all of it.
inline Bounds skinOf(const Character& figure, const Clip& clip, std::size_t key,
                     std::vector<std::string_view> joints = {}) {
  const Body& body = figure.body;
  Bounds box;
  for (std::size_t v = 0; v < body.weights.size(); ++v) {
    const int j = body.weights[v].joints[0];
    if (!joints.empty() && !std::ranges::contains(joints, figure.labels.names[j])) continue;
    box.include(posedJoint(body.skeleton, clip.key(key), j) +
                clip.key(key)[j].rotation * (body.mesh.positions[v] - body.skeleton.positions[j]));
  }
  return box;
}

inline Quat about(Vec3 axis, double angle) { return axisAngle(axis, degrees(angle)); }

inline NamedTurns armsAt(double raised, Quat trunk = {}) {
  return {{"Hips", trunk},
          {"LeftUpperArm", trunk * about(kUnitZ, raised)},
          {"RightUpperArm", trunk * about(kUnitZ, -raised)}};
}

inline Clip standing(const NamedTurns& turns) {
  return takeOf(actor(), 0.2, [&](double) { return Attitude{turns, "Root", {}}; });
}

}  // namespace sinew::testing
