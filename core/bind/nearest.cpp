#include "bind/nearest.h"

#include "base/parallel.h"

namespace sinew {

Binding bindNearest(const Mesh& mesh, std::span<const Bone> bones, const Context& context) {
  Binding binding;
  binding.weights.resize(mesh.positions.size());
  parallelFor(mesh.positions.size(), context.threads,
              [&](std::size_t v) { binding.weights[v] = rigidlyOn(nearestBone(bones, mesh.positions[v]).joint); });
  return binding;
}

}  // namespace sinew
