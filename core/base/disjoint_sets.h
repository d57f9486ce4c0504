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

  Numbering numbered() const {
    // A parent is never higher than its member, and so has its number by then.
    Numbering sets{parents_};
    for (std::uint32_t member = 0; std::uint32_t& number : sets.numberOf)
      number = number == member++ ? sets.count++ : sets.numberOf[number];
    return sets;
  }

 private:
  std::vector<std::uint32_t> parents_;
};

}  // namespace sinew
