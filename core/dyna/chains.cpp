#include "dyna/chains.h"

#include <algorithm>
#include <ranges>
#include <utility>

#include "anatomy/tetrapod.h"
#include "base/bounds.h"
#include "base/error.h"
#include "base/polyline.h"
#include "character/capsules.h"

namespace sinew {
namespace {

/// Of the skeleton's size.
constexpr double kClearance = 0.012;
/// A capsule that would have to shrink by more than this to clear a chain is left out for that chain.
constexpr double kMostShrinking = 0.35;

/// As far on as the skin of that joint goes.
Vec3 endOfLeaf(const Body& body, int joint) {
  const Vec3 start = body.skeleton.positions[joint];
  Vec3 sum;
  double total = 0;
  for (std::size_t v = 0; v < body.weights.size(); ++v) {
    if (std::cmp_not_equal(body.weights[v].joints[0], joint)) continue;
    sum += body.mesh.positions[v] - start;
    ++total;
  }
  const int parent = body.skeleton.parents[joint];
  return start +
         (total > 0 ? sum * (2 / total) : (parent == kNoJoint ? Vec3{} : start - body.skeleton.positions[parent]));
}

SpringChain chainFrom(const Body& body, const Springs& springs, const std::string& name, int joint) {
  if (joint < 0 || joint >= body.skeleton.size() || swingingJoints(springs, body.skeleton.size())[joint])
    throw Error(ErrorCode::BadInput, "The joint \"{}\" is missing, or already swings in a chain of another name.",
                name);
  const std::vector<std::vector<int>> children = childrenOf(body.skeleton);
  const std::vector<bool> taken = swingingJoints(springs, body.skeleton.size());
  std::vector<int> joints{joint};
  while (children[joints.back()].size() == 1 && !taken[children[joints.back()][0]])
    joints.push_back(children[joints.back()][0]);
  return chainThrough(name, joints, endOfLeaf(body, joints.back()), SpringPreset::Hair, body.skeleton);
}

void make(const SpringChange& change, SpringChain& chain) {
  for (SpringJoint& spring : chain.joints) {
    const SpringJoint start = change.preset ? settingsOf(*change.preset) : spring;
    spring = {spring.joint, change.frequency.value_or(start.frequency), change.damping.value_or(start.damping),
              change.gravity.value_or(start.gravity), change.radius.value_or(spring.radius)};
  }
}

/// The largest radius at which a capsule touches no end of the chain's bones.
double roomFor(const Collider& capsule, const SpringChain& chain, const Skeleton& skeleton) {
  double room = Bounds::kFar;
  for (std::size_t bone = 0; bone < chain.joints.size(); ++bone) {
    room = std::min(
        room, distance(Segment{capsule.from, capsule.to}, chain.tailOf(skeleton, bone)) - chain.joints[bone].radius);
  }
  return room;
}

/// Arms swing through the place where a skirt or a cape hangs, and would wrap it round themselves.
bool mayMeet(const Body& body, const SpringChain& chain, int joint) {
  const int first = chain.joints.front().joint;
  if (isWithin(body.skeleton, joint, first)) return false;
  const auto roles = tetrapodOf(body.skeleton, body.anatomy);
  if (!roles || roles->onAllFours) return true;
  const Region region = regionOf(joint, body.skeleton, *roles);
  if (region == Region::LeftArm || region == Region::RightArm) return false;
  return region != Region::Head || regionOf(first, body.skeleton, *roles) == Region::Head;
}

void giveColliders(const Body& body, Springs& springs, std::span<SpringChain> chains) {
  for (const Collider& capsule : chains.empty() ? std::vector<Collider>{} : fitCapsules(body)) {
    Collider shrunk = capsule;
    bool met = false;
    for (SpringChain& chain : chains) {
      const double room = roomFor(capsule, chain, body.skeleton);
      if (room < (1 - kMostShrinking) * capsule.radius || !mayMeet(body, chain, capsule.joint)) continue;
      shrunk.radius = std::min(shrunk.radius, room);
      chain.colliders.push_back(static_cast<int>(springs.colliders.size()));
      met = true;
    }
    if (met) springs.colliders.push_back(shrunk);
  }
}

}  // namespace

SpringJoint settingsOf(SpringPreset preset) {
  constexpr std::array<SpringJoint, 4> kPresets{{
      {.frequency = 7, .damping = 48, .gravity = 0.05},
      {.frequency = 2.8, .damping = 16, .gravity = 0.6},
      {.frequency = 2.4, .damping = 18, .gravity = 0.8},
      {.frequency = 1.8, .damping = 10, .gravity = 0.4},
  }};
  return kPresets.at(std::to_underlying(preset));
}

SpringChain chainThrough(std::string name, std::span<const int> joints, Vec3 tip, SpringPreset preset,
                         const Skeleton& skeleton) {
  SpringChain chain{std::move(name), {}, tip};
  SpringJoint spring = settingsOf(preset);
  spring.radius = kClearance * boundsOf(skeleton.positions).longestSide();
  for (const int joint : joints) chain.joints.emplace_back(spring).joint = joint;
  return chain;
}

Springs finishedSprings(const Body& body, Springs springs, std::span<const SpringChange> changes) {
  requireSkin(body);
  validate(springs, body.skeleton);
  std::vector<SpringChain>& chains = springs.chains;
  const bool areAvatars = std::ranges::any_of(chains, [](const SpringChain& chain) { return length(chain.sag) > 0; });
  const std::size_t settled = springs.colliders.empty() && !areAvatars ? 0 : chains.size();
  for (const SpringChange& change : changes) {
    if (change.joint && !change.removed && !std::ranges::contains(chains, change.name, &SpringChain::name))
      chains.push_back(chainFrom(body, springs, change.name, *change.joint));
    for (SpringChain& chain : chains) {
      if (chain.name == change.name) make(change, chain);
    }
  }
  giveColliders(body, springs, std::span(chains).subspan(settled));
  std::erase_if(chains, [&](const SpringChain& chain) {
    const auto latestFirst = std::views::reverse(changes);
    const auto last = std::ranges::find(latestFirst, chain.name, &SpringChange::name);
    return last != latestFirst.end() && last->removed;
  });
  if (chains.empty()) return {};
  validate(springs, body.skeleton);
  return springs;
}

}  // namespace sinew
