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

/// The cell on the mirror plane that is the longest way from the heart, towards the front (1) or the back (-1).
/// Height breaks the tie between two jaws.
int endOf(const Figure& figure, const DistanceField& fromHeart, Vec3 heart, double mirror, double way) {
  const auto merit = [&](const SolidCell& cell) {
    const Vec3 offset = cell.centre - heart;
    const double aside = std::max(0.0, std::abs(cell.centre.x - mirror) - figure.cellSize());
    const double walked = figure.cellSize() * fromHeart[cell.index] / kCostPerCell;
    return (offset.z * way > 0 ? walked : -walked) + way * offset.z + 0.2 * offset.y -
           (aside > 0 ? figure.size() + aside : 0);
  };
  return static_cast<int>(std::ranges::max_element(figure.cells, {}, merit) - figure.cells.begin());
}

int farthestIn(const Figure& figure, const DistanceField& field) {
  const auto way = [&](const SolidCell& cell) { return field[cell.index]; };
  return static_cast<int>(std::ranges::max_element(figure.cells, {}, way) - figure.cells.begin());
}

std::vector<int> findBackbone(const Figure& figure, Vec3 core, bool symmetric) {
  const SolidCell& heart = figure.cells[heartOf(figure)];
  const DistanceField fromHeart = distancesFrom(figure.volume, std::array{heart.index});
  int tail = endOf(figure, fromHeart, heart.centre, core.x, -1);
  int nose = endOf(figure, fromHeart, heart.centre, core.x, 1);
  if (!symmetric) {
    tail = farthestIn(figure, fromHeart);
    nose = farthestIn(figure, distancesFrom(figure.volume, std::array{figure.cells[tail].index}));
    if (figure.cells[tail].centre.z > figure.cells[nose].centre.z) std::swap(tail, nose);
  }
  return Routes(figure, std::array{tail}).to(nose);
}

double prominenceOf(const Appendage& appendage) {
  return std::min(appendage.sides.front().prominence, appendage.sides.back().prominence);
}

ChainKind kindOf(const Figure& figure, const Appendage& appendage) {
  if (appendage.sides.size() == 1) return ChainKind::Fin;
  const Branch& lower = *std::ranges::min_element(appendage.sides, {}, [](const Branch& side) { return side.tip().y; });
  const double prominence = prominenceOf(appendage) / figure.size();
  if (prominence > kShortestWing && flatnessOf(figure, lower) > 1.9) return ChainKind::Wing;
  // In mid-stride a foot may be well off the floor, but it is still far below the back.
  const double top = std::ranges::max(lower.line, {}, &Vec3::y).y;
  const bool reachesDown = lower.tip().y - figure.floor() < 0.45 * (top - figure.floor()) + figure.cellSize();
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

bool isLoneFin(const Figure& figure, const Branch& branch, double mirror) {
  // One that has flesh at its mirror image is a corner of something, whose twin was covered by another branch.
  const Vec3 image{2 * mirror - branch.tip().x, branch.tip().y, branch.tip().z};
  const bool corner = distance(image, branch.tip()) > 4 * figure.cellSize() && figure.volume.solidAt(image);
  return branch.parent == Branch::kNone && !corner && branch.prominence > kShortestLoneFin * figure.size();
}

}  // namespace

std::vector<const Appendage*> BodyPlan::ofKind(ChainKind kind) const {
  std::vector<const Appendage*> found;
  for (const Appendage& appendage : appendages) {
    if (appendage.kind == kind) found.push_back(&appendage);
  }
  return found;
}

BodyPlan findBodyPlan(const Figure& figure) {
  const Vec3 core = coreOf(figure);
  const bool symmetric = symmetryOf(figure, core, kUnitX) > kLeastSymmetry;
  std::vector<int> cells = findBackbone(figure, core, symmetric);
  BodyPlan plan{core.x, lineThrough(figure, cells), 0, {}};
  for (Vec3& point : plan.backbone) {
    if (symmetric && std::abs(point.x - core.x) < figure.depthAt(point) + figure.cellSize()) point.x = core.x;
  }
  plan.heart = nearestOn(plan.backbone, figure.centroid);

  const std::vector<Branch> branches = findBranches(figure, cells);
  std::vector<int> appendageOf(branches.size(), Branch::kNone);
  const auto add = [&](std::vector<int> places) {
    std::vector<Branch> sides;
    sides.reserve(places.size());
    for (const int place : places) sides.push_back(branches[place]);
    // What leaves another branch well away from the backbone is a digit of that. Neighbours may share a stem.
    const Branch& last = branches[std::ranges::max(places)];
    const bool onTrunk =
        distance(last.line[last.exit], last.line.front()) < 2 * (figure.depthAt(last.line.front()) + figure.cellSize());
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
      appendage.kind = kindOf(figure, appendage);
      plan.appendages.push_back(std::move(appendage));
    } else if (last.prominence > kShortestDigit * figure.size() &&
               sides.size() == plan.appendages[owner].sides.size()) {
      plan.appendages[owner].digits.push_back(std::move(sides));
    }
  };
  for (const auto [left, right] : pairBranches(figure, branches, core, kUnitX)) add({left, right});
  for (int place = 0; place < std::ssize(branches); ++place) {
    if (appendageOf[place] == Branch::kNone && isLoneFin(figure, branches[place], core.x)) add({place});
  }
  demoteFalseLegs(plan.appendages);
  std::ranges::stable_sort(plan.appendages, {},
                           [](const Appendage& one) { return std::pair{one.station, one.sides[0].tip().z}; });
  return plan;
}

std::size_t findSkullBase(const Figure& figure, const Polyline& backbone, std::size_t chest) {
  const std::size_t nose = backbone.size() - 1;
  // The skull is the last place where the body stops thickening on the way back from the nose.
  std::size_t skull = nose;
  for (double walked = 0; skull > chest && walked < 2.6 * figure.depthAt(backbone[skull]) + 2 * figure.cellSize();
       --skull) {
    walked += distance(backbone[skull], backbone[skull - 1]);
  }
  return std::clamp(skull, chest + (nose - chest) * 2 / 5, chest + (nose - chest) * 9 / 10);
}

}  // namespace sinew
