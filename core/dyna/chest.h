#pragma once

#include <vector>

#include "base/error.h"
#include "character/character.h"
#include "rig/anchor.h"
#include "voxel/prepared_mesh.h"

namespace sinew {

struct Chest {
  std::vector<Anchor> anchors;  ///< Left and right; none if the mesh has no vertices there.
  double bulge = 0;             ///< How far it stands out from the ribs, in metres.
  std::vector<Warning> warnings;
};

/// Measures a bound humanoid's chest pair. docs/soft-tissue.md gives the method.
Chest measureChest(const Body& body, const PreparedMesh& mesh);

inline Chest measureChest(const Body& body) { return measureChest(body, body.mesh); }

}  // namespace sinew
