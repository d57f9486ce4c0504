#pragma once

#include "attach/attachment.h"
#include "attach/wearer.h"

namespace sinew {

/// Sorts a subject's surface into attachments, which have no strands yet. It may correct the wearer's labels.
/// The declarations' dabs are in upright space.
Outfit sortSurface(Wearer& wearer, const PreparedMesh& mesh, const Subject& subject,
                   std::span<const Declaration> declarations);

}  // namespace sinew
