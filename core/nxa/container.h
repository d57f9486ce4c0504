#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

// The outer layer of an NXA file: its header and its table of sections. docs/nxa.md gives the bytes.
namespace sinew::nxa {

constexpr std::uint32_t kVersion = 1;
constexpr std::size_t kWordBytes = 8;

/// A tag and a view of the bytes that go with it, which are a whole number of words.
struct Section {
  std::string tag;
  std::span<const std::uint8_t> payload;
};

/// CRC-32 as zlib and PNG compute it.
std::uint32_t checksum(std::span<const std::uint8_t> bytes);

std::vector<std::uint8_t> packSections(std::span<const Section> sections);

/// The sections of a file, as views of it, after every length and checksum has been checked.
std::vector<Section> unpackSections(std::span<const std::uint8_t> file);

}  // namespace sinew::nxa
