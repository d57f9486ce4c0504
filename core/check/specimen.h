#pragma once

#include <span>
#include <vector>

#include "anatomy/linkage.h"
#include "character/character.h"
#include "check/finding.h"
#include "voxel/prepared_mesh.h"

namespace sinew {

struct Moment {
  Showing showing;
  std::span<const JointPose> pose;
};

/// A rig made ready for checking, at a cost that then depends neither on its mesh's density nor on its clips' length.
/// It borrows all that it is made from.
struct Specimen {
  Specimen(const Body& body, const PreparedMesh& mesh, std::span<const Clip> clips);
  Specimen(const Specimen&) = delete;
  Specimen& operator=(const Specimen&) = delete;

  const Body& whole;
  const PreparedMesh& prepared;
  /// For each node of the proxy, the vertex that stands for it: the one whose weights are least like its neighbours'.
  std::vector<std::uint32_t> vertexOf;
  /// With those vertices alone. Scenery has no triangles in it, and is on the first joint.
  Body coarse;
  std::vector<bool> isScenery;  ///< For each node.
  double size = 0;              ///< The longest side of the figure, of which every threshold is a share.
  Linkage linkage;
  std::vector<bool> leadsSkin;   ///< For each joint, whether it is the heaviest at any node.
  std::vector<Moment> extremes;  ///< Of the range of motion.
  std::vector<Moment> played;    ///< Keys of its own clips, evenly spread, clip by clip.

  Moment atRest() const { return {{}, rest_}; }
  BodyPart partOf(int joint) const {
    return whole.anatomy.roles.empty() ? BodyPart::None : whole.anatomy.roles[joint].part;
  }
  std::uint32_t nodeOf(std::uint32_t vertex) const {
    return prepared.proxy().embedding[prepared.welded().weldedIndex[vertex]].nodes[0];
  }
  /// The direction, in upright space, of the side that a joint with a role is on.
  Vec3 flankOf(int joint) const { return kUnitX * outwardSign(whole.anatomy.roles[joint].side.value_or(Left)); }
  int leaderOf(std::uint32_t node) const { return coarse.weights[node].joints[0]; }
  Vec3 posedNode(std::uint32_t node, const Moment& moment) const;
  /// For each joint, whether it is `joint` or is linked beneath it.
  std::vector<bool> beneath(int joint) const;
  /// `played`, cut into its clips.
  std::vector<std::span<const Moment>> clipByClip() const;

  // A finding's place and pose.
  Finding onSkin(Fault kind, int joint, std::uint32_t vertex, const Moment& moment, double measure) const;
  Finding underSkin(Fault kind, int joint, Vec3 place, const Moment& moment, double measure) const;

 private:
  std::vector<JointPose> rest_;
  Clip range_;
};

/// How much of a vertex, from 0 to 1, a joint moves.
double weightOn(const Influences& influences, int joint);

/// How much weight, from 0 to 1, would have to move to turn one into the other.
double differenceOf(const Influences& a, const Influences& b);

}  // namespace sinew
