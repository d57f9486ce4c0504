#pragma once

#include <optional>

#include "anatomy/anatomy.h"
#include "rig/clip.h"

namespace sinew {

/// `base`, with the upper body of `top`: all above a humanoid's hips, or another body's neck and head. With `from`, it
/// is that joint and all that hangs from it.
///
/// A base that loops is repeated for as long as the top lasts, and a top that loops is fitted to it a whole number of
/// times. Any other top hands the body back when it ends.
Clip layered(const Rig& rig, const Clip& base, const Clip& top, std::optional<int> from);

}  // namespace sinew
