#pragma once

#include <functional>

#include "base/bounds.h"
#include "mesh/mesh.h"

namespace sinew {

/// A signed distance, negative inside, that is never more than twice the true one.
using Field = std::function<double(Vec3)>;

/// The largest closed piece of a field's surface, lightly smoothed. It must lie well within `bounds`.
Mesh meshField(const Field& field, const Bounds& bounds, double cellSize, int threads);

}  // namespace sinew
