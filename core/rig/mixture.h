#pragma once

#include <vector>

#include "rig/weights.h"

namespace sinew {

/// One vertex's weights while they are being changed: any number of joints, with shares that need not sum to 1.
class Mixture {
 public:
  Mixture() = default;
  explicit Mixture(const Influences& influences, double scale = 1);
  /// Those of the joints that are not true in `locked`.
  Mixture(const Influences& influences, const std::vector<bool>& locked);

  void add(int joint, double share);
  void add(const Mixture& other, double scale);
  void remove(int joint);

  /// `amount` of the way to `target`, each first scaled to a sum of 1. An empty target leaves it as it is.
  Mixture towards(const Mixture& target, double amount) const;

  /// `influences` with its locked weights exactly as they are, and the rest shared out as this mixture says.
  Influences pouredInto(const Influences& influences, const std::vector<bool>& locked, int maxInfluences) const;

  /// Its heaviest joints. It must not be empty.
  Influences normalised(int maxInfluences = kMaxInfluences) const;

  double total() const;

 private:
  struct Share {
    int joint = 0;
    double share = 0;
  };

  std::vector<Share> shares_;
};

}  // namespace sinew
