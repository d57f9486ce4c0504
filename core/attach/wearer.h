#pragma once

#include <span>

#include "anatomy/tetrapod.h"
#include "base/bounds.h"
#include "fit/subject.h"

namespace sinew {

/// A fitted humanoid or quadruped and its labelled surface, both in upright space.
struct Wearer {
  Wearer(const Rig& rig, const LabelledMesh& labelled)
      : mesh(labelled.mesh),
        surface(labelled.surface),
        skeleton(toUpright(rig.skeleton, rig.anatomy.upright)),
        at(skeleton.positions),
        size(boundsOf(at).longestSide()),
        roles(rig.anatomy.body == BodyType::Creature ? Tetrapod{} : *tetrapodOf(rig.skeleton, rig.anatomy)) {}
  Wearer(const Wearer&) = delete;
  Wearer& operator=(const Wearer&) = delete;

  /// A creature has no limbs that can be told from what it wears.
  bool hasLimbs() const { return !roles.spine.empty(); }
  bool standsOnTwo() const { return hasLimbs() && !roles.onAllFours; }
  int head() const { return roles.neck.empty() ? roles.chest() : roles.neck.back(); }

  Bounds boundsOfPatch(std::span<const std::uint32_t> patch) const {
    Bounds box;
    for (const std::uint32_t v : patch) box.include(mesh.positions[v]);
    return box;
  }

  const Mesh& mesh;
  SurfaceLabels surface;
  Skeleton skeleton;
  const std::vector<Vec3>& at;
  double size;  ///< The skeleton's longest side.
  Tetrapod roles;
};

/// An ellipsoid a little outside the head. Hair may be all that there is of its back and top, so it goes by the face.
class Skull {
 public:
  explicit Skull(const Wearer& wearer) {
    if (!wearer.hasLimbs()) return;
    const Vec3 head = wearer.at[wearer.head()];
    Bounds face;
    for (std::size_t v = 0; v < wearer.surface.labels.size(); ++v) {
      if (wearer.surface.labels[v] == Label::Head && wearer.mesh.positions[v].y > head.y - 0.02 * wearer.size)
        face.include(wearer.mesh.positions[v]);
    }
    for (const double side : {-0.03, 0.03}) face.include(head + Vec3{side, 0.04 + side, side} * wearer.size);
    const Vec3 half = face.size() / 2;
    const Vec3 radii{half.x, std::max(half.y, half.x), std::max(half.z, half.x)};
    centre_ = {face.centre().x, face.low.y + radii.y, face.high.z - radii.z};
    radii_ = radii * kScalp;
  }

  Vec3 centre() const { return centre_; }
  bool holds(Vec3 point) const {
    const Vec3 way = point - centre_;
    return length({way.x / radii_.x, way.y / radii_.y, way.z / radii_.z}) < 1;
  }

 private:
  static constexpr double kScalp = 1.25;

  Vec3 centre_;
  Vec3 radii_{1, 1, 1};
};

}  // namespace sinew
