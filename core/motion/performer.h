#pragma once

#include <array>
#include <span>
#include <vector>

#include "character/character.h"
#include "motion/playback.h"
#include "motion/poser.h"

namespace sinew {

/// An arm or a leg, as two rigid parts and an end that inverse kinematics can place.
struct Extremity {
  Limb limb;
  int sole = kNoJoint;   ///< The joint that is planted: an ankle, a paw or a wrist.
  Vec3 hinge;            ///< At rest, the axis that it bends about when it is too straight to show its plane.
  Collider pad;          ///< What it touches the floor with.
  double radius = 0;     ///< Of a forearm.
  double toeHeight = 0;  ///< Of `limb.tip` over the floor, when the foot is flat.
  std::array<std::vector<int>, 3> parts{};  ///< The joints that move with the upper bone, the lower, and the end.
};

/// A part that the body can rest on, and that no limb can move onto the floor: the trunk, a knee, an elbow, the head.
struct Bearing {
  std::vector<Collider> pads;
  double say = 1;  ///< How much it counts, beside a foot or a hand, in setting the body's height.
};

/// Any body as the floor meets it, in upright space.
struct Performer {
  Skeleton skeleton;
  std::array<int, 2> hips{};  ///< Its travel is measured between these.
  double size = 0;            ///< The length of a leg; or with none, half of its body's. Tolerances are shares of it.
  double floor = 0;           ///< The height that it stands on at rest.
  std::vector<Extremity> feet{};
  std::vector<Extremity> hands{};   ///< Left and right, for a humanoid.
  std::vector<Bearing> bearings{};  ///< The last is the head's, if `head` has joints.
  std::vector<int> torso{};         ///< A humanoid's waist, and all that hangs from it.
  std::vector<int> head{};          ///< Likewise its neck.
  std::vector<Collider> bulk{};     ///< What arms keep out of. Only a skin tells that.

  Vec3 at(int joint) const { return skeleton.positions[joint]; }
  Vec3 at(int joint, std::span<const JointPose> pose) const { return at(joint) + pose[joint].offset; }
  /// Where a pose takes a point that rides on a joint.
  Vec3 carried(int joint, Vec3 point, std::span<const JointPose> pose) const {
    return at(joint, pose) + pose[joint].rotation * (point - at(joint));
  }
  /// The height of a pad's lowest point.
  double underside(const Collider& pad, const Playback& played, std::size_t key) const;
};

/// With the usual thicknesses for the length of its legs.
Performer performerOf(const UprightRig& rig);

/// With its own thicknesses, if `body` has a skin. `rig` is that body's.
Performer performerOf(const UprightRig& rig, const Body& body);

/// A creature, whose feet are its leg chains in their order. There is at least one chain.
Performer performerOf(const Skeleton& upright, std::span<const Chain> chains);

/// Bends a limb in the plane that it is already in, so that its end moves by as much of `shift` as it can, and keeps
/// its orientation.
void moveEnd(const Performer& performer, const Extremity& extremity, Vec3 shift, std::span<JointPose> pose);

/// Turns joints as one piece about a point.
void turnAbout(const Performer& performer, std::span<const int> joints, Vec3 pivot, Quat turn,
               std::span<JointPose> pose);

/// Seconds over which a correction fades in and out.
constexpr double kFadeSeconds = 0.25;

/// A smooth curve through the clip's keys that is nowhere below `values` or 0, and loops if the clip does.
std::vector<double> envelopeOf(const std::vector<double>& values, const Clip& clip, double seconds = kFadeSeconds);

}  // namespace sinew
