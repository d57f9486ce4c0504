#include "anatomy/read_anatomy.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "anatomy/shape_readers.h"
#include "base/scalar.h"

namespace sinew {
namespace {

/// A biped whose trunk leans more than this, such as a tyrannosaur, moves better by its chains.
constexpr double kMostLean = degrees(42);

/// One that stands as `declared` says is the likelier: a dog's neck is upright, and with its ears for arms its front
/// half can pass for a humanoid. So can a spider, seen from one side; but its mesh is then as deep as it is tall.
std::optional<Tetrapod> likeliestTetrapod(const Skeleton& skeleton, Frame declared, Vec3 extent) {
  std::optional<Tetrapod> quadruped = findQuadruped(skeleton, declared);
  if (quadruped && quadruped->frame.up == declared.up) return quadruped;
  std::optional<Tetrapod> humanoid = findHumanoid(skeleton, declared);
  if (!humanoid) return quadruped;
  const Vec3 size = humanoid->frame.toUpright(extent);
  return humanoid->frame.up == declared.up || std::abs(size.y) >= 1.5 * std::abs(size.z) ? humanoid : std::nullopt;
}

bool leans(const Skeleton& skeleton, const Tetrapod& biped) {
  const Vec3 trunk = between(skeleton, biped.arms) - between(skeleton, biped.legs);
  return angleBetween(trunk, direction(biped.frame.up)) >= kMostLean;
}

/// An ape's arms are as long as wings, but it has fingers and no tail.
bool hasWingsForArms(const Tetrapod& biped, const std::vector<Chain>& chains) {
  const auto isArm = [&](const Chain& chain) {
    return chain.kind == ChainKind::Wing && std::ranges::contains(chain.joints, biped.arms[Left].lower);
  };
  return std::ranges::any_of(chains, isArm) && (!biped.tail.empty() || biped.hands[Left].fingers.empty());
}

/// Gives a role to each joint of a chain, unless some already have one.
void label(const Chain& chain, std::vector<Role>& roles) {
  using enum BodyPart;
  constexpr std::array kParts{Spine, Neck, Tail, Leg, Wing, Fin};
  if (std::ranges::any_of(chain.joints, [&](int joint) { return roles[joint].part != None; })) return;
  const auto side = chain.side == 0 ? std::nullopt : std::optional(chain.side < 0 ? Left : Right);
  for (const int joint : chain.joints) roles[joint] = {kParts[std::to_underlying(chain.kind)], side};
  if (chain.kind == ChainKind::Spine) roles[chain.joints.front()].part = Hips;
  if (chain.kind == ChainKind::Head) roles[chain.joints.back()].part = Head;
}

void labelEars(const Skeleton& upright, const Tetrapod& quadruped, std::vector<Role>& roles) {
  for (int j = 0; j < upright.size(); ++j) {
    if (roles[j].part != BodyPart::None || !std::ranges::contains(quadruped.neck, upright.parents[j])) continue;
    const double aside = upright.positions[j].x - upright.positions[quadruped.neck.back()].x;
    if (std::abs(aside) > 0.04 * lengthOf(upright, quadruped.legs[Left]))
      roles[j] = {BodyPart::Ear, aside > 0 ? Left : Right};
  }
}

}  // namespace

Anatomy readAnatomy(const Skeleton& skeleton, Frame declared, Vec3 extent, std::optional<BodyType> body) {
  using enum BodyType;
  validate(declared);
  validate(skeleton);
  if (skeleton.size() == 0) return {Creature, declared};
  std::optional<Tetrapod> found;
  if (!body) found = likeliestTetrapod(skeleton, declared, extent);
  if (body == Humanoid) found = findHumanoid(skeleton, declared);
  if (body == Quadruped) found = findQuadruped(skeleton, declared);

  const Frame frame = found ? found->frame : declared;
  const Skeleton upright = toUpright(skeleton, frame);
  const std::vector<Chain> chains = findChains(upright);
  BodyType type = Creature;
  if (found && found->onAllFours) type = Quadruped;
  if (found && !found->onAllFours && (body || !leans(skeleton, *found))) type = Humanoid;
  if (found && type == Creature && hasWingsForArms(*found, chains)) found.reset();

  std::vector<Role> roles = found ? rolesOf(*found, skeleton.size()) : std::vector<Role>(skeleton.size());
  if (found && type == Quadruped) labelEars(upright, *found, roles);
  for (const Chain& chain : chains) {
    // What else hangs from a humanoid is likelier to be hair or cloth.
    if (!found || (type != Humanoid && (chain.kind == ChainKind::Wing || chain.kind == ChainKind::Fin)))
      label(chain, roles);
  }
  return anatomyOf(skeleton, type, frame, std::move(roles));
}

Anatomy standingAs(const Skeleton& skeleton, const Anatomy& anatomy, Frame frame) {
  if (frame == anatomy.upright) return anatomy;
  Anatomy read = readAnatomy(skeleton, frame);
  return read.upright == anatomy.upright ? anatomy : read;
}

}  // namespace sinew
