#include "attach/carriers.h"

#include <algorithm>
#include <cmath>

namespace sinew {
namespace {

using Patch = std::span<const std::uint32_t>;
using enum AttachmentKind;

// Of the figure's size.
constexpr double kWithinReach = 0.08;
/// A patch of the body's own surface that is smaller is a fingertip.
constexpr double kSmallestProp = 0.15;
/// Likewise a piece of its own.
constexpr double kSmallestLooseProp = 0.08;

/// A staff may have vertices only at its ends, so this goes by its box.
double gapToHand(const Wearer& wearer, const Bounds& box, Side side) {
  const Vec3 elbow = wearer.at[wearer.roles.arms[side].lower];
  const Vec3 wrist = wearer.at[wearer.roles.arms[side].end];
  const Segment hand{lerp(elbow, wrist, 0.5), lerp(elbow, wrist, 1.4)};
  return std::sqrt(box.squaredGapTo(hand.to)) + 0.1 * distance(hand, box.centre());
}

/// A prop may be gripped anywhere along the hand, and a wrist may have been fitted too far out because of it.
bool isWithinGrasp(const Wearer& wearer, const Bounds& box, Side side) {
  const Vec3 wrist = wearer.at[wearer.roles.arms[side].end];
  return std::min(gapToHand(wearer, box, side), 1.5 * std::sqrt(box.squaredGapTo(wrist))) < kWithinReach * wearer.size;
}

/// Long hair that stands off the body can look like a staff, but it grows from the upper half of the skull.
bool growsFromTheScalp(const Wearer& wearer, Patch patch, const Bounds& box) {
  const Skull skull(wearer);
  return box.low.y < wearer.at[wearer.head()].y &&
         box.high.y < 2 * skull.centre().y - wearer.at[wearer.roles.chest()].y &&
         std::ranges::any_of(
             patch,
             [&](std::uint32_t v) {
               return wearer.mesh.positions[v].y > skull.centre().y && skull.holds(wearer.mesh.positions[v]);
             });
}

Side nearerSide(const Wearer& wearer, const Bounds& box) {
  return std::ranges::min(kSides, {}, [&](Side side) { return gapToHand(wearer, box, side); });
}

/// Whatever its label, a piece does if it comes much nearer to an arm than to the trunk and the head, as a shield or a
/// sleeve does and no cape, wing, skirt or pigtail.
bool hangsOnAnArm(const Wearer& wearer, Patch patch, const Bounds& box, Side side) {
  const std::vector<Vec3>& at = wearer.at;
  const Limb& arm = wearer.roles.arms[side];
  const Vec3 hips = at[wearer.roles.hips()];
  if (box.low.x < hips.x && box.high.x > hips.x) return false;
  const Segment forearm{at[arm.lower], lerp(at[arm.lower], at[arm.end], 1.4)};
  const Segment trunk{hips, lerp(hips, at[wearer.roles.chest()], 3)};
  double toArm = std::sqrt(box.squaredGapTo(forearm.to)) + kClearOfLimb * wearer.size;
  double toTrunk = Bounds::kFar;
  for (const std::uint32_t v : patch) {
    toArm = std::min(toArm, distance(forearm, wearer.mesh.positions[v]));
    toTrunk = std::min(toTrunk, distance(trunk, wearer.mesh.positions[v]));
  }
  return toArm < std::min(kWithinReach * wearer.size, toTrunk / 2) && toTrunk > 0.4 * distance(trunk, forearm.from);
}

/// A cape does, from above the waist. A skirt or a robe goes round the legs, which must move it.
bool hangsBehind(const Wearer& wearer, Patch patch) {
  const Vec3 hips = wearer.at[wearer.roles.hips()];
  double top = -Bounds::kFar;
  int below = 0;
  int inFront = 0;
  for (const std::uint32_t v : patch) {
    const Vec3 point = wearer.mesh.positions[v];
    top = std::max(top, point.y);
    below += point.y < hips.y ? 1 : 0;
    inFront += point.y < hips.y && point.z > hips.z + 0.03 * wearer.size ? 1 : 0;
  }
  return top > midpoint(hips, wearer.at[wearer.roles.chest()]).y && inFront <= 0.12 * below;
}

/// The joint whose bone is nearest to a point, of those that `may` carry something. No root does.
template <class May>
int nearestJoint(const Wearer& wearer, Vec3 point, const May& may) {
  const std::vector<Segment> bones = bonesOf(wearer.skeleton);
  int nearest = 0;
  for (int j = 1; j < wearer.skeleton.size(); ++j) {
    if (may(j) && (nearest == 0 || distance(bones[j], point) < distance(bones[nearest], point))) nearest = j;
  }
  return nearest;
}

/// A prop that is in no hand's grasp is slung on the trunk or worn on the head, unless it is nearer to a hand than to
/// those.
int slungFrom(const Wearer& wearer, const Bounds& box, Side side) {
  const int trunk = nearestJoint(wearer, box.centre(), [&](int joint) {
    return joint == wearer.head() || std::ranges::contains(wearer.roles.spine, joint);
  });
  const int hand = wearer.roles.arms[side].end;
  return 4 * box.squaredGapTo(wearer.at[hand]) < box.squaredGapTo(wearer.at[trunk]) ? hand : trunk;
}

/// A boot or a trouser leg has a knee or an ankle in it, whatever it was taken for.
bool holdsALegJoint(const Wearer& wearer, const Bounds& box) {
  return std::ranges::any_of(wearer.roles.legs, [&](const Limb& leg) {
    return box.squaredGapTo(wearer.at[leg.lower]) == 0 || box.squaredGapTo(wearer.at[leg.end]) == 0;
  });
}

Attachment worn(const Wearer& wearer, Patch patch, AttachmentKind kind) {
  if (kind == Hair || kind == Ear) return {kind, Barred::Limbs, wearer.head()};
  return {kind, kind == Skirt || (kind == Body && !hangsBehind(wearer, patch)) ? Barred::Arms : Barred::Limbs,
          kNoJoint};
}

/// A piece that the forearm runs through.
bool isASleeve(const Wearer& wearer, const Bounds& box, const Limb& arm) {
  return box.squaredGapTo(closestPoint(Segment{wearer.at[arm.lower], wearer.at[arm.end]}, box.centre())) == 0;
}

std::optional<Attachment> takenForAProp(const Wearer& wearer, Patch patch, const Bounds& box, Side side) {
  const bool loose = wearer.surface.loose[patch.front()];
  const Limb& arm = wearer.roles.arms[side];
  if (loose && growsFromTheScalp(wearer, patch, box)) return worn(wearer, patch, Hair);
  if (box.longestSide() < (loose ? kSmallestLooseProp : kSmallestProp) * wearer.size) return std::nullopt;
  if (isWithinGrasp(wearer, box, side)) return Attachment{Prop, Barred::All, arm.end};
  if (loose && isASleeve(wearer, box, arm) && hangsOnAnArm(wearer, patch, box, side)) return std::nullopt;
  if (loose && !holdsALegJoint(wearer, box)) return Attachment{Prop, Barred::All, slungFrom(wearer, box, side)};
  return worn(wearer, patch, Body);
}

}  // namespace

double clearanceOf(const Wearer& wearer, Vec3 point, bool handsAlone) {
  const std::vector<Vec3>& at = wearer.at;
  const Tetrapod& roles = wearer.roles;
  double least = Bounds::kFar;
  for (const Limb& arm : roles.arms)
    least = std::min(least, distance(Segment{at[arm.end], lerp(at[arm.lower], at[arm.end], 1.6)}, point));
  for (const Limb& limb : {roles.arms[Left], roles.arms[Right], roles.legs[Left], roles.legs[Right]}) {
    if (handsAlone) break;
    least = std::min({least, distance(Segment{at[limb.upper], at[limb.lower]}, point),
                      distance(Segment{at[limb.lower], at[limb.end]}, point)});
  }
  return least / wearer.size;
}

std::optional<Attachment> attachmentAt(const Wearer& wearer, Patch patch) {
  const Label label = wearer.surface.labels[patch.front()];
  if (label == Label::Base) return Attachment{Base};
  if (!isExtra(label) || !wearer.hasLimbs()) return std::nullopt;
  const bool loose = wearer.surface.loose[patch.front()];
  const Bounds box = wearer.boundsOfPatch(patch);
  if (wearer.roles.onAllFours) return worn(wearer, patch, label == Label::Hair ? Hair : Body);

  const Side side = nearerSide(wearer, box);
  if (label == Label::Prop) return takenForAProp(wearer, patch, box, side);
  if (loose && hangsOnAnArm(wearer, patch, box, side)) {
    const bool held = gapToHand(wearer, box, side) < kWithinReach * wearer.size &&
                      box.longestSide() >= kSmallestLooseProp * wearer.size;
    return held ? std::optional(Attachment{Prop, Barred::All, wearer.roles.arms[side].end}) : std::nullopt;
  }
  if (label == Label::Cloth) return worn(wearer, patch, hangsBehind(wearer, patch) ? Cape : Skirt);
  return worn(wearer, patch, label == Label::Hair ? Hair : Wing);
}

Attachment declaredAttachment(const Wearer& wearer, Patch patch, const Declaration& said) {
  const Bounds box = wearer.boundsOfPatch(patch);
  const int nearest = nearestJoint(wearer, box.centre(), [](int) { return true; });
  Attachment attachment{said.kind, Barred::All, said.kind == Base ? 0 : nearest};
  if (said.kind == Prop && wearer.standsOnTwo()) {
    const Side side = nearerSide(wearer, box);
    if (isWithinGrasp(wearer, box, side)) attachment.carrier = wearer.roles.arms[side].end;
  } else if (said.kind >= Hair && wearer.hasLimbs()) {
    attachment = worn(wearer, patch, said.kind);
  }
  if (said.joint) attachment = {said.kind, Barred::All, *said.joint};
  attachment.declared = true;
  return attachment;
}

}  // namespace sinew
