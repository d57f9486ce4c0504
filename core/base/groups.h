#pragma once

#include <cstdint>
#include <numeric>
#include <span>
#include <vector>

namespace sinew {

/// Items gathered by a small whole-number key, in linear time. Within a key they keep the order in which they came.
template <class Item>
class Groups {
 public:
  Groups() = default;

  /// `list(add)` calls `add(key, item)` for every item. It is called twice, and must do the same both times.
  template <class List>
  Groups(std::size_t keyCount, const List& list) : starts_(keyCount + 2) {
    list([&](std::size_t key, const Item& /*item*/) { ++starts_[key + 2]; });
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    items_.resize(starts_.back());
    list([&](std::size_t key, const Item& item) { items_[starts_[key + 1]++] = item; });
    starts_.pop_back();
  }

  std::size_t size() const { return starts_.size() - 1; }

  std::span<Item> operator[](std::size_t key) { return {items_.data() + starts_[key], countOf(key)}; }
  std::span<const Item> operator[](std::size_t key) const { return {items_.data() + starts_[key], countOf(key)}; }

 private:
  std::size_t countOf(std::size_t key) const { return starts_[key + 1] - starts_[key]; }

  std::vector<std::uint32_t> starts_{0};
  std::vector<Item> items_;
};

}  // namespace sinew
