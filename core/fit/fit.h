#pragma once

#include <optional>
#include <span>
#include <vector>

#include "anatomy/anatomy.h"
#include "base/context.h"
#include "base/frame.h"
#include "fit/candidate.h"
#include "voxel/prepared_mesh.h"

namespace sinew {

/// A joint of less confidence than this is doubtful, and worth a look.
constexpr double kDoubtful = 0.5;

struct Fit {
  Anatomy anatomy;
  Skeleton skeleton;  ///< Its first joint is a root on the floor.
  JointLabels labels;
  double mirror = 0;               ///< How far the mirror plane is to the model's left of its origin.
  std::vector<double> confidence;  ///< For each joint, from 0 to 1.
  std::vector<int> doubtful;
  std::vector<Warning> warnings;
};

/// A skeleton from the volume of a mesh that stands as `frame` says, of the type that explains it best unless one is
/// given. docs/fitting.md gives the rules.
Fit fitSkeleton(const PreparedMesh& mesh, Frame frame, std::optional<BodyType> type, const Context& context);

struct Pin {
  int joint = 0;
  Vec3 position;  ///< In model space.
};

/// Puts the pinned joints where they are told to be, and fits those between them and the limbs' ends around that.
Fit refit(Fit fit, const PreparedMesh& mesh, std::span<const Pin> pins, const Context& context);

}  // namespace sinew
