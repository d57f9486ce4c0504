#pragma once

#include "attach/dressing.h"
#include "bind/bind.h"

namespace sinew {

/// What a fitted character wears and holds, with joints and weights for it. docs/attachments.md gives the method. It
/// must not outlive the mesh.
class Wardrobe {
 public:
  Wardrobe(const PreparedMesh& mesh, Recogniser& recogniser, const Fit& fit, const AttachOptions& options, int threads);

  /// Whether making it again from these would give the same.
  bool isFor(const Fit& fit, const AttachOptions& options) const;

  const DressedRig& rig() const { return dressing_.rig; }

  /// Weights for that rig as it has since been edited. `sources` has the joint that each of `edited` was, or kNoJoint.
  /// The body is bound by `binder`, which is that of the mesh, and the attachments are then put on their own joints. A
  /// base, scenery and any other figure stay on the root.
  Binding bind(Binder& binder, const Rig& edited, std::span<const int> sources, const BindOptions& options,
               const Context& context) const;

 private:
  /// How a node of the proxy is attached.
  struct Fastening {
    int attachment = 0;
    double hold = 0;
    double freedom = 0;
  };

  Exemptions exemptionsFor(std::span<const int> sources) const;

  const PreparedMesh& mesh_;
  Fit fit_;
  AttachOptions options_;
  Outfit outfit_;
  Dressing dressing_;
  std::vector<Fastening> fastenings_;
};

}  // namespace sinew
