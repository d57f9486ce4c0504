#pragma once

#include <optional>

#include "fit/candidate.h"

namespace sinew {

/// The best reading of an upright figure as a humanoid, if it has one. `body` is the figure's mesh.
std::optional<Candidate> fitHumanoid(const Mesh& body, const Figure& figure);

/// An adult with hanging arms, as tall as the figure. It fits nothing, and says so, but it can be bound and moved.
Candidate standInHumanoid(const Figure& figure);

}  // namespace sinew
