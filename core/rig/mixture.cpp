#include "rig/mixture.h"

#include <algorithm>

namespace sinew {

Mixture::Mixture(const Influences& influences, double scale) {
  for (int slot = 0; slot < kMaxInfluences && influences.weights[slot] > 0; ++slot)
    add(influences.joints[slot], scale * influences.weights[slot] / kWeightSum);
}

Mixture::Mixture(const Influences& influences, const std::vector<bool>& locked) {
  for (int slot = 0; slot < kMaxInfluences; ++slot) {
    if (!locked[influences.joints[slot]]) add(influences.joints[slot], influences.weights[slot]);
  }
}

void Mixture::add(int joint, double share) {
  if (const auto same = std::ranges::find(shares_, joint, &Share::joint); same != shares_.end()) {
    same->share += share;
  } else if (share > 0) {
    shares_.push_back({joint, share});
  }
}

void Mixture::add(const Mixture& other, double scale) {
  const double sum = other.total();
  for (const auto [joint, share] : other.shares_) add(joint, scale * share / sum);
}

void Mixture::remove(int joint) {
  std::erase_if(shares_, [&](const Share& one) { return one.joint == joint; });
}

Influences Mixture::normalised(int maxInfluences) const {
  std::vector<Claim> claims;
  claims.reserve(shares_.size());
  for (const auto [joint, share] : shares_) claims.push_back(fractionalClaim(joint, share));
  return normalise(claims, std::clamp(maxInfluences, 1, kMaxInfluences));
}

double Mixture::total() const {
  double sum = 0;
  for (const Share& one : shares_) sum += one.share;
  return sum;
}

Mixture Mixture::towards(const Mixture& target, double amount) const {
  if (target.shares_.empty()) return *this;
  Mixture blend;
  blend.add(*this, 1 - amount);
  blend.add(target, amount);
  return blend;
}

Influences Mixture::pouredInto(const Influences& influences, const std::vector<bool>& locked, int maxInfluences) const {
  std::vector<Claim> kept;
  std::uint64_t room = kWeightSum;
  for (int slot = 0; slot < kMaxInfluences; ++slot) {
    if (influences.weights[slot] == 0 || !locked[influences.joints[slot]]) continue;
    kept.push_back({influences.joints[slot], influences.weights[slot]});
    room -= influences.weights[slot];
  }
  if (room == 0 || shares_.empty()) return influences;

  std::vector<Claim> claims;
  claims.reserve(shares_.size());
  const double sum = total();
  for (const auto [joint, share] : shares_) claims.push_back(fractionalClaim(joint, share / sum));
  const Influences free = normalise(claims, std::max(1, maxInfluences - static_cast<int>(kept.size())));
  const std::uint64_t whole = room;
  for (int slot = kMaxInfluences - 1; slot >= 0; --slot) {
    const std::uint64_t weight = slot == 0 ? room : free.weights[slot] * whole / kWeightSum;
    if (weight > 0) kept.push_back({free.joints[slot], weight});
    room -= weight;
  }
  return normalise(kept);
}

}  // namespace sinew
