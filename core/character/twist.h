#pragma once

// Linear blending pinches skin that is wrung between two joints. Twist joints share the turn out along the bone, so
// that no vertex blends two which differ by more than a third of it.

#include <span>

#include "character/character.h"

namespace sinew {

/// Two for each forearm, upper arm and thigh of a humanoid, after its other joints, with their weights and their keys
/// in every clip. A bone that already has a helper along it is left alone.
Character withTwistJoints(Character character);

/// Turns the twist joints in each of a run of whole poses. Those of a forearm or a shin follow the wrist or the ankle,
/// and those of an upper arm or a thigh hold back against the shoulder or the hip, each by how near it is.
void driveTwist(const Skeleton& skeleton, const Anatomy& anatomy, std::span<JointPose> poses);

/// Shares out the weight of each bone that has twist joints, by how far along it each vertex is.
void spreadOverTwistJoints(const Rig& rig, const Mesh& mesh, std::span<Influences> weights, int maxInfluences);

}  // namespace sinew
