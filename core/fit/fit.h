#pragma once

#include <optional>
#include <span>
#include <vector>

#include "anatomy/anatomy.h"
#include "base/context.h"
#include "base/error.h"
#include "base/frame.h"
#include "fit/markers.h"
#include "fit/pins.h"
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
  int figures = 1;  ///< How many the mesh has.
};

/// What is left out is recognised.
struct FitOptions {
  std::optional<BodyType> type{};
  std::optional<int> figure{};    ///< Counting from 0, the largest.
  std::vector<Marker> markers{};  ///< In model space.
};

/// A skeleton for a mesh that stands as `frame` says, unless the markers show that it does not. docs/fitting.md gives
/// the method.
Fit fitSkeleton(const PreparedMesh& mesh, Recogniser& recogniser, Frame frame, const FitOptions& options,
                const Context& context);

}  // namespace sinew
