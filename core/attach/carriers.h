#pragma once

#include "attach/attachment.h"
#include "attach/wearer.h"

namespace sinew {

/// Of the figure's size. What is nearer than this to a limb's bones may well be the limb.
constexpr double kClearOfLimb = 0.05;

/// What a patch of one label is, and what carries it. Nothing, if it is the body's own after all.
std::optional<Attachment> attachmentAt(const Wearer& wearer, std::span<const std::uint32_t> patch);

/// The same for a patch whose kind the user has said.
Attachment declaredAttachment(const Wearer& wearer, std::span<const std::uint32_t> patch, const Declaration& said);

/// How far a point is from the bones of the hands, and unless `handsAlone` from those of all four limbs, in sizes of
/// the figure.
double clearanceOf(const Wearer& wearer, Vec3 point, bool handsAlone);

}  // namespace sinew
