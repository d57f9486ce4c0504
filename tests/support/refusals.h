#pragma once

#include <gtest/gtest.h>

#include <string>
#include <string_view>

#include "base/error.h"

namespace sinew::testing {

/// Succeeds if `operation` throws an Error with that code, whose message contains `words`.
template <class Operation>
::testing::AssertionResult refuses(const Operation& operation, ErrorCode code, std::string_view words) {
  try {
    operation();
  } catch (const Error& error) {
    if (error.code() == code && std::string_view(error.what()).contains(words)) return ::testing::AssertionSuccess();
    return ::testing::AssertionFailure() << "refused with code " << static_cast<int>(error.code()) << ": "
                                         << error.what();
  }
  return ::testing::AssertionFailure() << "was not refused";
}

}  // namespace sinew::testing
