#pragma once

#include <span>
#include <vector>

#include "base/polyline.h"
#include "mesh/sampling.h"

namespace sinew {

/// Some of a surface as even samples, each joined to those around it. Hair cards, a cape's two faces and a coarse skirt
/// are all one sheet to it.
class Cloud {
 public:
  /// Of the triangles that have all their corners among `vertices`. The samples are alike on both sides of `origin`.
  Cloud(const Mesh& mesh, std::span<const std::uint32_t> vertices, Vec3 origin, double spacing);

  std::size_t size() const { return samples_.size(); }
  Vec3 place(std::size_t sample) const { return samples_[sample].centroid; }
  double area(std::size_t sample) const { return samples_[sample].area; }
  std::span<const std::uint32_t> around(std::size_t sample) const { return neighbours_[sample]; }

  /// The nearest sample to a point of its surface; or `size()`, if there is none within two of their spacings.
  std::size_t sampleAt(Vec3 point) const;

  /// Lowers each sample's distance to what it is by way of its neighbours. Those that have none yet are infinite.
  void spread(std::vector<double>& distances) const;

  /// The groups that those which are true in `among` make, when they are joined only to one another.
  std::vector<std::vector<std::uint32_t>> clustersOf(const std::vector<bool>& among) const;

 private:
  /// The samples within so many cubes of one.
  std::vector<std::uint32_t> near(std::array<int, 3> cube, int reach) const;

  Vec3 origin_;
  double spacing_;
  std::vector<Sample> samples_;
  std::vector<std::vector<std::uint32_t>> neighbours_;
};

/// A sample, and how far along a strand it is.
struct Bead {
  Vec3 place;
  double area = 0;
  double along = 0;
};

/// The middles of the beads at even steps from 0 to the farthest along, for bones about so long.
Polyline threadThrough(std::span<const Bead> beads, double boneLength, int fewestBones, int mostBones);

}  // namespace sinew
