#pragma once

#include "base/vec3.h"
#include "sculpt/person_form.h"

namespace sinew {

/// Linear RGB at a point of the sample person's skin. Regions are fixed in the bind pose, so they stretch with it.
Vec3 colourOfPerson(const PersonForm& form, Vec3 point);

}  // namespace sinew
