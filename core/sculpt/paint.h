#pragma once

#include <functional>
#include <string>

#include "base/scalar.h"
#include "character/character.h"

namespace sinew {

/// Linear red, green and blue for a point of the bind pose, so that a pattern stretches with the skin.
using Colouring = std::function<Vec3(Vec3)>;

/// From 1 inside a region to 0 outside. An edge blurred over about one cell hides the grid's steps.
inline double within(double signedDistance, double blur = 0.005) { return smoothstep(blur, -blur, signedDistance); }

/// Adds a mesh to a character as a part with normals and vertex colours.
void addPaintedPart(Character& character, std::string name, const Mesh& mesh, const Colouring& colouring);

/// Adds two glossy eyeballs as a part of their own, since they are finer than a skin's cells. `left` is the centre of
/// the one at +X.
void addEyes(Character& character, Vec3 left, double radius, Vec3 gaze, Vec3 iris);

}  // namespace sinew
