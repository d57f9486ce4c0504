#pragma once

#include <cstdint>
#include <limits>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/quat.h"
#include "base/units.h"
#include "base/vec3.h"
#include "nxa/container.h"

// The values that a section's signed 64-bit words stand for.
namespace sinew::nxa {

// Words to one unit of each quantity. Lengths and times are in base/units.h.
constexpr double kQuatOne = 1U << 30U;
constexpr double kDegreeOne = 1000;
constexpr double kSpringOne = 1'000'000;
constexpr double kAttributeOne = 1U << 24U;

class WordWriter {
 public:
  void integer(std::int64_t value);
  void count(std::size_t value) { integer(static_cast<std::int64_t>(value)); }
  /// The two words that begin a table of equal records.
  void table(std::size_t records, int stride);
  /// Rounds `value * one` to the nearest word.
  void fixed(double value, double one);
  void position(Vec3 metres);
  void rotation(Quat q);
  void blob(std::span<const std::uint8_t> bytes);
  void text(std::string_view utf8);

  std::vector<std::uint8_t> finish() && { return std::move(bytes_); }

 private:
  std::vector<std::uint8_t> bytes_;
};

/// Never reads past its section, and trusts no count: one that the rest of the section cannot hold is refused.
class WordReader {
 public:
  explicit WordReader(const Section& section) : tag_(section.tag), rest_(section.payload) {}

  /// Refuses a word that `Integer` cannot hold.
  template <class Integer>
  Integer integer() {
    const std::int64_t value = word();
    if (!std::in_range<Integer>(value)) fail("a number is out of range");
    return static_cast<Integer>(value);
  }

  /// A count of things that each take at least `wordsEach` of the words that are left.
  std::size_t count(std::size_t wordsEach);
  /// The number of records in a table, whose stride must be `stride`.
  std::size_t table(int stride);
  double fixed(double one) { return static_cast<double>(word()) / one; }
  Vec3 position();
  Quat rotation();
  std::vector<std::uint8_t> blob();
  std::string text();

  void expectEnd() const;
  [[noreturn]] void fail(std::string_view fault) const;

 private:
  std::int64_t word();

  std::string tag_;
  std::span<const std::uint8_t> rest_;
};

}  // namespace sinew::nxa
