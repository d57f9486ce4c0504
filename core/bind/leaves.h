#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "bind/bones.h"
#include "bind/skin.h"

namespace sinew {

/// Whether there is skin well beyond the end of a parent's bone that is nearer to that end than to any of `bones`.
bool hasSkinBeyond(const Skin& skin, std::span<const Bone> bones, const Segment& parentBone);

/// The tip of what sticks out sideways from the end of a slender bone, as a foot does from a shin.
std::optional<Vec3> tipBeside(const Skin& skin, std::span<const Bone> bones, const Segment& parentBone);

/// How thick the flesh is around a bone, `along` of the way from its start: the mean of the shorter ways out.
double fleshRadius(const Volume& volume, const Segment& bone, double along);

}  // namespace sinew
