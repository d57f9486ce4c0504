#pragma once

#include <span>
#include <string>
#include <vector>

#include "anatomy/anatomy.h"
#include "rig/clip.h"

namespace sinew {

/// A rig in upright space, where its clips are edited. It knows where a pose stands on the floor and which way it
/// faces, for any kind of body.
class Stage {
 public:
  explicit Stage(const Rig& rig);

  /// Checks a clip and brings it into upright space, with a key at 0.
  Clip enter(Clip clip);
  /// Takes it back to the model's space, and checks it.
  Clip leave(Clip clip) const;
  /// At rest, with keys at an even rate that loses little of any clip that has entered.
  Clip blank(const std::string& name, double seconds) const;

  const Skeleton& skeleton() const { return skeleton_; }
  int hips() const { return hips_; }
  /// Half the skeleton's longest side, in metres: about a humanoid's leg.
  double size() const { return size_; }

  /// How far the hips are from their place at bind, along the floor.
  Vec3 placeOf(std::span<const JointPose> pose) const { return {pose[hips_].offset.x, 0, pose[hips_].offset.z}; }
  Vec3 travelOf(const Clip& clip) const { return placeOf(clip.key(clip.times.size() - 1)) - placeOf(clip.key(0)); }
  /// Radians that the hips are turned to the left.
  double facingOf(std::span<const JointPose> pose) const;
  /// Its mean between two moments of a clip.
  double facingOf(const Clip& clip, double from, double to) const;

  /// Turns a pose to the left about its hips, and stands it at `place`. A root that has kept still in every clip that
  /// has entered stays where it is, so that an engine finds no root motion where there was none.
  void stand(std::span<JointPose> pose, double yaw, Vec3 place) const;
  /// As `samplePose`, but a clip that loops goes on past either end, and goes on travelling.
  void play(const Clip& clip, double seconds, std::span<JointPose> out) const;

  /// Where the joints of the trunk and the limbs are against the pose's place, and then how fast they go, in sizes.
  std::vector<Vec3> shapeAt(const Clip& clip, double seconds) const;

 private:
  Skeleton skeleton_;
  Frame frame_;
  int hips_ = 0;
  double size_ = 1;
  double keysPerSecond_ = 30;
  std::vector<bool> stays_;
  std::vector<int> telling_;  ///< The joints of a shape.
};

/// The root mean square of the distances between two shapes' points.
double shapeDistance(std::span<const Vec3> a, std::span<const Vec3> b);

/// The same angle, within a half turn of 0.
double withinHalfTurn(double radians);

/// A rotation's axis times its angle in radians, and the way back.
Vec3 rotationVector(Quat rotation);
Quat rotationAbout(Vec3 vector);

/// Part of the way from one joint's articulation to another's.
Articulation blended(const Articulation& from, const Articulation& to, double share);

}  // namespace sinew
