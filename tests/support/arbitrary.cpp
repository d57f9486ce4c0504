#include "support/arbitrary.h"

#include <array>
#include <climits>
#include <cmath>
#include <utility>

#include "support/figures.h"

namespace sinew::testing {
namespace {

bool oneIn(Random& random, int chances) { return random.below(chances) == 0; }

/// Half of these are symmetric, so that they are searched for limbs.
Mesh heapOfBoxes(Random& random) {
  const bool symmetric = oneIn(random, 2);
  Mesh mesh;
  Vec3 low;
  for (int left = 1 + random.below(8); left > 0; --left) {
    Vec3 size{random.between(0.02, 0.2), random.between(0.02, 0.2), random.between(0.02, 0.2)};
    size[random.below(3)] = random.between(0.2, 1);
    for (int axis = 0; axis < 3; ++axis) low[axis] -= oneIn(random, 2) ? size[axis] - 0.01 : 0;
    const Vec3 high = low + size;
    mesh = joined(std::move(mesh), box(low, high));
    if (symmetric) mesh = joined(std::move(mesh), box({-high.x, low.y, low.z}, {-low.x, high.y, high.z}));
    for (int axis = 0; axis < 3; ++axis) low[axis] += random.between(0, size[axis]);
  }
  return mesh;
}

/// Its triangles repeat, collapse and share edges in any number, and some of its vertices are unused.
Mesh tangle(Random& random) {
  Mesh mesh;
  mesh.positions.resize(3 + random.below(20));
  for (Vec3& position : mesh.positions) {
    for (int axis = 0; axis < 3; ++axis) position[axis] = random.below(3) - 1;
  }
  mesh.triangles.resize(1 + random.below(40));
  for (Triangle& triangle : mesh.triangles) {
    for (std::uint32_t& vertex : triangle) vertex = random.below(static_cast<int>(mesh.positions.size()));
  }
  return mesh;
}

int addJoint(Skeleton& skeleton, int parent, Vec3 position) {
  skeleton.parents.push_back(parent);
  skeleton.positions.push_back(position);
  return skeleton.size() - 1;
}

/// Returns its last joint.
int addChain(Skeleton& skeleton, int parent, Vec3 span, int joints) {
  for (int i = 0; i < joints; ++i) parent = addJoint(skeleton, parent, skeleton.positions[parent] + span / joints);
  return parent;
}

void addLimbs(Skeleton& skeleton, int girdle, Vec3 span, Random& random) {
  const Vec3 socket{random.between(0.02, 0.2), 0, 0};
  const Vec3 bend = oneIn(random, 3) ? Vec3{} : random.point(0.08);
  const int lowerJoints = 1 + random.below(2);
  const int digits = random.below(6);
  for (const bool mirrored : {false, true}) {
    const auto sided = [&](Vec3 step) { return mirrored ? mirrorX(step) : step; };
    const int middle = addChain(skeleton, addChain(skeleton, girdle, sided(socket), 1), sided(span / 2 + bend), 1);
    const int end = addChain(skeleton, middle, sided(span / 2 - bend), lowerJoints);
    for (int digit = 0; digit < digits; ++digit)
      addChain(skeleton, end, sided(span / 10 + Vec3{0, 0, 0.08 - 0.03 * digit}), digits > 2 ? 3 : 1);
  }
}

void damage(Skeleton& skeleton, Random& random) {
  const int joint = random.below(skeleton.size());
  const int parent = skeleton.parents[joint];
  switch (random.below(4)) {
    case 0:
      skeleton.positions[joint] += random.point(0.2);
      break;
    case 1:
      if (parent != kNoJoint) skeleton.positions[joint] = skeleton.positions[parent];
      break;
    case 2:
      addChain(skeleton, joint, random.point(0.5), 1 + random.below(4));
      break;
    default:
      addJoint(skeleton, oneIn(random, 2) ? kNoJoint : joint, skeleton.positions[joint]);
  }
}

/// A block along each bone, which makes a shape with limbs to be found. Some blocks lack a few faces.
Mesh blocksAround(const Skeleton& skeleton, Random& random) {
  const double girth = random.between(0.01, 0.08);
  const bool holed = oneIn(random, 4);
  Mesh mesh;
  for (int joint = 0; joint < skeleton.size(); ++joint) {
    if (skeleton.parents[joint] == kNoJoint) continue;
    const Vec3 from = skeleton.positions[skeleton.parents[joint]];
    const Vec3 span = skeleton.positions[joint] - from;
    const double half = from.x == 0 ? 2 * girth : std::min(girth, length(span) / 4);
    Mesh block = box({-half, -half, -half}, {half, length(span) + half, half});
    const Quat turn = rotationBetween(kUnitY, span);
    for (Vec3& position : block.positions) position = from + turn * position;
    if (holed) block.triangles.resize(6 + random.below(7));
    mesh = joined(std::move(mesh), block);
  }
  return mesh;
}

Mesh anyShape(Random& random) {
  switch (random.below(6)) {
    case 0:
      return triangleSoup(random, 1 << random.below(7));
    case 1:
      return tangle(random);
    case 2:
      return heapOfBoxes(random);
    default:
      return blocksAround(arbitraryTetrapod(random, oneIn(random, 3)), random);
  }
}

}  // namespace

Mesh arbitraryMesh(Random& random) {
  Mesh mesh = anyShape(random);
  for (int axis = 0; axis < 3; ++axis) {
    if (!oneIn(random, 12)) continue;
    const double squash = oneIn(random, 2) ? 0 : 1e-3;
    for (Vec3& position : mesh.positions) position[axis] *= squash;
  }
  const Vec3 away = random.point(std::pow(10, 1 + random.below(8)));
  if (oneIn(random, 12)) mesh.positions.push_back(away);
  if (oneIn(random, 12)) mesh.positions.front() = away;
  if (oneIn(random, 12)) mesh = joined(std::move(mesh), box(away, away + Vec3{0.1, 0.1, 0.1}));
  return mesh;
}

Skeleton arbitrarySkeleton(Random& random) {
  const double reach = std::array{0.0, 0.3, 1.0, 1.0, 1.0, 1e4, 1e9}[random.below(7)];
  const int shape = random.below(4);
  Skeleton skeleton;
  for (int joint = 0, count = 1 + random.below(1 << random.below(7)); joint < count; ++joint) {
    const std::array parents{random.below(joint + 1) - 1, joint - 1, 0, joint - 1 - random.below(3)};
    const int parent = joint == 0 ? kNoJoint : std::max(parents[shape], kNoJoint);
    addJoint(skeleton, parent, joint > 0 && oneIn(random, 6) ? skeleton.positions.back() : random.point(reach));
  }
  return skeleton;
}

Skeleton arbitraryTetrapod(Random& random, bool onAllFours) {
  const double leg = random.between(0.2, 1);
  const double arm = random.between(0.2, 1);
  const double drop = random.between(-0.5, 1.6);
  const Vec3 along = onAllFours ? Vec3{0, 0, 1} : Vec3{0, 1, 0};
  Skeleton skeleton;
  const int root = oneIn(random, 2) ? kNoJoint : addJoint(skeleton, kNoJoint, {});
  const int hips = addJoint(skeleton, root, {0, leg, 0});
  const Vec3 trunk = along * random.between(0.2, 1);
  const int chest = addChain(skeleton, hips, trunk, 1 + random.below(5));
  addChain(skeleton, chest, (along + Vec3{0, 1, 0}) * 0.12, random.below(4));
  addChain(skeleton, hips, {0, 0, -0.4}, random.below(2) * 3);
  addLimbs(skeleton, hips, {0, -leg, 0}, random);
  addLimbs(skeleton, chest, onAllFours ? Vec3{0, -leg, 0} : Vec3{std::cos(drop), -std::sin(drop), 0} * arm, random);
  for (int left = oneIn(random, 3) ? 1 + random.below(6) : 0; left > 0; --left) damage(skeleton, random);
  return skeleton;
}

Anchor arbitraryAnchor(Vec3 position, Random& random) {
  const auto constant = [&] { return std::array{0, 1, 60, 256, 1024, INT_MAX}[random.below(6)]; };
  const auto size = [&] { return std::array{0.0, 1e-5, 0.1, 1.0, 1e9}[random.below(5)]; };
  return {random.below(3) - 1, position,        constant(), constant(), size(), size(),
          constant(),          random.below(8), constant(), constant()};
}

Body arbitrarilyFiled(Body body, Random& random) {
  // Either side of the ends of a 32-bit float's range, which a node's scale can take a file beyond.
  constexpr std::array kScales{1e-160, 1e-70, 1e-28, 1e-12, 1e-5, 0.01, 100.0, 1e5, 1e12, 1e25, 1e160};
  Frame frame;
  do {
    frame = {static_cast<Axis>(random.below(kAxisCount)), static_cast<Axis>(random.below(kAxisCount))};
  } while (!perpendicular(frame.up, frame.forward));
  const double scale = oneIn(random, 4) ? kScales[random.below(kScales.size())] : 1;
  const Vec3 origin = oneIn(random, 4) ? random.point(scale * std::pow(10, random.below(7))) : Vec3{};
  return refiled(std::move(body), frame, scale, origin);
}

}  // namespace sinew::testing
