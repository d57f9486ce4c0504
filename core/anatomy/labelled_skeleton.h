#pragma once

#include <span>
#include <string>
#include <utility>

#include "anatomy/anatomy.h"

namespace sinew {

/// A skeleton under construction, with a name and a role for each joint.
struct LabelledSkeleton {
  Skeleton skeleton;
  JointLabels labels;
  std::vector<Role> roles;

  /// Returns the new joint.
  int add(std::string name, int parent, Vec3 position, Role role = {}) {
    skeleton.parents.push_back(parent);
    skeleton.positions.push_back(position);
    labels.names.push_back(std::move(name));
    roles.push_back(role);
    return skeleton.size() - 1;
  }

  /// Names them `name`, `name2`, `name3` and so on. Returns the last, or `parent` if there are none.
  int addChain(const std::string& name, int parent, std::span<const Vec3> positions, Role role) {
    for (std::size_t i = 0; i < positions.size(); ++i)
      parent = add(i == 0 ? name : name + std::to_string(i + 1), parent, positions[i], role);
    return parent;
  }
};

}  // namespace sinew
