#include "fit/body_plan.h"

#include <algorithm>
#include <cmath>

#include "base/scalar.h"
#include "fit/limb_pairs.h"
#include "voxel/distance_field.h"

namespace sinew {
namespace {

/// A figure less symmetric than this is curled, as a snake may be, and its ends are anywhere.
constexpr double kLeastSymmetry = 0.6;
// Of the figure's size.
constexpr double kShortestWing = 0.2;
constexpr double kShortestLeg = 0.05;
constexpr double kShortestDigit = 0.06;
constexpr double kShortestLoneFin = 0.07;
/// A label that is this likely outranks what the shape suggests.
constexpr double kSure = 0.75;

/// The cell on the mirror plane that is the longest way from the heart, towards the front (1) or the back (-1).
/// Height breaks the tie between two jaws.
int endOf(const VoxelBody& voxels, const DistanceField& fromHeart, Vec3 heart, double mirror, double way) {
  const auto merit = [&](const SolidCell& cell) {
    const Vec3 offset = cell.centre - heart;
    const double aside = std::max(0.0, std::abs(cell.centre.x - mirror) - voxels.cellSize());
    const double walked = voxels.cellSize() * fromHeart[cell.index] / kCostPerCell;
    return (offset.z * way > 0 ? walked : -walked) + way * offset.z + 0.2 * offset.y -
           (aside > 0 ? voxels.size() + aside : 0);
  };
  return static_cast<int>(std::ranges::max_element(voxels.cells, {}, merit) - voxels.cells.begin());
}

int farthestIn(const VoxelBody& voxels, const DistanceField& field) {
  const auto way = [&](const SolidCell& cell) { return field[cell.index]; };
  return static_cast<int>(std::ranges::max_element(voxels.cells, {}, way) - voxels.cells.begin());
}

std::vector<int> findBackbone(const VoxelBody& voxels, Vec3 core, bool symmetric) {
  const SolidCell& heart = voxels.cells[heartOf(voxels)];
  const DistanceField fromHeart = distancesFrom(voxels.volume, std::array{heart.index});
  int tail = endOf(voxels, fromHeart, heart.centre, core.x, -1);
  int nose = endOf(voxels, fromHeart, heart.centre, core.x, 1);
  if (!symmetric) {
    tail = farthestIn(voxels, fromHeart);
    nose = farthestIn(voxels, distancesFrom(voxels.volume, std::array{voxels.cells[tail].index}));
    if (voxels.cells[tail].centre.z > voxels.cells[nose].centre.z) std::swap(tail, nose);
  }
  return Routes(voxels, std::array{tail}).to(nose);
}

double prominenceOf(const Appendage& appendage) {
  return std::min(appendage.sides.front().prominence, appendage.sides.back().prominence);
}

/// How sure the recogniser is that the skin of an appendage is a wing's or a fin's, and that it is a leg's.
std::array<double, 2> wingAndLegShares(const VoxelBody& voxels, const Appendage& appendage, Recognition& recognition) {
  LabelChances sum{};
  for (const Branch& side : appendage.sides) {
    for (const int cell : side.cells) {
      if (voxels.cells[cell].depth < voxels.cellSize()) addTo(sum, recognition.labelsAt(voxels.cells[cell].centre), 1);
    }
  }
  return {shareOf(sum, Label::Wing, Label::Wing), shareOf(sum, Label::Arm, Label::Leg)};
}

ChainKind kindOf(const VoxelBody& voxels, const Appendage& appendage, Recognition& recognition) {
  if (appendage.sides.size() == 1) return ChainKind::Fin;
  const Branch& lower = *std::ranges::min_element(appendage.sides, {}, [](const Branch& side) { return side.tip().y; });
  const double prominence = prominenceOf(appendage) / voxels.size();
  const auto [wing, leg] = wingAndLegShares(voxels, appendage, recognition);
  const bool flat = wing > kSure || (leg < kSure && flatnessOf(voxels, lower) > 1.9);
  if (prominence > kShortestWing && flat) return ChainKind::Wing;
  // In mid-stride a foot may be well off the floor, but it is still far below the back.
  const double top = std::ranges::max(lower.line, {}, &Vec3::y).y;
  const bool reachesDown = lower.tip().y - voxels.floor() < 0.45 * (top - voxels.floor()) + voxels.cellSize();
  return reachesDown && prominence > kShortestLeg ? ChainKind::Leg : ChainKind::Fin;
}

/// Legs are all about as long as one another, and a single pair that sprawls could not carry a body.
void demoteFalseLegs(std::vector<Appendage>& appendages) {
  double longest = 0;
  for (const Appendage& one : appendages)
    longest = std::max(longest, one.kind == ChainKind::Leg ? prominenceOf(one) : 0);
  for (Appendage& one : appendages) {
    if (one.kind == ChainKind::Leg && prominenceOf(one) < 0.45 * longest) one.kind = ChainKind::Fin;
  }
  if (std::ranges::count(appendages, ChainKind::Leg, &Appendage::kind) != 1) return;
  Appendage& only = *std::ranges::find(appendages, ChainKind::Leg, &Appendage::kind);
  const Vec3 reach = only.sides[0].tip() - only.sides[0].free().front();
  if (std::abs(reach.x) > -0.7 * reach.y) only.kind = ChainKind::Fin;
}

bool isLoneFin(const VoxelBody& voxels, const Branch& branch, double mirror) {
  // One that has flesh at its mirror image is a corner of something, whose twin was covered by another branch.
  const Vec3 image{2 * mirror - branch.tip().x, branch.tip().y, branch.tip().z};
  const bool corner = distance(image, branch.tip()) > 4 * voxels.cellSize() && voxels.volume.solidAt(image);
  return branch.parent == Branch::kNone && !corner && branch.prominence > kShortestLoneFin * voxels.size();
}

}  // namespace

std::vector<const Appendage*> BodyPlan::ofKind(ChainKind kind) const {
  std::vector<const Appendage*> found;
  for (const Appendage& appendage : appendages) {
    if (appendage.kind == kind) found.push_back(&appendage);
  }
  return found;
}

BodyPlan findBodyPlan(const VoxelBody& voxels, Recognition& recognition) {
  const Vec3 core = coreOf(voxels);
  const bool symmetric = symmetryOf(voxels, core, kUnitX) > kLeastSymmetry;
  std::vector<int> cells = findBackbone(voxels, core, symmetric);
  BodyPlan plan{core.x, lineThrough(voxels, cells), 0, {}};
  for (Vec3& point : plan.backbone) {
    if (symmetric && std::abs(point.x - core.x) < voxels.depthAt(point) + voxels.cellSize()) point.x = core.x;
  }
  plan.heart = nearestOn(plan.backbone, voxels.centroid);

  const std::vector<Branch> branches = findBranches(voxels, cells);
  std::vector<int> appendageOf(branches.size(), Branch::kNone);
  const auto add = [&](std::vector<int> places) {
    std::vector<Branch> sides;
    sides.reserve(places.size());
    for (const int place : places) sides.push_back(branches[place]);
    // What leaves another branch well away from the backbone is a digit of that. Neighbours may share a stem.
    const Branch& last = branches[std::ranges::max(places)];
    const bool onTrunk =
        distance(last.line[last.exit], last.line.front()) < 2 * (voxels.depthAt(last.line.front()) + voxels.cellSize());
    const int host = last.parent == Branch::kNone ? Branch::kNone : appendageOf[last.parent];
    const bool digit = host != Branch::kNone && (plan.appendages[host].kind == ChainKind::Wing
                                                     ? !onTrunk
                                                     : last.prominence < 0.45 * branches[last.parent].prominence);
    const int owner = digit ? host : static_cast<int>(plan.appendages.size());
    for (const int place : places) appendageOf[place] = owner;
    if (!digit) {
      Appendage appendage{ChainKind::Fin,
                          sides,
                          nearestOn(plan.backbone, midpoint(sides.front().line.front(), sides.back().line.front())),
                          {}};
      appendage.kind = kindOf(voxels, appendage, recognition);
      plan.appendages.push_back(std::move(appendage));
    } else if (last.prominence > kShortestDigit * voxels.size() &&
               sides.size() == plan.appendages[owner].sides.size()) {
      plan.appendages[owner].digits.push_back(std::move(sides));
    }
  };
  for (const auto [left, right] : pairBranches(voxels, branches, core, kUnitX)) add({left, right});
  for (int place = 0; place < std::ssize(branches); ++place) {
    if (appendageOf[place] == Branch::kNone && isLoneFin(voxels, branches[place], core.x)) add({place});
  }
  demoteFalseLegs(plan.appendages);
  std::ranges::stable_sort(plan.appendages, {},
                           [](const Appendage& one) { return std::pair{one.station, one.sides[0].tip().z}; });
  return plan;
}

std::size_t findSkullBase(const VoxelBody& voxels, const Polyline& backbone, std::size_t chest) {
  const std::size_t nose = backbone.size() - 1;
  // The skull is the last place where the body stops thickening on the way back from the nose.
  std::size_t skull = nose;
  for (double walked = 0; skull > chest && walked < 2.6 * voxels.depthAt(backbone[skull]) + 2 * voxels.cellSize();
       --skull) {
    walked += distance(backbone[skull], backbone[skull - 1]);
  }
  return std::clamp(skull, chest + (nose - chest) * 2 / 5, chest + (nose - chest) * 9 / 10);
}

}  // namespace sinew
