// A libFuzzer target: any bytes are refused with a sentence, or give a character that can be saved and opened again.
// Plain mutations would all stop at a checksum, so the mutator seals what it changes. Each input is thus a real file.
#include <algorithm>
#include <array>
#include <cstdint>
#include <random>
#include <span>
#include <stdexcept>
#include <string_view>
#include <vector>

#include "base/error.h"
#include "nxa/container.h"
#include "nxa/little_endian.h"
#include "nxa/reader.h"
#include "nxa/writer.h"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t capacity);

namespace sinew::nxa {
namespace {

using Bytes = std::vector<std::uint8_t>;

// As docs/nxa.md gives them.
constexpr std::size_t kSectionCountAt = 12;
constexpr std::size_t kFileLengthAt = 16;
constexpr std::size_t kTableChecksumAt = 24;
constexpr std::size_t kHeaderChecksumAt = 28;
constexpr std::size_t kHeaderBytes = 32;
constexpr std::size_t kEntryBytes = 24;

/// The edges of the integers that words are narrowed to, and of what is exact in a double.
constexpr std::array<std::int64_t, 11> kEdges{INT64_MIN, -2,         0,         4096,          UINT16_MAX,   1 << 30,
                                              INT32_MAX, UINT32_MAX, 1LL << 52, INT64_MAX / 8, INT64_MAX - 1};

void mutateBytes(Bytes& bytes, std::size_t growth) {
  const std::size_t size = bytes.size();
  bytes.resize(size + growth);
  bytes.resize(LLVMFuzzerMutate(bytes.data(), size, bytes.size()));
}

void mutateWords(Bytes& payload, std::minstd_rand& random) {
  constexpr std::size_t kGrowth = 16 * kWordBytes;
  if (payload.empty()) payload.resize(kWordBytes);
  const std::size_t at = kWordBytes * (random() % (payload.size() / kWordBytes));
  const auto word = payload.begin() + static_cast<std::ptrdiff_t>(at);
  switch (random() % 6) {
    case 0:
      store<std::int64_t>(payload, at, kEdges[random() % kEdges.size()] + static_cast<std::int64_t>(random() % 2));
      break;
    case 1:
      store<std::uint64_t>(payload, at, load<std::uint64_t>(payload, at) + random() % 5 - 2);
      break;
    case 2:
      payload.insert(word, kWordBytes * (1 + random() % 12), 0);
      break;
    case 3:
      payload.erase(word, random() % 2 == 0 ? word + kWordBytes : payload.end());
      break;
    default:
      mutateBytes(payload, kGrowth);
      payload.resize(payload.size() / kWordBytes * kWordBytes);
  }
}

/// Throws if the file's container is already broken.
Bytes withMutatedSection(const Bytes& file, std::minstd_rand& random) {
  std::vector<Section> sections = unpackSections(file);
  if (sections.empty()) return file;
  const auto section = sections.begin() + static_cast<std::ptrdiff_t>(random() % sections.size());
  Bytes payload(section->payload.begin(), section->payload.end());
  mutateWords(payload, random);
  section->payload = payload;
  if (random() % 16 == 0) sections.erase(section);
  return packSections(sections);
}

/// The fixtures have none, and chance would not write a whole section.
Bytes withMorphs(const Bytes& file) {
  Character character = read(file).character;
  for (Part& part : character.appearance.parts) part.morphs = {{"smile", 0.5, {0}, {0, 1, 0}, {1, 0, 0}, {0, 0, 1}}};
  return write(character);
}

/// Makes the header vouch for whatever the table now says.
void sealTable(std::span<std::uint8_t> file) {
  if (file.size() < kHeaderBytes) return;
  const std::size_t tableBytes = kEntryBytes * load<std::uint32_t>(file, kSectionCountAt);
  const auto table = file.subspan(kHeaderBytes, std::min(tableBytes, file.size() - kHeaderBytes));
  store<std::uint64_t>(file, kFileLengthAt, file.size());
  store<std::uint32_t>(file, kTableChecksumAt, checksum(table));
  store<std::uint32_t>(file, kHeaderChecksumAt, checksum(file.first(kHeaderChecksumAt)));
}

Bytes mutated(Bytes file, std::minstd_rand& random) {
  try {
    if (random() % 64 == 0) return withMorphs(file);
    if (random() % 8 != 0) return withMutatedSection(file, random);
  } catch (const Error&) {  // NOLINT(bugprone-empty-catch): its container is mutated further, below.
  }
  mutateBytes(file, kEntryBytes);
  if (random() % 4 != 0) sealTable(file);
  return file;
}

void require(bool holds, const char* property) {
  if (!holds) throw std::logic_error(property);
}

void check(std::span<const std::uint8_t> bytes) {
  Character character;
  try {
    character = read(bytes).character;
  } catch (const Error& error) {
    const std::string_view message = error.what();
    require(message.ends_with('.') && !message.contains('\n'), "A refusal is one sentence.");
    return;
  }
  Bytes saved;
  try {
    saved = write(character);
  } catch (const Error& error) {
    require(error.code() == ErrorCode::OverLimit, "What opens can be saved, unless a number is too large.");
    return;
  }
  const Character again = read(saved).character;
  require(again.body.mesh.triangles == character.body.mesh.triangles && again.body.weights == character.body.weights &&
              again.body.skeleton.parents == character.body.skeleton.parents &&
              again.labels.names == character.labels.names && again.clips.size() == character.clips.size(),
          "What is saved opens as it was.");
}

}  // namespace
}  // namespace sinew::nxa

// NOLINTBEGIN(readability-identifier-naming, misc-use-internal-linkage): libFuzzer calls these by name.
extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t capacity,
                                               unsigned seed) {
  std::minstd_rand random(seed);
  const std::vector<std::uint8_t> file = sinew::nxa::mutated({data, data + size}, random);
  if (file.size() > capacity) return size;
  std::ranges::copy(file, data);
  return file.size();
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  sinew::nxa::check({data, size});
  return 0;
}
// NOLINTEND(readability-identifier-naming, misc-use-internal-linkage)
