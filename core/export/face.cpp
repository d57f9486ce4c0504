#include "export/face.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>
#include <set>
#include <utility>

#include "base/bounds.h"
#include "base/scalar.h"
#include "mesh/topology.h"
#include "mesh/weld.h"
#include "rig/mixture.h"

namespace sinew {
namespace {

/// Of its radius: how far an eyeball's surface may stray from a sphere's, as a root mean square. A cornea bulges.
constexpr double kMostUnroundness = 0.1;
/// Of its radius: how far a cap of a sphere must reach from its own middle, to tell where the centre is.
constexpr double kLeastSpread = 0.45;
/// The corners of a box lie on a sphere too.
constexpr std::size_t kLeastEyeVertices = 12;
/// Of an eyeball's radius: the reach of a pupil or a cornea that lies on it.
constexpr double kEyeReach = 1.25;
/// Heights at which the profile between the eyes and the foot of the head is taken.
constexpr int kProfileSteps = 96;
/// Of the way from the eyes down to the chin: where the lips may part, and where they do if the profile has no notch.
constexpr double kHighestMouth = 0.52;
constexpr double kLowestMouth = 0.72;
constexpr double kUsualMouth = 0.62;
/// Of that way: how far from the notch a lip may reach.
constexpr double kLipDoubt = 0.11;

/// A separate piece of the head.
struct HeadPiece {
  std::vector<std::uint32_t> vertices;
  std::vector<Vec3> points;  ///< Without the copies at seams.
  Vec3 middle;
};

struct Eyeball {
  Vec3 centre;
  double radius = 0;
  std::uint32_t vertex = 0;  ///< Any of its own.
};

std::vector<HeadPiece> piecesOfHead(const Body& body, const WeldedMesh& welded, const std::vector<bool>& inHead) {
  const Pieces found = findPieces(welded.mesh);
  std::vector<HeadPiece> pieces(found.count);
  std::vector<bool> elsewhere(found.count);
  std::vector<bool> seen(found.pieceOf.size());
  for (std::uint32_t v = 0; v < body.weights.size(); ++v) {
    const std::uint32_t piece = found.pieceOf[welded.weldedIndex[v]];
    if (shareOf(body.weights[v], inHead) < 0.5) elsewhere[piece] = true;
    if (elsewhere[piece]) continue;
    pieces[piece].vertices.push_back(v);
    if (!seen[welded.weldedIndex[v]]) pieces[piece].points.push_back(body.mesh.positions[v]);
    seen[welded.weldedIndex[v]] = true;
  }
  std::vector<HeadPiece> own;
  for (std::uint32_t i = 0; i < found.count; ++i) {
    if (elsewhere[i] || pieces[i].points.empty()) continue;
    for (const Vec3 point : pieces[i].points) pieces[i].middle += point / static_cast<double>(pieces[i].points.size());
    own.push_back(std::move(pieces[i]));
  }
  return own;
}

/// The algebraic least-squares sphere, if the piece lies on it.
std::optional<Eyeball> sphereOf(const HeadPiece& piece) {
  if (piece.points.size() < kLeastEyeVertices) return {};
  const auto count = static_cast<double>(piece.points.size());
  std::array<Vec3, 3> scatter{};
  Vec3 pull;
  double spread = 0;
  for (const Vec3 point : piece.points) {
    const Vec3 p = point - piece.middle;
    for (int axis = 0; axis < 3; ++axis) scatter[axis] += p * p[axis];
    pull += p * (dot(p, p) / 2);
    spread += dot(p, p) / count;
  }
  const auto& [a, b, c] = scatter;
  const double determinant = dot(a, cross(b, c));
  if (!(determinant > 0)) return {};
  const Vec3 shift = (cross(b, c) * pull.x + cross(c, a) * pull.y + cross(a, b) * pull.z) / determinant;
  const Eyeball ball{piece.middle + shift, std::sqrt(spread + dot(shift, shift)), piece.vertices.front()};
  double stray = 0;
  for (const Vec3 point : piece.points) stray += square(distance(point, ball.centre) / ball.radius - 1) / count;
  const bool facesAhead = length(shift) < 0.3 * ball.radius || -shift.z > 0.8 * length(shift);
  if (stray > square(kMostUnroundness) || spread < square(kLeastSpread * ball.radius) || !facesAhead) return {};
  return ball;
}

/// Of several pairs, the largest: the others are its pupils. Earrings and buns are at the side of the head or behind.
std::optional<std::array<Eyeball, 2>> eyeballsAmong(const std::vector<HeadPiece>& pieces, const Bounds& head,
                                                    Vec3 joint) {
  std::array<std::vector<Eyeball>, 2> balls;
  const double width = head.size().x;
  for (const HeadPiece& piece : pieces) {
    const std::optional<Eyeball> ball = sphereOf(piece);
    if (!ball) continue;
    const Vec3 from = ball->centre - joint;
    const bool fits =
        ball->radius > 0.02 * width && ball->radius < 0.3 * width && std::abs(from.x) > 0.8 * ball->radius;
    if (fits && from.z > 0.6 * std::abs(from.x)) balls[from.x > 0 ? Left : Right].push_back(*ball);
  }
  std::optional<std::array<Eyeball, 2>> best;
  for (const Eyeball& left : balls[Left]) {
    for (const Eyeball& right : balls[Right]) {
      const Vec3 image{2 * joint.x - right.centre.x, right.centre.y, right.centre.z};
      const bool alike =
          distance(image, left.centre) < left.radius && std::abs(left.radius - right.radius) < 0.1 * left.radius;
      if (alike && (!best || left.radius > (*best)[Left].radius)) best = {left, right};
    }
  }
  return best;
}

int addFaceJoint(Character& character, int head, Vec3 place, const char* name) {
  Body& body = character.body;
  body.skeleton.parents.push_back(head);
  body.skeleton.positions.push_back(place);
  body.anatomy.roles.emplace_back();
  if (!character.labels.names.empty()) character.labels.names.emplace_back(name);
  character.labels.axes.emplace_back();
  return body.skeleton.size() - 1;
}

/// A lid lies on the ball too, but above or below the line of sight.
bool turnsWith(const HeadPiece& piece, const Eyeball& ball) {
  const Vec3 out = piece.middle - ball.centre;
  if (length(out) > 0.3 * ball.radius && out.z < 0.9 * length(out) && piece.vertices.front() != ball.vertex)
    return false;
  return std::ranges::all_of(piece.points, [&](Vec3 p) { return distance(p, ball.centre) < kEyeReach * ball.radius; });
}

int rigEye(Character& character, int head, const std::vector<HeadPiece>& pieces, const Eyeball& ball, Side side) {
  Body& body = character.body;
  const auto isInside = [&](int j) {
    return j != head && isWithin(body.skeleton, j, head) &&
           distance(body.skeleton.positions[j], ball.centre) < 0.75 * ball.radius;
  };
  if (const int carrier = body.weights[ball.vertex].joints[0]; isInside(carrier)) return carrier;
  int eye = head + 1;
  while (eye < body.skeleton.size() && !isInside(eye)) ++eye;
  if (eye == body.skeleton.size()) addFaceJoint(character, head, ball.centre, side == Left ? "LeftEye" : "RightEye");
  for (const HeadPiece& piece : pieces) {
    if (!turnsWith(piece, ball)) continue;
    for (const std::uint32_t v : piece.vertices) body.weights[v] = rigidlyOn(eye);
  }
  return eye;
}

/// The front of the face along its midline, from the eyes down.
struct Profile {
  double step = 0;
  std::array<double, kProfileSteps> depths{};  ///< How far ahead of the eyes' centres.
  std::array<std::uint32_t, kProfileSteps> vertices{};
};

Profile profileOf(const Body& body, const std::vector<bool>& inHead, Vec3 eyes, double lowest) {
  Profile profile{(eyes.y - lowest) / kProfileSteps};
  profile.depths.fill(-Bounds::kFar);
  for (const Triangle& triangle : body.mesh.triangles) {
    if (shareOf(body.weights[triangle[0]], inHead) == 0) continue;
    const auto corners = body.mesh.cornersOf(triangle);
    std::vector<Vec3> cut;
    for (int i = 0; i < 3; ++i) {
      const Vec3 from = corners[i] - eyes;
      const Vec3 to = corners[(i + 1) % 3] - eyes;
      if ((from.x < 0) != (to.x < 0)) cut.push_back(lerp(from, to, from.x / (from.x - to.x)));
    }
    for (int i = 0; i < kProfileSteps && cut.size() == 2; ++i) {
      const double along = (-i * profile.step - cut[0].y) / (cut[1].y - cut[0].y);
      const bool onCut = along >= 0 && along <= 1;
      if (!onCut || lerp(cut[0], cut[1], along).z <= profile.depths[i]) continue;
      profile.depths[i] = lerp(cut[0], cut[1], along).z;
      profile.vertices[i] = triangle[0];
    }
  }
  return profile;
}

/// The step at which the profile is notched deepest.
int mouthIn(const Profile& profile, int chin) {
  const int lip = std::max(1, chin / 24);
  int mouth = static_cast<int>(kUsualMouth * chin);
  double deepest = 0.25 * lip * profile.step;
  for (int i = static_cast<int>(kHighestMouth * chin); i <= kLowestMouth * chin; ++i) {
    const double notch = std::min(profile.depths[i - lip], profile.depths[i + lip]) - profile.depths[i];
    if (!(notch > deepest)) continue;
    deepest = notch;
    mouth = i;
  }
  return mouth;
}

/// Along the edges, from the nearest vertex that `isSource`. It spreads only among those that are `open`.
std::vector<double> distancesOver(const Mesh& mesh, const std::vector<bool>& open, const std::vector<bool>& isSource) {
  std::map<std::uint32_t, std::vector<std::uint32_t>> neighbours;
  for (const Triangle& triangle : mesh.triangles) {
    for (int i = 0; i < 3; ++i) {
      if (!open[triangle[i]]) continue;
      for (const int other : {1, 2}) neighbours[triangle[(i + other) % 3]].push_back(triangle[i]);
    }
  }
  std::vector<double> distances(open.size(), Bounds::kFar);
  std::set<std::pair<double, std::uint32_t>> front;
  for (const auto& [v, around] : neighbours) {
    if (isSource[v]) front.emplace(distances[v] = 0, v);
  }
  while (!front.empty()) {
    const auto [far, v] = front.extract(front.begin()).value();
    for (const std::uint32_t next : neighbours[v]) {
      const double further = far + distance(mesh.positions[v], mesh.positions[next]);
      if (further < distances[next]) front.emplace(distances[next] = further, next);
    }
  }
  return distances;
}

/// For each welded vertex, how far it is on the jaw's side of the plane through the hinge and the mouth, from 0 to 1.
/// Near that plane it goes by the way over the surface, which parts lips that touch. Teeth go whole with one side.
std::vector<double> sidesOfMouth(const Mesh& mesh, Vec3 hinge, Vec3 mouth, double size) {
  const Vec3 ahead = normalized(mouth - hinge);
  const std::size_t count = mesh.positions.size();
  const Pieces pieces = findPieces(mesh);
  std::vector<Bounds> boxes(pieces.count);
  const auto depthOf = [&](Vec3 p) {
    const double slanted = dot(p - hinge, {0, -ahead.z, ahead.y});
    return std::lerp(mouth.y - p.y, slanted, smoothstep(0.3 * size, 0.6 * size, mouth.z - p.z)) / size;
  };
  std::vector<bool> open(count);
  std::vector<bool> above(count);
  std::vector<bool> below(count);
  for (std::size_t v = 0; v < count; ++v) {
    const Vec3 p = mesh.positions[v];
    const double doubt = kLipDoubt + 0.2 * smoothstep(0.2 * size, 0.6 * size, std::abs(p.x - mouth.x));
    above[v] = depthOf(p) < -doubt;
    below[v] = depthOf(p) > doubt;
    open[v] = !above[v] && !below[v] && distance(p, mouth) < 2 * size;
    boxes[pieces.pieceOf[v]].include(p);
  }
  const std::vector<double> up = distancesOver(mesh, open, above);
  const std::vector<double> down = distancesOver(mesh, open, below);
  std::vector<double> sides(count);
  for (std::size_t v = 0; v < count; ++v) {
    const Bounds& box = boxes[pieces.pieceOf[v]];
    const double edge = 0.3 * (1 - smoothstep(0.15 * size, 0.4 * size, std::abs(mesh.positions[v].x - mouth.x)));
    if (box.size().y < 0.5 * size)
      sides[v] = box.centre().y < mouth.y ? 1 : 0;
    else if (open[v] && std::isfinite(up[v] + down[v]))
      sides[v] = smoothstep(edge, 1 - edge, up[v] / (up[v] + down[v]));
    else
      sides[v] = below[v] || down[v] < up[v] ? 1 : 0;
  }
  return sides;
}

/// The jaw takes the head's share of what lies ahead of its hinge and below the mouth.
void weighJaw(Body& body, const WeldedMesh& welded, int jaw, Vec3 mouth, double size) {
  const int head = body.skeleton.parents[jaw];
  const Vec3 hinge = body.skeleton.positions[jaw];
  const std::vector<double> sides = sidesOfMouth(welded.mesh, hinge, mouth, size);
  const int most = std::max(mostInfluences(body.weights), 1);
  for (std::size_t v = 0; v < body.weights.size(); ++v) {
    const Vec3 p = body.mesh.positions[v] - hinge;
    const double share = sides[welded.weldedIndex[v]] * smoothstep(0, 0.4 * size, p.z) *
                         (1 - smoothstep(0.9 * size, 1.3 * size, std::max(-p.y, std::abs(p.x))));
    if (share == 0) continue;
    Mixture mixture;
    const auto& [joints, weights] = body.weights[v];
    for (int slot = 0; slot < kMaxInfluences && weights[slot] > 0; ++slot) {
      const double given = std::cmp_equal(joints[slot], head) ? share * weights[slot] : 0;
      if (given > 0) mixture.add(jaw, given);
      if (given < weights[slot]) mixture.add(joints[slot], weights[slot] - given);
    }
    body.weights[v] = mixture.normalised(most);
  }
}

int rigJaw(Character& character, const WeldedMesh& welded, int head, const std::vector<bool>& inHead,
           const std::array<Eyeball, 2>& balls) {
  Body& body = character.body;
  const Vec3 eyes = midpoint(balls[Left].centre, balls[Right].centre);
  const double apart = distance(balls[Left].centre, balls[Right].centre);
  const Profile profile = profileOf(body, inHead, eyes, eyes.y - 3 * apart);
  // Under the chin the profile falls back to the throat, and stays there for more than a parting of the lips.
  int chin = kProfileSteps - 1;
  const auto isBack = [&](double depth) { return depth < -0.25 * apart; };
  for (int i = kProfileSteps - 6; i >= kProfileSteps / 6; --i) {
    if (std::ranges::all_of(std::span(profile.depths).subspan(i, 6), isBack)) chin = i;
  }
  if (chin == kProfileSteps - 1 || isBack(profile.depths[chin * 9 / 10])) return kNoJoint;

  const std::vector<int> own = [&] {
    const int carrier = body.weights[profile.vertices[chin * 9 / 10]].joints[0];
    return inHead[carrier] ? pathBelow(body.skeleton, head, carrier) : std::vector<int>{};
  }();
  // A joint that carries the nose as well is the root of a whole face.
  const int nose = body.weights[profile.vertices[chin / 3]].joints[0];
  for (const int joint : own) {
    if (!isWithin(body.skeleton, nose, joint)) return joint;
  }
  if (!own.empty()) return kNoJoint;

  const double size = chin * profile.step;
  const int lips = mouthIn(profile, chin);
  const Vec3 mouth = eyes + Vec3{0, -lips * profile.step, std::max(profile.depths[lips], 0.0)};
  const int jaw = addFaceJoint(character, head, eyes - Vec3{0, 0.35 * size, 0.6 * size}, "Jaw");
  weighJaw(body, welded, jaw, mouth, size);
  return jaw;
}

}  // namespace

Face rigFace(Character& character, int head) {
  const Body& body = character.body;
  std::vector<bool> inHead(body.skeleton.size());
  std::vector<bool> ofSkull(body.skeleton.size());
  for (int j = 0; j < body.skeleton.size(); ++j) {
    inHead[j] = isWithin(body.skeleton, j, head);
    ofSkull[j] = inHead[j] && body.anatomy.roles[j].part != BodyPart::Hair;
  }
  Bounds skull;
  for (std::size_t v = 0; v < body.weights.size(); ++v) {
    if (shareOf(body.weights[v], ofSkull) > 0.5) skull.include(body.mesh.positions[v]);
  }
  if (skull.empty()) return {};
  const WeldedMesh welded = weld(body.mesh);
  const std::vector<HeadPiece> pieces = piecesOfHead(body, welded, inHead);
  const auto balls = eyeballsAmong(pieces, skull, body.skeleton.positions[head]);
  if (!balls) return {};

  Face face;
  face.jaw = rigJaw(character, welded, head, inHead, *balls);
  for (const Side side : kSides) face.eyes[side] = rigEye(character, head, pieces, (*balls)[side], side);
  return face;
}

}  // namespace sinew
