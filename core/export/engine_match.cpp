#include "export/engine_match.h"

#include <algorithm>
#include <cmath>
#include <ranges>
#include <utility>

#include "base/scalar.h"

namespace sinew {
namespace {

/// A palm that seems to need more of a roll than this has had its fingers mistaken.
constexpr double kMostPalmRoll = degrees(135);

bool isFingerPart(BodyPart part) { return part >= BodyPart::Thumb && part <= BodyPart::Little; }

bool pointsAsFigure(BodyPart part) {
  using enum BodyPart;
  return part == UpperArm || part == LowerArm || part == Hand || part == UpperLeg || part == LowerLeg ||
         isFingerPart(part);
}

/// Radians about `axis`, from where one direction lies around it to where another does.
double rollBetween(Vec3 from, Vec3 to, Vec3 axis) {
  return std::atan2(dot(cross(from, to), axis), dot(from, to) - dot(from, axis) * dot(to, axis));
}

/// For each of the fewer shares, the index of the nearest of the many that leaves them in order.
std::vector<std::size_t> nearestInOrder(std::span<const double> fewer, std::span<const double> many) {
  std::vector<std::size_t> chosen;
  for (std::size_t i = 0; i < fewer.size(); ++i) {
    const auto open = std::views::iota(chosen.empty() ? 0 : chosen.back() + 1, many.size() - fewer.size() + i + 1);
    chosen.push_back(std::ranges::min(open, {}, [&](std::size_t k) { return std::abs(many[k] - fewer[i]); }));
  }
  return chosen;
}

class FigureMatch {
 public:
  FigureMatch(std::span<const EngineJoint> figure, const Rig& rig, const Tetrapod& body)
      : figure_(figure),
        roles_(rig.anatomy.roles),
        body_(body),
        skeleton_(toUpright(rig.skeleton, body.frame)),
        joints_(figure.size()) {}

  std::vector<MatchedJoint> run() && {
    matchTrunk();
    for (const Side side : kSides) matchLimbs(side);
    for (int row = 0; row < std::ssize(figure_); ++row) {
      joints_[row].position = placeOf(row);
      joints_[row].turn = normalized(turnOf(row));
    }
    return std::move(joints_);
  }

 private:
  std::vector<int> rowsOf(Role role) const {
    std::vector<int> rows;
    for (int row = 0; row < std::ssize(figure_); ++row) {
      if (figure_[row].role == role) rows.push_back(row);
    }
    return rows;
  }
  int rowOf(Role role) const { return rowsOf(role).front(); }
  bool isMatched(int row) const { return joints_[row].source != kNoJoint; }
  Vec3 ownAt(int row) const { return skeleton_.positions[joints_[row].source]; }
  Vec3 figureAt(int row) const { return figure_[row].position; }

  void matchInTurn(Role role, std::span<const int> sources) {
    for (const auto [row, source] : std::views::zip(rowsOf(role), sources)) joints_[row].source = source;
  }

  /// A spine or a neck, whose joints are paired by how far along it they are.
  void matchAlong(BodyPart part, Segment figureLine, std::span<const int> sources, Segment ownLine) {
    const std::vector<int> rows = rowsOf({part});
    std::vector<double> wanted;
    std::vector<double> had;
    wanted.reserve(rows.size());
    for (const int row : rows) wanted.push_back(closestFraction(figureLine, figureAt(row)));
    for (const int source : sources) had.push_back(closestFraction(ownLine, skeleton_.positions[source]));
    if (had.size() <= wanted.size()) {
      for (const auto [k, source] : std::views::zip(nearestInOrder(had, wanted), sources))
        joints_[rows[k]].source = source;
      return;
    }
    for (const auto [k, row] : std::views::zip(nearestInOrder(wanted, had), rows)) joints_[row].source = sources[k];
    // The arms hang from the last, and would slide on any other.
    if (part == BodyPart::Spine) joints_[rows.back()].source = sources.back();
  }

  void matchTrunk() {
    const int hips = rowOf({BodyPart::Hips});
    const int neck = rowOf({BodyPart::Neck});
    const int head = rowOf({BodyPart::Head});
    joints_[hips].source = body_.hips();
    const Vec3 collar = body_.neck.empty() ? between(skeleton_, body_.arms) : skeleton_.positions[body_.neck.front()];
    matchAlong(BodyPart::Spine, {figureAt(hips), figureAt(neck)}, std::span(body_.spine).subspan(1),
               {ownAt(hips), collar});
    if (body_.neck.empty()) return;
    joints_[head].source = body_.neck.back();
    matchAlong(BodyPart::Neck, {figureAt(neck), figureAt(head)}, std::span(body_.neck).first(body_.neck.size() - 1),
               {collar, ownAt(head)});
  }

  void matchLimbs(Side side) {
    using enum BodyPart;
    const Limb& arm = body_.arms[side];
    const Limb& leg = body_.legs[side];
    const auto& [palm, fingers] = body_.hands[side];
    // Where the fingers hang from the forearm, the arm's end is a knuckle.
    const int wrist = palm == arm.end || fingers.empty() ? arm.end : kNoJoint;
    for (const auto& [part, source] : {std::pair{Shoulder, arm.girdle},
                                       {UpperArm, arm.upper},
                                       {LowerArm, arm.lower},
                                       {Hand, wrist},
                                       {UpperLeg, leg.upper},
                                       {LowerLeg, leg.lower},
                                       {Foot, leg.end},
                                       {Toes, leg.tip}}) {
      joints_[rowOf({part, side})].source = source;
    }
    for (const std::vector<int>& finger : fingers) {
      if (!finger.empty()) matchInTurn(roles_[finger.back()], finger);
    }
    // A hand's own metacarpal lies between the wrist and just one knuckle.
    const std::vector<std::vector<int>> children = childrenOf(skeleton_);
    for (const int knuckle : knucklesOf(side)) {
      const int row = figure_[knuckle].parent;
      const int above = skeleton_.parents[joints_[knuckle].source];
      if (figure_[row].role == Role{} && above != kNoJoint && roles_[above] == Role{} && children[above].size() == 1)
        joints_[row].source = above;
    }
  }

  /// The rows of those that the body has, from the index finger outward.
  std::vector<int> knucklesOf(Side side) const {
    std::vector<int> rows;
    for (const BodyPart part : {BodyPart::Index, BodyPart::Middle, BodyPart::Ring, BodyPart::Little}) {
      if (const int row = rowOf({part, side}); isMatched(row)) rows.push_back(row);
    }
    return rows;
  }

  /// The nearest joint that the body has, on along the figure's bones.
  int matchedBeyond(int row) const {
    for (row = figure_[row].next; row != kNoJoint && !isMatched(row);) row = figure_[row].next;
    return row;
  }

  /// The size of the limb that a joint is on, or else of the legs, against the figure's.
  double scaleAt(int row) const {
    while (row != kNoJoint && !figure_[row].role.side) row = figure_[row].parent;
    const Role role = row == kNoJoint ? Role{BodyPart::Foot, Left} : figure_[row].role;
    const bool onLeg = role.part >= BodyPart::UpperLeg && role.part <= BodyPart::Toes;
    const Side side = role.side.value_or(Left);
    const int upper = rowOf({onLeg ? BodyPart::UpperLeg : BodyPart::UpperArm, side});
    const int lower = figure_[upper].next;
    return lengthOf(skeleton_, (onLeg ? body_.legs : body_.arms)[side]) /
           (distance(figureAt(upper), figureAt(lower)) + distance(figureAt(lower), figureAt(figure_[lower].next)));
  }

  /// A joint that the body lacks lies between its neighbours as in the figure, or else goes on from its parent.
  Vec3 placeOf(int row) const {
    const auto& joint = figure_[row];
    if (isMatched(row)) return ownAt(row);
    if (joint.leader != kNoJoint) return joints_[joint.leader].position;
    if (joint.parent == kNoJoint) return {};
    const MatchedJoint& parent = joints_[joint.parent];
    const Vec3 offset = joint.position - figureAt(joint.parent);
    const int beyond = joint.role.part == BodyPart::Twist ? figure_[joint.parent].next : matchedBeyond(row);
    if (beyond != kNoJoint) {
      const Vec3 theirs = figureAt(beyond) - figureAt(joint.parent);
      const Vec3 ours = parent.turn * ((beyond < row ? joints_[beyond].position : ownAt(beyond)) - parent.position);
      const Vec3 posed = rotationBetween(theirs, ours) * offset * (length(ours) / length(theirs));
      return parent.position + conjugate(parent.turn) * posed;
    }
    Vec3 place = parent.position + conjugate(parent.turn) * offset * scaleAt(row);
    // Toes do not go under the floor.
    if (parent.position.y >= 0) place.y = std::max(place.y, 0.0);
    return place;
  }

  Quat turnOf(int row) {
    const auto& joint = figure_[row];
    if (joint.parent == kNoJoint || joint.leader != kNoJoint) return {};
    const Quat carried = joints_[joint.parent].turn;
    if (joint.role.part == BodyPart::Foot) return footTurn(row);
    if (!isMatched(row) || !pointsAsFigure(joint.role.part)) return carried;
    if (joint.role.part == BodyPart::Hand && !knucklesOf(joint.role.side.value_or(Left)).empty()) return handTurn(row);
    if (const int beyond = matchedBeyond(row); beyond != kNoJoint)
      return rotationBetween(carried * (ownAt(beyond) - ownAt(row)), figureAt(beyond) - joint.position) * carried;
    // Nothing says which way a last bone points, so it is taken to go straight on.
    const Vec3 arriving = joint.position - figureAt(joint.parent);
    if (!isFingerPart(joint.role.part) || figure_[joint.parent].role != joint.role) return carried;
    return rotationBetween(arriving, joint.axes * (conjugate(figure_[joint.parent].axes) * arriving)) * carried;
  }

  Quat footTurn(int row) const {
    const int toes = matchedBeyond(row);
    if (toes == kNoJoint) return {};
    const Vec3 ours = ownAt(toes) - ownAt(row);
    // Toes that are straight below the ankle do not say which way the foot points.
    if (ours.z < 0.2 * length(ours)) return {};
    return axisAngle(kUnitY, rollBetween(ours, figureAt(toes) - figureAt(row), kUnitY));
  }

  /// The forearm takes half of the palm's roll, as a real one does.
  Quat handTurn(int row) {
    const std::vector<int> knuckles = knucklesOf(figure_[row].role.side.value_or(Left));
    Vec3 ours;
    Vec3 theirs;
    for (const int knuckle : knuckles) {
      ours += ownAt(knuckle) - ownAt(row);
      theirs += figureAt(knuckle) - figureAt(row);
    }
    const int forearm = figure_[row].parent;
    Quat& carried = joints_[forearm].turn;
    const Quat aimed = rotationBetween(carried * ours, theirs) * carried;
    const double roll = rollBetween(aimed * (ownAt(knuckles.front()) - ownAt(knuckles.back())),
                                    figureAt(knuckles.front()) - figureAt(knuckles.back()), normalized(theirs));
    if (knuckles.size() < 2 || std::abs(roll) > kMostPalmRoll) return aimed;
    carried = axisAngle(normalized(figureAt(row) - figureAt(forearm)), roll / 2) * carried;
    return axisAngle(normalized(theirs), roll) * aimed;
  }

  std::span<const EngineJoint> figure_;
  std::span<const Role> roles_;
  Tetrapod body_;
  Skeleton skeleton_;
  std::vector<MatchedJoint> joints_;
};

}  // namespace

std::vector<MatchedJoint> matchFigure(std::span<const EngineJoint> figure, const Rig& rig, const Tetrapod& roles) {
  return FigureMatch(figure, rig, roles).run();
}

}  // namespace sinew
