#pragma once

#include <optional>

#include "base/context.h"
#include "bind/heat.h"
#include "bind/options.h"
#include "bind/skin.h"
#include "character/character.h"

namespace sinew {

/// Binds one body after another, and keeps what it worked out for the last. While the mesh stays the same, as it does
/// when a joint is dragged, binding again is several times as quick. The result never depends on what came before.
class Binder {
 public:
  /// New weights for a body's mesh and skeleton; those that it has are not read. docs/weights.md gives the methods.
  Binding bind(const Body& body, const BindOptions& options, const Context& context);

  /// The cells that heat is solved in.
  const Volume& volumeOf(const Mesh& mesh, int resolution, const Context& context) {
    return prepare(mesh, resolution, context).skin.volume;
  }

 private:
  struct Prepared {
    Mesh mesh;
    int resolution = 0;
    Skin skin;
    std::optional<Heat> heat;
  };

  Prepared& prepare(const Mesh& mesh, int resolution, const Context& context);

  std::optional<Prepared> last_;
};

inline Binding bind(const Body& body, const BindOptions& options, const Context& context) {
  return Binder().bind(body, options, context);
}

}  // namespace sinew
