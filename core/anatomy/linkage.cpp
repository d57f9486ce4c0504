#include "anatomy/linkage.h"

#include <algorithm>

namespace sinew {
namespace {

bool hangsFrom(const std::vector<int>& parents, int joint, int ancestor) {
  while (joint != kNoJoint && joint != ancestor) joint = parents[joint];
  return joint == ancestor;
}

/// For each joint, how many chains have a joint at it or beneath it.
std::vector<int> chainsBeneath(const Skeleton& skeleton, const Anatomy& anatomy) {
  std::vector<int> counts(skeleton.size());
  for (const Chain& chain : anatomy.chains) {
    std::vector<bool> counted(counts.size());
    for (int joint : chain.joints) {
      for (; joint != kNoJoint && !counted[joint]; joint = skeleton.parents[joint]) {
        counted[joint] = true;
        ++counts[joint];
      }
    }
  }
  return counts;
}

}  // namespace

Linkage linkageOf(const Skeleton& skeleton, const Anatomy& anatomy) {
  std::vector<int> parents = skeleton.parents;
  const std::vector<int> chains = chainsBeneath(skeleton, anatomy);
  for (const Chain& chain : anatomy.chains) {
    for (std::size_t i = 1; i < chain.joints.size(); ++i) {
      const int above = chain.joints[i - 1];
      int top = chain.joints[i];
      if (hangsFrom(parents, top, above) || hangsFrom(parents, above, top)) continue;
      while (parents[top] != kNoJoint && chains[parents[top]] == chains[top] &&
             !hangsFrom(parents, above, parents[top]))
        top = parents[top];
      parents[top] = above;
    }
  }
  std::vector<int> depths(parents.size());
  std::vector<int> order;
  for (int j = 0; j < skeleton.size(); ++j) {
    for (int above = parents[j]; above != kNoJoint; above = parents[above]) ++depths[j];
    order.push_back(j);
  }
  std::ranges::stable_sort(order, {}, [&](int joint) { return depths[joint]; });
  return {parents, order};
}

}  // namespace sinew
