#pragma once

#include "bind/bind.h"

namespace sinew::wasm {

/// A cache of the last mesh, which changes no result.
inline Binder& sharedBinder() {
  static Binder binder;
  return binder;
}

}  // namespace sinew::wasm
