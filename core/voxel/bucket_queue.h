#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "voxel/grid.h"

namespace sinew {

/// Dial's priority queue. No step costs more than 17, so 18 buckets in a ring hold all that is waiting.
template <class Entry>
class BucketQueue {
 public:
  /// `cost` is 0 before draining, and during it from 1 to 17 more than that of the entry being visited.
  void push(std::uint32_t cost, Entry entry) {
    buckets_[cost % buckets_.size()].push_back(entry);
    ++waiting_;
  }

  /// Calls `visit(cost, entry)` in order of cost until nothing is waiting.
  template <class Visit>
  void drain(const Visit& visit) {
    for (std::uint32_t cost = 0; waiting_ > 0; ++cost) {
      std::vector<Entry>& bucket = buckets_[cost % buckets_.size()];
      for (const Entry& entry : bucket) visit(cost, entry);
      waiting_ -= bucket.size();
      bucket.clear();
    }
  }

 private:
  std::array<std::vector<Entry>, kLargestStepCost + 1> buckets_;
  std::size_t waiting_ = 0;
};

}  // namespace sinew
