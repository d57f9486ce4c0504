#pragma once

#include <optional>

#include "anatomy/anatomy.h"

namespace sinew {

/// The anatomy of a skeleton that came without one, from its topology and proportions alone, in any axes and at any
/// scale. `declared` is how its file says that it stands, and `extent` the size of its mesh, if it has one.
///
/// With `body`, only that type is looked for, and one that is not found gives a creature.
Anatomy readAnatomy(const Skeleton& skeleton, Frame declared, Vec3 extent = {}, std::optional<BodyType> body = {});

/// A rig's anatomy once the user has said how it stands. It is kept, unless the skeleton then reads as standing
/// otherwise than it did.
Anatomy standingAs(const Skeleton& skeleton, const Anatomy& anatomy, Frame frame);

}  // namespace sinew
