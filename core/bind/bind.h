#pragma once

#include <optional>

#include "base/context.h"
#include "bind/heat.h"
#include "bind/options.h"
#include "character/character.h"
#include "voxel/prepared_mesh.h"

namespace sinew {

/// What is weighed in some other way, and must not sway the rest. Either list may be empty.
struct Exemptions {
  std::vector<bool> joints;  ///< They take no weight, and nor does any beneath them.
  std::vector<bool> pieces;  ///< No other piece follows them.
};

/// Binds one skeleton after another to a mesh, which it must not outlive. After a joint is dragged, binding again is
/// several times as quick. The result never depends on what came before.
class Binder {
 public:
  explicit Binder(const PreparedMesh& prepared) : prepared_(prepared) {}

  /// docs/weights.md gives the methods.
  Binding bind(const Rig& rig, const BindOptions& options, const Context& context, const Exemptions& exempt = {});

 private:
  Binding weigh(const Rig& rig, const BindOptions& options, const std::vector<bool>& apart, const Context& context);

  const PreparedMesh& prepared_;
  std::optional<Heat> heat_;
  int heatResolution_ = 0;
};

/// New weights for a body's mesh and skeleton; those that it has are not read.
Binding bind(const Body& body, const BindOptions& options, const Context& context);

}  // namespace sinew
