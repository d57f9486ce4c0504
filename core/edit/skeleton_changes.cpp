#include "edit/skeleton_changes.h"

#include <algorithm>
#include <ranges>
#include <utility>

#include "anatomy/tetrapod.h"
#include "base/error.h"
#include "base/limits.h"

namespace sinew {
namespace {

/// Every joint, old or new, with its changes made. A parent may still come after its child.
std::vector<JointChange> jointsAfter(const Rig& rig, std::span<const JointChange> changes) {
  std::vector<JointChange> joints;
  for (int j = 0; j < rig.skeleton.size(); ++j) {
    const Role role = rig.anatomy.roles.empty() ? Role{} : rig.anatomy.roles[j];
    joints.push_back({j, rig.skeleton.parents[j], rig.skeleton.positions[j], role});
  }
  for (const JointChange& change : changes) {
    if (change.joint < 0 || change.joint >= rig.skeleton.size() + std::ssize(changes))
      throw Error(ErrorCode::BadInput, "A change is to a joint that the skeleton does not have.");
    while (std::ssize(joints) <= change.joint) joints.push_back({static_cast<int>(joints.size())});
    if (const std::optional<Role> role = change.role; role && !change.removed && !isSerial(role->part)) {
      for (JointChange& other : joints) other.role = other.role == role ? Role{} : other.role;
    }
    JointChange& joint = joints[change.joint];
    joint = {joint.joint, change.parent ? change.parent : joint.parent,
             change.position ? change.position : joint.position, change.role ? change.role : joint.role,
             change.removed};
  }
  return joints;
}

/// A joint that is added within a run of one role joins it.
std::vector<Role> rolesAfter(const ChangedRig& changed, const std::vector<JointChange>& joints) {
  const Skeleton& skeleton = changed.skeleton;
  std::vector<Role> roles;
  roles.reserve(changed.sources.size());
  for (const int source : changed.sources) roles.push_back(joints[source].role.value_or(Role{}));
  for (int j = skeleton.size() - 1; j >= 0; --j) {
    const int added = skeleton.parents[j];
    if (added == kNoJoint || joints[changed.sources[added]].role || skeleton.parents[added] == kNoJoint) continue;
    const std::optional<Role> above = joints[changed.sources[skeleton.parents[added]]].role;
    if (above.value_or(roles[j]) == roles[j] && isSerial(roles[j].part)) roles[added] = roles[j];
  }
  return roles;
}

}  // namespace

ChangedRig changedRig(const Rig& rig, std::span<const Quat> axes, BodyType body, std::span<const JointChange> changes) {
  validate(rig.anatomy, rig.skeleton);
  checkLimit(changes.size(), 2 * kLimits.joints, "changes to joints");
  const std::vector<JointChange> joints = jointsAfter(rig, changes);
  const auto known = [&](int joint) { return joint >= 0 && joint < std::ssize(joints); };

  ChangedRig changed;
  Skeleton& skeleton = changed.skeleton;
  std::vector<int> places(joints.size(), kNoJoint);
  for (const JointChange& start : joints) {
    std::vector<int> line;
    int above = start.joint;
    for (; known(above) && places[above] == kNoJoint; above = joints[above].parent.value_or(kNoJoint)) {
      if (line.size() == joints.size())
        throw Error(ErrorCode::BadInput, "A joint cannot hang from itself or from one below it.");
      line.push_back(above);
    }
    int parent = known(above) ? places[above] : kNoJoint;
    for (const int joint : std::views::reverse(line)) {
      if (joints[joint].removed) continue;
      skeleton.parents.push_back(std::exchange(parent, skeleton.size()));
      skeleton.positions.push_back(joints[joint].position.value_or(Vec3{}));
      changed.sources.push_back(joint);
      if (!axes.empty()) changed.axes.push_back(joint < std::ssize(axes) ? axes[joint] : Quat{});
      places[joint] = parent;
    }
  }
  if (skeleton.size() == 0) throw Error(ErrorCode::BadInput, "A skeleton needs at least one joint.");

  changed.anatomy = anatomyOf(skeleton, body, rig.anatomy.upright, rolesAfter(changed, joints));
  if (changed.anatomy.body != body) changed.shortfall = tetrapodOf(skeleton, changed.anatomy).error();
  return changed;
}

}  // namespace sinew
