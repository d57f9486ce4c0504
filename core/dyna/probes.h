#pragma once

#include <vector>

#include "character/character.h"

namespace sinew {

/// A point that hangs on spring chains and is kept out of their colliders: a sample of their skin, or a bone's end.
struct Probe {
  /// One joint's part in linear skinning: its weight, and that times the way from the joint to the point at bind.
  struct Term {
    int joint = 0;
    double weight = 0;
    Vec3 reach;
  };
  /// A collider, and how far from its axis the point must stay. That is never farther than it was modelled.
  struct Guard {
    int collider = 0;
    double clearance = 0;
  };

  std::vector<Term> terms;
  std::vector<Guard> guards;

  Vec3 placeIn(const Skeleton& skeleton, std::span<const JointPose> pose) const {
    Vec3 place;
    for (const auto& [joint, weight, reach] : terms)
      place += (skeleton.positions[joint] + pose[joint].offset) * weight + pose[joint].rotation * reach;
    return place;
  }
};

/// Some hundreds, spread evenly over the skin. A knee would slip between bare chains.
std::vector<Probe> probesOf(const Body& body, const Springs& springs);

}  // namespace sinew
