#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <span>

namespace sinew::nxa {

static_assert(std::endian::native == std::endian::little, "NXA numbers are copied as they lie in memory");

template <class Integer>
Integer load(std::span<const std::uint8_t> bytes, std::size_t offset) {
  Integer value{};
  std::memcpy(&value, bytes.subspan(offset, sizeof value).data(), sizeof value);
  return value;
}

template <class Integer>
void store(std::span<std::uint8_t> bytes, std::size_t offset, Integer value) {
  std::memcpy(bytes.subspan(offset, sizeof value).data(), &value, sizeof value);
}

}  // namespace sinew::nxa
