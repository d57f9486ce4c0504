#pragma once

#include <array>
#include <vector>

#include "base/frame.h"
#include "fit/limb_pairs.h"

namespace sinew {

/// Weighs the ways in which a figure might stand.
class Posture {
 public:
  /// `figure` must outlive this.
  explicit Posture(const Figure& figure);

  /// How much the shape speaks for a frame: about 1 for a clear mirror plane, 1 for legs that carry it, and a half
  /// for a front.
  double evidenceFor(Frame frame) const;

 private:
  /// What its pairs of limbs do in some frame.
  struct Limbs {
    double reach = 0;    ///< How far they stick out, all told, in sizes of the figure.
    double legs = 0;     ///< Those that come down to the floor, each counted by how steeply.
    double balance = 0;  ///< From 0 to 1: whether the weight is over them.
    bool biped = false;  ///< Whether it has straight legs, and arms above them.
    // From -1 to 1.
    double toesAhead = 0;
    double legsAhead = 0;  ///< Where they join the body, against its middle.
    double earsAhead = 0;
  };

  Limbs limbsIn(Frame frame, const Bounds& box) const;
  /// For legs too short to stick out as branches.
  bool standsOnTwoStumps(Frame frame, const Bounds& box) const;
  /// From -1 to 1. Along the middle of a level body, the head's end is the bulkier, and a tail tapers.
  double bulkAhead(Frame frame) const;

  const Figure& figure_;
  Vec3 core_;
  Vec3 spread_;
  std::vector<Branch> branches_;
  // For each axis that the mirror plane might be square to.
  std::array<double, 3> symmetry_{};
  std::array<std::vector<BranchPair>, 3> pairs_;
  std::array<std::array<std::vector<double>, 3>, 3> bulk_;  ///< Cells near that plane, in each layer along each axis.
};

/// How far the bulk of a figure spreads along each axis, as a standard deviation. Deep cells count for more.
Vec3 spreadOf(const Figure& figure);

}  // namespace sinew
