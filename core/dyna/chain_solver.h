#pragma once

#include <span>
#include <vector>

#include "dyna/probes.h"

namespace sinew {

/// Swings a body's spring chains from one moment to the next. It must not outlive the body or its springs.
///
/// The end of each bone is a particle on a damped spring, stepped by implicit Euler, which is what VRM's rule comes to.
/// Contacts and the cloth between neighbouring chains then move the particles, as in Müller et al., "Position Based
/// Dynamics", 2007.
class ChainSolver {
 public:
  ChainSolver(const Body& body, const Springs& springs);

  /// Takes the animation as it is `seconds` later. It begins at rest in the bind pose.
  void advance(std::span<const Articulation> animated, double seconds);

  /// The whole skeleton's, with the swing.
  std::span<const JointPose> pose() const { return pose_; }

 private:
  static constexpr int kNone = -1;

  struct Particle {
    SpringJoint spring;
    int above = kNone;  ///< The particle at this bone's head.
    int first = 0;      ///< The first joint of its chain.
    Vec3 bone;          ///< At bind.
    Vec3 sag;
    Vec3 place;
    Vec3 before;
    Vec3 push;  ///< What the constraints ask for, until the bones are turned to it.
  };
  /// How far a probe moves with a particle.
  struct Lever {
    int particle = 0;
    double share = 0;
  };
  struct Link {
    int a = 0;
    int b = 0;
    double longest = 0;

    bool operator==(const Link&) const = default;
  };
  struct Contact {
    std::size_t probe = 0;
    Probe::Guard guard;
    Vec3 side;  ///< The way out of the collider, as it was before this step.
  };

  void leverAndLink(const Probe& probe);
  void turnBones(std::span<const Articulation> animated, double seconds);
  void integrate(Particle& particle, Vec3 head, Quat rotation, double seconds);
  void findContacts();
  bool pullLinks();
  bool pushContacts();
  bool liftOffTheFloor();
  /// With what the constraints have asked for so far.
  Vec3 pushedPlaceOf(std::size_t probe) const;
  void push(std::size_t probe, Vec3 by);

  const Skeleton& skeleton_;
  const Springs& springs_;
  Vec3 down_;
  std::vector<Probe> probes_;
  std::vector<std::vector<Lever>> levers_;  ///< For each probe.
  std::vector<Particle> particles_;
  std::vector<int> particleOf_;  ///< For each joint, or kNone.
  std::vector<Link> links_;
  std::vector<JointPose> pose_;
  std::vector<JointPose> poseBefore_;
  std::vector<Vec3> probePlaces_;
  std::vector<Segment> axes_;  ///< Of the colliders, posed.
  std::vector<Contact> contacts_;
  // Along `down_`: where the floor is at bind, and now. It goes down with any joint that is below it, as on a stair.
  double floorAtBind_ = 0;
  double floor_ = 0;
  std::vector<std::size_t> sunk_;  ///< The probes beneath it.
};

}  // namespace sinew
