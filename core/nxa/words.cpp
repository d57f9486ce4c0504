#include "nxa/words.h"

#include <cmath>

#include "base/error.h"
#include "nxa/little_endian.h"

namespace sinew::nxa {
namespace {

std::size_t paddedToWords(std::size_t bytes) { return (bytes + kWordBytes - 1) / kWordBytes * kWordBytes; }

}  // namespace

void WordWriter::integer(std::int64_t value) {
  bytes_.resize(bytes_.size() + kWordBytes);
  store(bytes_, bytes_.size() - kWordBytes, value);
}

void WordWriter::table(std::size_t records, int stride) {
  count(records);
  integer(stride);
  bytes_.reserve(bytes_.size() + records * stride * kWordBytes);
}

void WordWriter::fixed(double value, double one) {
  constexpr double kLargestExact = 0x1p52;
  const bool fits = std::abs(value * one) <= kLargestExact;
  if (!fits)
    throw Error(ErrorCode::OverLimit, "The model holds the number {:g}, which is too large for an NXA file.", value);
  // A turn about the middle of two joints gives exact halves, which the last bit of a sine must not decide.
  constexpr double kSnap = 0x1p16;
  integer(std::llround(std::round(value * one * kSnap) / kSnap));
}

void WordWriter::position(Vec3 metres) {
  for (int axis = 0; axis < 3; ++axis) fixed(metres[axis], kFileUnitsPerMetre);
}

void WordWriter::rotation(Quat q) {
  for (const double part : {q.x, q.y, q.z, q.w}) fixed(part, kQuatOne);
}

void WordWriter::blob(std::span<const std::uint8_t> bytes) {
  count(bytes.size());
  bytes_.insert(bytes_.end(), bytes.begin(), bytes.end());
  bytes_.resize(paddedToWords(bytes_.size()));
}

void WordWriter::text(std::string_view utf8) { blob(std::vector<std::uint8_t>(utf8.begin(), utf8.end())); }

std::int64_t WordReader::word() {
  if (rest_.empty()) fail("it ends early");
  const auto value = load<std::int64_t>(rest_, 0);
  rest_ = rest_.subspan(kWordBytes);
  return value;
}

std::size_t WordReader::count(std::size_t wordsEach) {
  const auto value = integer<std::size_t>();
  if (value > rest_.size() / kWordBytes / wordsEach) fail("a count is larger than what follows it");
  return value;
}

std::size_t WordReader::table(int stride) {
  const std::size_t records = count(stride);
  if (word() != stride) fail("its stride is wrong");
  return records;
}

Vec3 WordReader::position() {
  return {fixed(kFileUnitsPerMetre), fixed(kFileUnitsPerMetre), fixed(kFileUnitsPerMetre)};
}

Quat WordReader::rotation() {
  const Quat q{fixed(kQuatOne), fixed(kQuatOne), fixed(kQuatOne), fixed(kQuatOne)};
  if (!isUnit(q)) fail("a quaternion is not of unit length");
  return q;
}

std::vector<std::uint8_t> WordReader::blob() {
  const auto length = integer<std::size_t>();
  if (length > rest_.size()) fail("a length is larger than what follows it");
  const auto bytes = rest_.first(length);
  rest_ = rest_.subspan(paddedToWords(length));
  return {bytes.begin(), bytes.end()};
}

std::string WordReader::text() {
  const std::vector<std::uint8_t> bytes = blob();
  return {bytes.begin(), bytes.end()};
}

void WordReader::expectEnd() const {
  if (!rest_.empty()) fail("words are left over at its end");
}

void WordReader::fail(std::string_view fault) const {
  throw Error(ErrorCode::BadInput, "The NXA file's {} section is malformed: {}.", tag_, fault);
}

}  // namespace sinew::nxa
