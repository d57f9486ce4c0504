#include "bind/nearest.h"

#include <algorithm>

#include "base/parallel.h"

namespace sinew {

int nearestJoint(std::span<const Bone> bones, Vec3 point) {
  return std::ranges::min_element(bones, {}, [&](const Bone& bone) { return distance(bone.segment, point); })->joint;
}

Binding bindNearest(const Mesh& mesh, std::span<const Bone> bones, const Context& context) {
  Binding binding;
  binding.weights.resize(mesh.positions.size());
  parallelFor(mesh.positions.size(), context.threads,
              [&](std::size_t v) { binding.weights[v] = rigidlyOn(nearestJoint(bones, mesh.positions[v])); });
  return binding;
}

}  // namespace sinew
