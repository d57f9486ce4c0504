#include "anatomy/anatomy.h"

#include <algorithm>
#include <utility>

#include "anatomy/tetrapod.h"
#include "base/error.h"

namespace sinew {
namespace {

/// In the order of BodyPart.
constexpr std::array kPartNames{
    "none",       "hips",        "spine",     "neck",      "head", "tail", "shoulder", "upper-arm", "lower-arm", "hand",
    "front-toes", "pelvic-bone", "upper-leg", "lower-leg", "foot", "toes", "thumb",    "index",     "middle",    "ring",
    "little",     "ear",         "leg",       "wing",      "fin",  "hair", "cloth",    "socket",    "twist"};

ChainKind kindOf(BodyPart part, BodyType body) {
  using enum BodyPart;
  if (part <= Spine) return ChainKind::Spine;
  if (part <= Head) return ChainKind::Head;
  if (part == Tail) return ChainKind::Tail;
  if (part <= FrontToes) return body == BodyType::Quadruped ? ChainKind::Leg : ChainKind::Arm;
  if (part <= Toes || part == Leg) return ChainKind::Leg;
  if (part <= Little) return ChainKind::Finger;
  if (part >= Hair) return part == Hair ? ChainKind::Hair : ChainKind::Cloth;
  return part == Wing ? ChainKind::Wing : ChainKind::Fin;
}

/// The first of the parts that make one chain with this.
BodyPart firstOfChain(BodyPart part) {
  using enum BodyPart;
  if (part == Tail || part > Toes) return part;
  if (part >= Shoulder) return part < PelvicBone ? Shoulder : PelvicBone;
  return part < Neck ? Hips : Neck;
}

std::vector<Chain> chainsOf(const Skeleton& skeleton, const std::vector<Role>& roles, BodyType body) {
  std::vector<Chain> chains;
  for (int j = 0; j < std::ssize(roles); ++j) {
    const Role role = roles[j];
    if (role.part == BodyPart::None || role.part >= BodyPart::Socket) continue;
    // A foot belongs to its leg even if it hangs from an IK control.
    const auto continues = [&](const Chain& chain) {
      const Role last = roles[chain.joints.back()];
      return last.side == role.side && firstOfChain(last.part) == firstOfChain(role.part) &&
             (!isSerial(role.part) || isWithin(skeleton, j, chain.joints.back()));
    };
    const auto chain = std::ranges::find_if(chains, continues);
    if (chain != chains.end()) {
      chain->joints.push_back(j);
    } else {
      chains.push_back({kindOf(role.part, body), role.side ? (role.side == Left ? -1 : 1) : 0, {j}});
    }
  }
  for (Chain& chain : chains) std::ranges::stable_sort(chain.joints, {}, [&](int j) { return roles[j].part; });
  std::ranges::stable_sort(chains, {}, [](const Chain& chain) { return std::min(chain.kind, ChainKind::Leg); });
  return chains;
}

}  // namespace

std::vector<Role> allRoles() {
  std::vector<Role> roles;
  for (std::size_t i = 0; i < kPartNames.size(); ++i) {
    const auto part = static_cast<BodyPart>(i);
    if (part <= BodyPart::Tail || part >= BodyPart::Leg) roles.push_back({part});
    if (part > BodyPart::Tail && part < BodyPart::Hair) roles.insert(roles.end(), {{part, Left}, {part, Right}});
  }
  return roles;
}

std::string nameOf(Role role) {
  return std::string(role.side ? (role.side == Left ? "left-" : "right-") : "") +
         kPartNames[std::to_underlying(role.part)];
}

std::optional<Role> roleNamed(std::string_view name) {
  const std::vector<Role> roles = allRoles();
  const auto found = std::ranges::find(roles, name, nameOf);
  return found == roles.end() ? std::nullopt : std::optional(*found);
}

bool isSerial(BodyPart part) { return part != BodyPart::Hips && (part < BodyPart::Shoulder || part > BodyPart::Toes); }

Anatomy anatomyOf(const Skeleton& skeleton, BodyType body, Frame upright, std::vector<Role> roles) {
  validate(skeleton);
  validate(upright);
  if (!roles.empty() && std::ssize(roles) != skeleton.size())
    throw Error(ErrorCode::BadInput, "The anatomy does not have one role for each joint.");
  Anatomy anatomy{body, upright, std::move(roles)};
  if (!tetrapodOf(skeleton, anatomy)) anatomy.body = BodyType::Creature;
  anatomy.chains = chainsOf(skeleton, anatomy.roles, anatomy.body);
  return anatomy;
}

void validate(Frame frame) {
  if (!perpendicular(frame.up, frame.forward)) {
    throw Error(ErrorCode::BadInput, "Up and forward lie along the same axis; choose two different axes.");
  }
  if (!(std::abs(frame.yaw) <= 45))
    throw Error(ErrorCode::BadInput, "A yaw is from -45 to 45 degrees; for more, choose another forward axis.");
}

void validate(const Anatomy& anatomy, const Skeleton& skeleton) {
  if (anatomy != anatomyOf(skeleton, anatomy.body, anatomy.upright, anatomy.roles))
    throw Error(ErrorCode::BadInput, "The anatomy is not that of this skeleton.");
}

}  // namespace sinew
