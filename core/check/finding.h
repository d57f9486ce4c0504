#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "base/vec3.h"

namespace sinew {

/// Each says what a finding's `measure` is. Lengths are in metres.
enum class Fault : std::uint8_t {
  TornSkin,          ///< How much farther apart two neighbours on the skin are than at bind.
  CollapsedSkin,     ///< The share of a limb's cross-section that is lost.
  StrayWeights,      ///< How far the joint drags skin that is not its own.
  JointOutside,      ///< How far it is from the skin.
  FootUnderFloor,    ///< How deep the sole is.
  LimbThroughTrunk,  ///< How deep the middle of the limb is.
};
constexpr std::array kFaultNames{"torn-skin",     "collapsed-skin",   "stray-weights",
                                 "joint-outside", "foot-under-floor", "limb-through-trunk"};

enum class Severity : std::uint8_t { Warning, Error };
constexpr std::array kSeverityNames{"warning", "error"};

enum class PoseSource : std::uint8_t { Rest, RangeOfMotion, Clip };
constexpr std::array kPoseSourceNames{"rest", "range-of-motion", "clip"};

/// The pose in which a fault shows most.
struct Showing {
  PoseSource source = PoseSource::Rest;
  std::optional<int> clip{};  ///< Among the character's own.
  double seconds = 0;
};

/// One fault of a rig, at its worst.
struct Finding {
  Fault kind = Fault::TornSkin;
  Severity severity = Severity::Warning;
  int joint = 0;
  std::optional<int> vertex{};  ///< None for a place under the skin.
  Vec3 place{};                 ///< In model space, at bind. It moves as its vertex does, or else with its joint.
  Showing pose{};
  double measure = 0;

  Vec3 outward{};                 ///< The unit direction, in upright space, from which it is best seen.
  std::vector<int> otherClips{};  ///< Those that have the same fault, but less.
};

}  // namespace sinew
