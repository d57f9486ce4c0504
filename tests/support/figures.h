#pragma once

#include <string_view>

#include "character/character.h"
#include "rig/clip.h"
#include "support/shapes.h"

namespace sinew::testing {

/// Lengths are in metres.
struct Proportions {
  double armDrop = 0;  ///< Radians below level: 0 is a T-pose.
  double leg = 0.82;   ///< Hip to ankle.
  double trunk = 0.48;
  double arm = 0.54;  ///< Shoulder to wrist.
  double girth = 1;   ///< Scales every thickness.
  double head = 0.1;  ///< Radius.
  double bust = 0;    ///< How far the chest stands out.
};

/// An upright humanoid of 23 named joints, with no mesh.
Character stickFigure(const Proportions& p = {});

/// The same with a coarse, closed skin around those joints, and no weights.
Character clayFigure(const Proportions& proportions = {});

/// The same, bound.
Character boundFigure(const Proportions& proportions = {});

/// Tests may look a joint up by name; the code under test may not.
int jointNamed(const Character& character, std::string_view name);

inline Vec3 placeOf(const Character& figure, std::string_view name) {
  return figure.body.skeleton.positions[jointNamed(figure, name)];
}

/// The body as a file with other axes, another unit and another origin would hold it.
Body refiled(Body body, Frame frame, double scale, Vec3 origin);

/// Every joint turned at random at each key, and the roots moved.
Clip randomClip(const Skeleton& skeleton, Random& random, int keys);

Vec3 posedJoint(const Skeleton& skeleton, std::span<const JointPose> pose, int joint);

/// The largest change in the distance from any joint to its parent.
double largestStretch(const Skeleton& skeleton, std::span<const JointPose> pose);

}  // namespace sinew::testing
