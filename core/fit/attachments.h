#pragma once

#include <cstdint>
#include <vector>

#include "character/character.h"
#include "fit/subject.h"

namespace sinew {

/// Which joints may not move a piece of the surface. Each bars all that the one before does.
enum class Barred : std::uint8_t { Arms, Limbs, All };

struct Attachment {
  double hold = 0;  ///< From 0 to 1: how much of the barred joints' weight is taken from them.
  Barred barred = Barred::All;
  int carrier = 0;  ///< Where that weight goes: a joint, or kNoJoint for the nearest part of the spine.
};

/// For each of the proxy's nodes, what carries it. Those that are not the subject's stay on the root.
std::vector<Attachment> attachmentsOf(const Body& body, const Subject& subject, LabelledMesh labelled,
                                      std::size_t nodeCount);

}  // namespace sinew
