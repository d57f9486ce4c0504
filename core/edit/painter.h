#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "character/character.h"
#include "edit/brush.h"

namespace sinew {

enum class BrushTool : std::uint8_t {
  Add,
  Subtract,
  Smooth,
  Rigid,  ///< Gives the bone the whole of the loose part at the first dab. It is never mirrored.
};

/// One gesture with a brush. It names places and not vertices, so it can be made again on new weights or a new mesh.
struct Stroke {
  BrushTool tool = BrushTool::Add;
  int joint = 0;           ///< Or kNoJoint, if only its twin is left to paint.
  std::vector<Vec3> dabs;  ///< At bind, in model space. Going over a place twice in one stroke adds nothing.
  double radius = 0;       ///< Metres.
  double strength = 1;     ///< From 0 to 1.
  bool mirrored = false;
  std::vector<int> locked{};  ///< Joints whose weights it leaves exactly as they are.
  /// The joint that the mirror image paints. Naming it keeps that side as it was painted when the skeleton loses its
  /// symmetry. The default is the joint's partner in the skeleton as it is.
  std::optional<int> twin{};
};

/// The body's weights after each stroke in turn. They always sum to kWeightSum. `surface` is that of its mesh.
std::vector<Influences> paint(const Body& body, const BrushSurface& surface, std::span<const Stroke> strokes,
                              int maxInfluences);

}  // namespace sinew
