#pragma once

#include "bind/bind.h"

namespace sinew {

/// New weights for a body that may have some already. What no method could work out again stays as it came: a piece
/// that is rigid on one joint, and the weights of sockets, hair, cloth and spring chains. `binder` is that of `mesh`.
Binding rebind(Binder& binder, const PreparedMesh& mesh, const Body& body, const Springs& springs,
               const BindOptions& options, const Context& context);

}  // namespace sinew
