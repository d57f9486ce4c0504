#pragma once

#include <string>
#include <vector>

#include "attach/attachment.h"
#include "attach/chain_weights.h"
#include "dyna/chains.h"
#include "fit/fit.h"

namespace sinew {

/// An attachment as a user is told of it.
struct AttachmentReport {
  AttachmentKind kind = AttachmentKind::Body;
  int carrier = 0;          ///< The joint of the body that it hangs from.
  std::vector<int> joints;  ///< Its own.
  int chains = 0;
};

/// A fitted rig with the joints of its attachments after its own.
struct DressedRig {
  Skeleton skeleton;
  Anatomy anatomy;
  JointLabels labels;
  Springs springs;                   ///< With no colliders, which are fitted to the weights.
  std::vector<SpringChange> swings;  ///< Chains to be made of its own tail and ears, likewise.
  std::vector<AttachmentReport> attachments;
};

struct Dressing {
  DressedRig rig;
  /// For each attachment of the outfit: its strands in model space, and its socket or else its carrier.
  std::vector<std::vector<JointedStrand>> strands;
  std::vector<int> carriers;
};

/// Gives each strand its joints and its spring, and each prop its socket.
Dressing dressingOf(const Fit& fit, const Outfit& outfit, const Mesh& upright, bool chains);

}  // namespace sinew
