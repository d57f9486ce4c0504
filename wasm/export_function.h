#pragma once

// How a function of the core becomes one of the module. Each takes a Call first, copies its arguments in, and copies
// its result out. If its first argument is or has a mesh, that comes through the MeshCache.

#include <new>
#include <string>
#include <utility>

#include "base/context.h"
#include "mesh_cache.h"

namespace sinew::wasm {

EMSCRIPTEN_DECLARE_VAL_TYPE(Call);

/// For an operation that wants what has been worked out from the mesh of its first argument.
struct MeshContext : Context {
  MeshCache& cache;
};

/// Runs `operation`, and tells the caller of a refusal rather than throwing: an exception that leaves the module
/// does not restore its stack. The result is then an empty one.
template <class Result, class Operation>
Result guarded(const Call& call, const Operation& operation) {
  const auto report = [&](double fraction) { call.call<void>("onProgress", fraction); };
  MeshCache& cache = *call["cache"].as<MeshCache*>(emscripten::allow_raw_pointers());
  try {
    return operation(MeshContext{{call["threads"].as<int>(), report}, cache});
  } catch (const Error& error) {
    call.call<void>("onError", error.code(), std::string(error.what()));
  } catch (const std::bad_alloc&) {
    call.call<void>("onError", ErrorCode::OverLimit,
                    std::string("The model needs more memory than there is; use a lighter mesh."));
  }
  return Result();
}

template <auto operation, class Result, class AnyContext, class... Args>
void exportWithSignature(const char* name, Result (* /*signature*/)(const AnyContext&, Args...)) {
  emscripten::function(
      name, +[](const Call& call, Args... args) {
        return guarded<Result>(
            call, [&](const MeshContext& context) { return operation(context, std::forward<Args>(args)...); });
      });
}

template <auto operation, class Result, class AnyContext, class First, class... Args>
  requires requires(MeshCache cache, Uncopied<First> first) { cache.hold(first, 1); }
void exportWithMesh(const char* name, Result (* /*signature*/)(const AnyContext&, const First&, Args...)) {
  emscripten::function(
      name, +[](const Call& call, const Uncopied<First>& first, Args... args) {
        return guarded<Result>(call, [&](const MeshContext& context) {
          return operation(context, context.cache.hold(first, context.threads), args...);
        });
      });
}

/// `operation` is a lambda whose first parameter is a Context or a MeshContext.
template <auto operation>
void exportFunction(const char* name) {
  if constexpr (requires { exportWithMesh<operation>(name, +operation); }) {
    exportWithMesh<operation>(name, +operation);
  } else {
    exportWithSignature<operation>(name, +operation);
  }
}

}  // namespace sinew::wasm
