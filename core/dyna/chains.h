#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "character/character.h"

namespace sinew {

enum class SpringPreset : std::uint8_t { Stiff, Hair, Cloth, Floppy };
constexpr std::array kSpringPresetNames{"stiff", "hair", "cloth", "floppy"};

/// Its joint and its radius are left at 0.
SpringJoint settingsOf(SpringPreset preset);

/// A chain through those joints, which keeps clear of colliders by a share of the skeleton's size.
SpringChain chainThrough(std::string name, std::span<const int> joints, Vec3 tip, SpringPreset preset,
                         const Skeleton& skeleton);

/// What a user says of all the chains that have one name. What is left out stays as it was.
struct SpringChange {
  std::string name;
  std::optional<int> joint{};  ///< If no chain has that name, a new one runs from here down each only child.
  bool removed = false;
  std::optional<SpringPreset> preset{};
  std::optional<double> frequency{};
  std::optional<double> damping{};
  std::optional<double> gravity{};
  std::optional<double> radius{};
};

/// Makes the changes. Then any chain that is new, or every one if there are no colliders yet, is given the capsules of
/// the body that it may meet. None of those touches it as it is modelled. A VRM's own, which sag, stay as they came.
Springs finishedSprings(const Body& body, Springs springs, std::span<const SpringChange> changes);

}  // namespace sinew
