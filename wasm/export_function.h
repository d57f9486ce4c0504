#pragma once

// How a function of the core becomes one of the module. Each takes a Call first, copies its arguments in, and copies
// its result out.

#include <new>
#include <string>
#include <utility>

#include "base/context.h"
#include "marshal.h"

namespace sinew::wasm {

EMSCRIPTEN_DECLARE_VAL_TYPE(Call);

/// Runs `operation`, and tells the caller of a refusal rather than throwing: an exception that leaves the module
/// does not restore its stack. The result is then an empty one.
template <auto operation, class Result, class... Args>
Result guarded(const Call& call, Args... args) {
  const auto report = [&](double fraction) { call.call<void>("onProgress", fraction); };
  try {
    return operation(Context{call["threads"].as<int>(), report}, std::forward<Args>(args)...);
  } catch (const Error& error) {
    call.call<void>("onError", error.code(), std::string(error.what()));
  } catch (const std::bad_alloc&) {
    call.call<void>("onError", ErrorCode::OverLimit,
                    std::string("The model needs more memory than there is; use a lighter mesh."));
  }
  return Result();
}

template <auto operation, class Result, class... Args>
void exportWithSignature(const char* name, Result (* /*signature*/)(const Context&, Args...)) {
  emscripten::function(name, &guarded<operation, Result, Args...>);
}

/// `operation` is a lambda whose first parameter is the Context.
template <auto operation>
void exportFunction(const char* name) {
  exportWithSignature<operation>(name, +operation);
}

}  // namespace sinew::wasm
