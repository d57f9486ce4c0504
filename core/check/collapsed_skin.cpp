// A limb is taken as a rod: a row of cross-sections, each skinned with the mean weights of the skin around it.
#include <algorithm>
#include <cmath>

#include "check/faults.h"
#include "rig/joint_motion.h"
#include "rig/mixture.h"
#include "rig/skinning.h"

namespace sinew {
namespace {

constexpr double kSlightLoss = 0.6;
constexpr double kGraveLoss = 0.85;
/// Where the weights differ more than this around a section, it cuts two thighs or two parts of a robot, and no rod.
constexpr double kMostVariety = 0.2;
/// In radii. A shorter bone's flesh bends as a lump.
constexpr double kSlender = 2.5;
constexpr int kSectionsPerBone = 8;
/// Of the figure's size. A bone that is shorter has no length of limb to speak of.
constexpr double kShortestBone = 0.02;

struct Section {
  int joint = 0;  ///< The nearer end of its bone.
  int boneJoint = 0;
  Vec3 centre;
  Vec3 along;  ///< Of unit length.
  Influences weights;
  double radius = 0;
  bool isShaft = false;    ///< Of a slender bone of an arm or a leg.
  bool blends = false;     ///< The weights change between it and the next.
  std::uint32_t node = 0;  ///< One on its rim.
};

/// Where a plane cuts the skin that `edges` lie on.
std::optional<Section> sectionAt(const Specimen& specimen, std::span<const Edge> edges, Section section) {
  const Body& body = specimen.coarse;
  Mixture mixture;
  int cuts = 0;
  double nearest = 0;
  double heaviest = 0;
  for (const auto& [a, b, conductance] : edges) {
    const double before = dot(body.mesh.positions[a] - section.centre, section.along);
    const double after = dot(body.mesh.positions[b] - section.centre, section.along);
    if ((before < 0) == (after < 0)) continue;
    const double share = before / (before - after);
    mixture.add(Mixture(body.weights[a]), 1 - share);
    mixture.add(Mixture(body.weights[b]), share);
    heaviest += std::lerp(body.weights[a].weights[0], body.weights[b].weights[0], share);
    const double gap = distance(lerp(body.mesh.positions[a], body.mesh.positions[b], share), section.centre);
    section.radius += gap;
    if (cuts++ > 0 && gap >= nearest) continue;
    nearest = gap;
    section.node = share < 0.5 ? a : b;
  }
  if (cuts < 3) return {};
  section.weights = mixture.normalised();
  section.radius /= cuts;
  if (heaviest / cuts - section.weights.weights[0] > kMostVariety * kWeightSum) return {};
  return section;
}

/// The edges of the skin of a chain's joint, of the joints either side of it, and of their twist joints.
std::vector<Edge> edgesAbout(const Specimen& specimen, std::span<const int> joints) {
  const auto isOwn = [&](std::uint32_t node) {
    const int leader = specimen.leaderOf(node);
    const bool helps = specimen.partOf(leader) == BodyPart::Twist || specimen.partOf(leader) == BodyPart::None;
    return !specimen.isScenery[node] &&
           std::ranges::contains(joints, helps ? specimen.linkage.parents[leader] : leader);
  };
  std::vector<Edge> edges;
  for (const Edge& edge : specimen.prepared.proxy().laplacian) {
    if (isOwn(edge.a) && isOwn(edge.b)) edges.push_back(edge);
  }
  return edges;
}

/// Whether the skin holds unlike weights together within `reach` past a section. Rigid parts only slide by each other.
bool blendsPast(const Body& body, std::span<const Edge> edges, const Section& section, double reach) {
  return std::ranges::any_of(edges, [&](const Edge& edge) {
    const auto past = [&](std::uint32_t node) {
      return dot(body.mesh.positions[node] - section.centre, section.along);
    };
    const auto [from, to] = std::minmax({past(edge.a), past(edge.b)});
    return from < reach && to > 0 && body.weights[edge.a] != body.weights[edge.b];
  });
}

std::vector<Section> sectionsOf(const Specimen& specimen, const Chain& chain) {
  const std::span<const int> joints = chain.joints;
  const bool isLimb = chain.kind == ChainKind::Arm || chain.kind == ChainKind::Leg;
  const std::vector<Vec3>& at = specimen.whole.skeleton.positions;
  std::vector<Section> sections;
  for (std::size_t i = 0; i + 1 < joints.size(); ++i) {
    const BodyPart part = specimen.partOf(joints[i]);
    const Segment bone{at[joints[i]], at[joints[i + 1]]};
    if (part == BodyPart::Shoulder || part == BodyPart::PelvicBone ||
        distance(bone.from, bone.to) < kShortestBone * specimen.size)
      continue;
    const std::size_t first = i > 0 ? i - 1 : 0;
    const std::vector<Edge> edges = edgesAbout(specimen, joints.subspan(first, i + 2 - first));
    for (int k = 0; k < kSectionsPerBone; ++k) {
      const double along = (k + 0.5) / kSectionsPerBone;
      const Section plane{joints[along < 0.5 ? i : i + 1],
                          joints[i],
                          lerp(bone.from, bone.to, along),
                          normalized(bone.to - bone.from),
                          {}};
      std::optional<Section> section = sectionAt(specimen, edges, plane);
      if (!section) continue;
      const double span = distance(bone.from, bone.to);
      section->isShaft = isLimb && span > kSlender * section->radius;
      section->blends = blendsPast(specimen.coarse, edges, *section, span / kSectionsPerBone);
      sections.push_back(*section);
    }
  }
  return sections;
}

/// The images of two unit vectors that span a section.
std::array<Vec3, 2> spanOf(const Section& section, const Affine& skinning) {
  const Vec3 across = normalized(cross(section.along, std::abs(section.along.x) < 0.5 ? kUnitX : kUnitY));
  return {skinning.linear(across), skinning.linear(cross(section.along, across))};
}

/// The square of its widest width, which a twist wrings, and which the crease of an elbow leaves as it was.
double keptInTwist(const Skeleton& skeleton, const Section& section, const Moment& moment) {
  const auto [u, v] = spanOf(section, skinTransform(skeleton, moment.pose, section.weights, Blending::Linear));
  return (dot(u, u) + dot(v, v)) / 2 + std::hypot((dot(u, u) - dot(v, v)) / 2, dot(u, v));
}

/// Its area, seen along the rod. Weights that change far from their joint shear a limb flat.
double keptInBend(const Skeleton& skeleton, const Section& section, const Section& next, const Moment& moment) {
  const Affine skinning = skinTransform(skeleton, moment.pose, section.weights, Blending::Linear);
  const auto [u, v] = spanOf(section, skinning);
  const Vec3 onward = skinPoint(skeleton, moment.pose, next.weights, next.centre) - skinning(section.centre);
  return dot(cross(u, v), normalized(onward));
}

/// Where the lead passes from one joint to another between two sections, a twist wrings most.
Section mostEven(Section section, const Section& next) {
  const auto lead = [&](const Section& at) {
    return weightOn(at.weights, section.weights.joints[0]) - weightOn(at.weights, next.weights.joints[0]);
  };
  if (!section.blends || lead(section) <= lead(next)) return section;
  const double share = lead(section) / (lead(section) - lead(next));
  section.weights = Mixture(section.weights).towards(Mixture(next.weights), share).normalised();
  return section;
}

template <class Kept>
void addWorst(const Specimen& specimen, const Section& section, std::span<const Moment> moments, const Kept& kept,
              Suspects& suspects) {
  const Moment worst = std::ranges::min(moments, {}, kept);
  const double loss = std::min(1 - kept(worst), 1.0);
  if (loss < kSlightLoss) return;
  suspects.push_back(
      {specimen.onSkin(Fault::CollapsedSkin, section.joint, specimen.vertexOf[section.node], worst, loss),
       loss / kGraveLoss});
}

}  // namespace

Suspects findCollapsedSkin(const Specimen& specimen) {
  const Skeleton& skeleton = specimen.whole.skeleton;
  const std::vector<std::span<const Moment>> clips = specimen.clipByClip();
  Suspects suspects;
  for (const Chain& chain : specimen.whole.anatomy.chains) {
    if (chain.kind > ChainKind::Leg && chain.kind != ChainKind::Arm) continue;
    const std::vector<Section> sections = sectionsOf(specimen, chain);
    for (std::size_t i = 0; i < sections.size(); ++i) {
      const Section& section = sections[i];
      const Section& next = sections[std::min(i + 1, sections.size() - 1)];
      const auto inBend = [&](const Moment& moment) { return keptInBend(skeleton, section, next, moment); };
      if (section.isShaft && section.blends && &next != &section && next.boneJoint == section.boneJoint)
        addWorst(specimen, section, specimen.extremes, inBend, suspects);
      const Section even = mostEven(section, next);
      // No less than twice the heaviest weight, less 1, is ever left of a width.
      if (2 * weightOn(even.weights, even.weights.joints[0]) - 1 > std::sqrt(1 - kSlightLoss)) continue;
      const auto inTwist = [&](const Moment& moment) { return keptInTwist(skeleton, even, moment); };
      for (const std::span<const Moment> clip : clips) addWorst(specimen, even, clip, inTwist, suspects);
    }
  }
  return suspects;
}

}  // namespace sinew
