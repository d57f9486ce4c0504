#pragma once

#include <cstdint>
#include <format>
#include <stdexcept>
#include <string>
#include <string_view>

namespace sinew {

enum class ErrorCode : std::uint8_t {
  BadInput,     ///< The data contradicts itself or its format.
  Truncated,    ///< The file ends early.
  Corrupted,    ///< A checksum differs.
  TooNew,       ///< A later version of the format.
  OverLimit,    ///< See base/limits.h.
  Unsupported,  ///< Sound data that the operation cannot work with.
};

/// A refusal. Its message is one sentence for the user, naming the cause and, if there is one, the cure.
class Error : public std::runtime_error {
 public:
  template <class... Args>
  Error(ErrorCode code, std::format_string<const Args&...> sentence, const Args&... args)
      : std::runtime_error(filledIn(sentence.get(), std::make_format_args(args...))), code_(code) {}

  ErrorCode code() const { return code_; }

 private:
  /// Out of line, since formatting takes longer to compile than most of the files that refuse something.
  static std::string filledIn(std::string_view sentence, std::format_args args);

  ErrorCode code_;
};

/// Something that was repaired, guessed or left out, and how many times.
struct Warning {
  std::string code;
  int count = 1;
  std::string message;
};

}  // namespace sinew
