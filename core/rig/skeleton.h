#pragma once

#include <span>
#include <string>
#include <vector>

#include "base/frame.h"
#include "base/quat.h"
#include "base/segment.h"
#include "base/vec3.h"

namespace sinew {

constexpr int kNoJoint = -1;

/// Flat arrays with parents first. There may be several roots, or no joint at all.
struct Skeleton {
  std::vector<int> parents;     ///< kNoJoint for a root.
  std::vector<Vec3> positions;  ///< At bind, in model space and metres.

  int size() const { return static_cast<int>(parents.size()); }
};

/// What other programs know the joints by. It is kept apart from Skeleton so that no algorithm can read it.
struct JointLabels {
  std::vector<std::string> names;  ///< One a joint, or none.
  std::vector<Quat> axes;          ///< Each joint's orientation at bind in model space; none means all identity.
};

/// Refuses a skeleton over the limit, with a joint before its parent, or with a position that is no number.
void validate(const Skeleton& skeleton);

/// The same, and refuses a skeleton with no joints.
void requireJoints(const Skeleton& skeleton);

std::vector<std::vector<int>> childrenOf(const Skeleton& skeleton);

/// Whether `joint` is `ancestor` or hangs from it.
bool isWithin(const Skeleton& skeleton, int joint, int ancestor);

/// kNoJoint, if they are in different trees.
int commonAncestor(const Skeleton& skeleton, int a, int b);

/// The joints below `ancestor` down to and including `joint`.
std::vector<int> pathBelow(const Skeleton& skeleton, int ancestor, int joint);

/// Each joint's bone: to the average position of its children, or a single point if it has none.
std::vector<Segment> bonesOf(const Skeleton& skeleton);

/// For each joint of `before`, what it became in an edited skeleton, or kNoJoint. `sources` says the reverse.
std::vector<int> successorsOf(const Skeleton& before, const Skeleton& after, std::span<const int> sources);

Skeleton toUpright(Skeleton skeleton, Frame frame);

}  // namespace sinew
