#pragma once

#include "fit/sightings.h"
#include "fit/subject.h"
#include "fit/upright_fit.h"

namespace sinew {

/// `bare` is the body less what it wears and holds. Fingers are found on `surface`, the welded mesh in all its detail,
/// which stands as `frame` says; all else is in upright space.
UprightFit fitHumanoid(const Sightings& sightings, const LabelledMesh& body, const Mesh& bare, const Mesh& surface,
                       Frame frame, int threads);

}  // namespace sinew
