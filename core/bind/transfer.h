#pragma once

#include "base/context.h"
#include "character/character.h"
#include "voxel/prepared_mesh.h"

namespace sinew {

struct Transfer {
  std::vector<Influences> weights;
  double matched = 0;  ///< The share of the mesh's area whose weights were copied. The rest were filled in.
};

/// Weights for a mesh that lies over a rigged one, in the same space: an outfit, a hairstyle or an LOD. Refuses one
/// that lies nowhere near it.
Transfer transferWeights(const PreparedMesh& mesh, const Body& rigged, int maxInfluences, const Context& context);

}  // namespace sinew
