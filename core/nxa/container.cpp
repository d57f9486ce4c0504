#include "nxa/container.h"

#include <algorithm>
#include <array>
#include <set>

#include "base/error.h"
#include "base/limits.h"
#include "nxa/little_endian.h"

namespace sinew::nxa {
namespace {

/// As in PNG's signature, the high byte and the line ends show a transfer in text mode.
constexpr std::array<std::uint8_t, 8> kMagic{0x89, 'N', 'X', 'A', '\r', '\n', 0x1A, '\n'};
constexpr std::size_t kTagBytes = 4;
constexpr std::size_t kHeaderBytes = 32;
constexpr std::size_t kEntryBytes = 24;

// Byte offsets in the header.
constexpr std::size_t kVersionAt = 8;
constexpr std::size_t kSectionCountAt = 12;
constexpr std::size_t kFileLengthAt = 16;
constexpr std::size_t kTableChecksumAt = 24;
constexpr std::size_t kHeaderChecksumAt = 28;

// Byte offsets in an entry of the table.
constexpr std::size_t kChecksumAt = 4;
constexpr std::size_t kOffsetAt = 8;
constexpr std::size_t kLengthAt = 16;

constexpr std::array<std::uint32_t, 256> kCrcTable = [] {
  std::array<std::uint32_t, 256> table{};
  for (std::uint32_t byte = 0; byte < table.size(); ++byte) {
    std::uint32_t crc = byte;
    for (int bit = 0; bit < 8; ++bit) crc = (crc >> 1U) ^ ((crc & 1U) != 0 ? 0xEDB88320U : 0U);
    table[byte] = crc;
  }
  return table;
}();

bool isTag(const std::string& tag) {
  return tag.size() == kTagBytes && std::ranges::all_of(tag, [](char c) { return c >= ' ' && c <= '~'; });
}

void checkHeader(std::span<const std::uint8_t> file) {
  if (file.empty()) throw Error(ErrorCode::Truncated, "The file is empty.");
  const std::size_t magicBytes = std::min(file.size(), kMagic.size());
  if (!std::ranges::equal(file.first(magicBytes), std::span(kMagic).first(magicBytes))) {
    throw Error(ErrorCode::BadInput, "This is not an NXA file: it does not begin with the NXA signature.");
  }
  if (file.size() < kHeaderBytes) {
    throw Error(ErrorCode::Truncated, "The NXA file is truncated: it ends inside its header.");
  }
  // The version comes before the checksum, because a later version may lay out the rest differently.
  const auto version = load<std::uint32_t>(file, kVersionAt);
  if (version > kVersion) {
    throw Error(ErrorCode::TooNew,
                "The file is NXA version {}, which is newer than the version {} that this Sinew reads; update Sinew.",
                version, kVersion);
  }
  if (version == 0 || checksum(file.first(kHeaderChecksumAt)) != load<std::uint32_t>(file, kHeaderChecksumAt)) {
    throw Error(ErrorCode::Corrupted, "The NXA file is corrupted: its header fails its checksum.");
  }
  const auto length = load<std::uint64_t>(file, kFileLengthAt);
  if (file.size() < length) {
    throw Error(ErrorCode::Truncated, "The NXA file is truncated: it has {} of its {} bytes.", file.size(), length);
  }
  if (file.size() > length) {
    throw Error(ErrorCode::Corrupted, "The NXA file is corrupted: {} bytes follow its end.", file.size() - length);
  }
}

}  // namespace

std::uint32_t checksum(std::span<const std::uint8_t> bytes) {
  std::uint32_t crc = UINT32_MAX;
  for (const std::uint8_t byte : bytes) crc = kCrcTable[(crc ^ byte) & 0xFFU] ^ (crc >> 8U);
  return ~crc;
}

std::vector<std::uint8_t> packSections(std::span<const Section> sections) {
  const std::size_t tableBytes = sections.size() * kEntryBytes;
  std::size_t length = kHeaderBytes + tableBytes;
  std::set<std::string> tags;
  for (const auto& [tag, payload] : sections) {
    if (!isTag(tag) || !tags.insert(tag).second || payload.size() % kWordBytes != 0) {
      throw Error(ErrorCode::BadInput, "An NXA section needs a four-letter tag of its own, and whole words.");
    }
    length += payload.size();
  }
  checkLimit(length, kLimits.fileBytes, "bytes");

  std::vector<std::uint8_t> file(length);
  const std::span<std::uint8_t> out = file;
  std::size_t entry = kHeaderBytes;
  std::size_t offset = kHeaderBytes + tableBytes;
  for (const auto& [tag, payload] : sections) {
    std::ranges::copy(tag, out.subspan(entry).begin());
    store<std::uint32_t>(out, entry + kChecksumAt, checksum(payload));
    store<std::uint64_t>(out, entry + kOffsetAt, offset);
    store<std::uint64_t>(out, entry + kLengthAt, payload.size());
    std::ranges::copy(payload, out.subspan(offset).begin());
    entry += kEntryBytes;
    offset += payload.size();
  }
  std::ranges::copy(kMagic, out.begin());
  store<std::uint32_t>(out, kVersionAt, kVersion);
  store<std::uint32_t>(out, kSectionCountAt, static_cast<std::uint32_t>(sections.size()));
  store<std::uint64_t>(out, kFileLengthAt, length);
  store<std::uint32_t>(out, kTableChecksumAt, checksum(out.subspan(kHeaderBytes, tableBytes)));
  store<std::uint32_t>(out, kHeaderChecksumAt, checksum(out.first(kHeaderChecksumAt)));
  return file;
}

std::vector<Section> unpackSections(std::span<const std::uint8_t> file) {
  checkLimit(file.size(), kLimits.fileBytes, "bytes");
  checkHeader(file);
  const std::size_t count = load<std::uint32_t>(file, kSectionCountAt);
  if (count > (file.size() - kHeaderBytes) / kEntryBytes ||
      checksum(file.subspan(kHeaderBytes, count * kEntryBytes)) != load<std::uint32_t>(file, kTableChecksumAt)) {
    throw Error(ErrorCode::Corrupted, "The NXA file is corrupted: its table of sections fails its checksum.");
  }

  std::vector<Section> sections;
  std::set<std::string> tags;
  std::size_t end = kHeaderBytes + count * kEntryBytes;
  for (std::size_t i = 0; i < count; ++i) {
    const auto entry = file.subspan(kHeaderBytes + i * kEntryBytes, kEntryBytes);
    const std::string tag(entry.begin(), entry.begin() + kTagBytes);
    if (!isTag(tag) || !tags.insert(tag).second) {
      throw Error(ErrorCode::BadInput, "Section {} of the NXA file has a tag that is repeated or is not text.", i);
    }
    const auto length = load<std::uint64_t>(entry, kLengthAt);
    if (load<std::uint64_t>(entry, kOffsetAt) != end || length > file.size() - end || length % kWordBytes != 0) {
      throw Error(ErrorCode::BadInput, "The NXA file's {} section is not where its table says.", tag);
    }
    const auto payload = file.subspan(end, static_cast<std::size_t>(length));
    if (checksum(payload) != load<std::uint32_t>(entry, kChecksumAt)) {
      throw Error(ErrorCode::Corrupted, "The NXA file is corrupted: its {} section fails its checksum.", tag);
    }
    sections.push_back({tag, payload});
    end += payload.size();
  }
  if (end != file.size()) throw Error(ErrorCode::BadInput, "The NXA file has bytes that belong to no section.");
  return sections;
}

}  // namespace sinew::nxa
