#pragma once

#include <string>
#include <vector>

#include "character/character.h"
#include "motion/joint_map.h"

namespace sinew {

/// Any body in upright space, known by its chains alone. The spine comes first.
struct ChainRig {
  Skeleton skeleton;
  std::vector<Chain> chains;
};

/// With a joint added after the others wherever a leg's, a wing's or a tail's skin goes well past its last one.
ChainRig withTips(const Body& body);

/// Two winged bodies are alike. So are two with no legs, two with two, two with four, and two with more.
bool areOfLikeBuild(const ChainRig& source, const ChainRig& target);

/// For a sentence, such as "wings and 2 legs".
std::string buildOf(const ChainRig& rig);

struct ChainMap {
  std::vector<JointLink> links;
  int sourceHub = 0;  ///< The joint whose path the target's first spine joint follows.
  /// The source's spine, and the leg that drives each of the target's. With no legs if the two stand differently.
  std::vector<Chain> sourceLegs;
};

/// Links each chain to the one of its kind that is as far along the same side of the other body, and each of its
/// joints to those as far along that chain.
ChainMap mapChains(const ChainRig& source, const ChainRig& target);

/// Those of the same links that are in wings, for which a humanoid or a quadruped has no roles of their own.
std::vector<JointLink> mapWings(const ChainRig& source, const ChainRig& target);

}  // namespace sinew
