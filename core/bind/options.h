#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "rig/weights.h"
#include "voxel/volume.h"

namespace sinew {

enum class BindMethod : std::uint8_t { Heat, Geodesic, Nearest, Surface, Envelope };

/// How a bone's pull falls with the distance d from it, for a strength s.
enum class Falloff : std::uint8_t {
  Fixed,      ///< 1
  Flexible,   ///< exp(-d^2 / s)
  Linear,     ///< 1 - d / s, and 0 beyond s
  Parabolic,  ///< 1 - d^2 / s^2, likewise
};

/// A choice for one bone, or for all. Later ones outrank earlier ones, and what is left out stays as it was.
struct Envelope {
  std::optional<int> joint;
  std::optional<Falloff> falloff;  ///< At first, parabolic.
  std::optional<double> strength;  ///< In the model's units, squared if flexible. At first, to suit the limb's girth.
};

struct BindOptions {
  BindMethod method = BindMethod::Heat;
  int resolution = 128;  ///< Cells along the mesh's longest side.
  int maxInfluences = kMaxInfluences;
  std::vector<Envelope> envelopes{};
};

/// What a bind found. `nearest` and `envelope` weigh by no grid, so they leave the grid's fields at zero.
struct BindReport {
  BindMethod method = BindMethod::Heat;
  std::vector<int> gridSize;
  CellCounts cells;
  bool openShell = false;    ///< The mesh enclosed no cell.
  int projectedJoints = 0;   ///< Bones that missed the volume.
  int fallbackVertices = 0;  ///< Vertices that the method did not reach, which went by straight distance.
  int rigidParts = 0;        ///< Loose parts that were made to move as a whole.
  // Joints that take no weight; bind/joint_uses.h defines them.
  int floorRoots = 0;
  int controls = 0;
  int endMarkers = 0;

  void describe(const Volume& volume) {
    gridSize.assign(volume.grid.size.begin(), volume.grid.size.end());
    cells = volume.counts();
    openShell = cells.interior == 0;
  }
};

struct Binding {
  std::vector<Influences> weights;
  BindReport report;
};

}  // namespace sinew
