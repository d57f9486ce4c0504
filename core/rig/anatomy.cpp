#include "rig/anatomy.h"

#include <algorithm>

#include "base/scalar.h"
#include "rig/quadruped.h"

namespace sinew {

std::optional<Tetrapod> findFourLimbedBody(const Skeleton& skeleton, Frame frame) {
  std::optional<Tetrapod> roles = findTetrapod(skeleton, frame);
  if (!roles || roles->frame.up != frame.up) return std::nullopt;
  if (roles->onAllFours) {
    const std::vector<MarkedChain> chains = findChains(toUpright(skeleton, roles->frame));
    const auto isOwnLeg = [&](int joint) {
      const auto ends = [&](const Limb& limb) { return limb.lower == joint; };
      return std::ranges::any_of(roles->arms, ends) || std::ranges::any_of(roles->legs, ends);
    };
    const auto isWing = [&](const MarkedChain& chain) {
      return chain.kind == ChainKind::Wing && std::ranges::none_of(chain.joints, isOwnLeg);
    };
    return std::ranges::any_of(chains, isWing) ? std::nullopt : roles;
  }
  const Vec3 trunk = between(skeleton, roles->arms) - between(skeleton, roles->legs);
  return angleBetween(trunk, direction(frame.up)) < degrees(42) ? roles : std::nullopt;
}

BodyType bodyTypeOf(const Skeleton& skeleton, Frame frame) {
  requireJoints(skeleton);
  const std::optional<Tetrapod> roles = findFourLimbedBody(skeleton, frame);
  if (!roles) return BodyType::Creature;
  return roles->onAllFours ? BodyType::Quadruped : BodyType::Humanoid;
}

}  // namespace sinew
