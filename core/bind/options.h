#pragma once

#include <cstdint>
#include <vector>

#include "rig/weights.h"
#include "voxel/volume.h"

namespace sinew {

enum class BindMethod : std::uint8_t { Heat, Geodesic, Nearest };

struct BindOptions {
  BindMethod method = BindMethod::Heat;
  int resolution = 128;  ///< Cells along the mesh's longest side.
  int maxInfluences = kMaxInfluences;
};

/// What a bind found. `nearest` needs no grid, so its report leaves the grid's fields at zero.
struct BindReport {
  BindMethod method = BindMethod::Heat;
  std::vector<int> gridSize;
  CellCounts cells;
  bool openShell = false;    ///< The mesh enclosed no cell, so paths ran on its shell.
  int projectedJoints = 0;   ///< Bones that missed the volume, and were seeded at its nearest cell.
  int fallbackVertices = 0;  ///< Vertices that no path reached, which took the nearest bone in a straight line.
  int floorRoots = 0;        ///< Roots on the floor beneath the body, which take no weight.
};

struct Binding {
  std::vector<Influences> weights;
  BindReport report;
};

}  // namespace sinew
