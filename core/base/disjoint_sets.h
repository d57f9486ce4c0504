#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

namespace sinew {

/// Union-find. A set is known by its lowest member, whatever the order of the joins.
class DisjointSets {
 public:
  explicit DisjointSets(std::size_t count) : parents_(count) {
    for (std::uint32_t i = 0; i < count; ++i) parents_[i] = i;
  }

  std::uint32_t find(std::uint32_t member) {
    while (parents_[member] != member) member = parents_[member] = parents_[parents_[member]];
    return member;
  }

  void join(std::uint32_t a, std::uint32_t b) {
    const std::uint32_t first = find(a);
    const std::uint32_t second = find(b);
    parents_[std::max(first, second)] = std::min(first, second);
  }

  /// The sets, numbered in the order of their lowest members.
  struct Numbering {
    std::vector<std::uint32_t> numberOf;  ///< For each member.
    std::uint32_t count = 0;
  };

  Numbering numbered() {
    Numbering sets{std::vector<std::uint32_t>(parents_.size())};
    for (std::uint32_t member = 0; member < parents_.size(); ++member) {
      const std::uint32_t first = find(member);
      sets.numberOf[member] = first == member ? sets.count++ : sets.numberOf[first];
    }
    return sets;
  }

 private:
  std::vector<std::uint32_t> parents_;
};

}  // namespace sinew
