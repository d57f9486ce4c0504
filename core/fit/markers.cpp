#include "fit/markers.h"

#include <algorithm>
#include <cmath>
#include <string_view>

#include "base/scalar.h"

namespace sinew {
namespace {

/// What each landmark is called, less its side, in the order of its set. Empty, if it cannot be marked.
constexpr std::array<std::string_view, person::Toes + 1> kOnAPerson{"Hips", "Spine",    "Chest",    "Neck",     "Head",
                                                                    "",     "Shoulder", "UpperArm", "LowerArm", "Hand",
                                                                    "",     "UpperLeg", "LowerLeg", "Foot",     "Toes"};
constexpr std::array<std::string_view, animal::HindPaw + 1> kOnAnAnimal{
    "Hips",    "Spine",         "Chest",         "Neck",      "Head",      "Nose",         "Tail",         "",
    "TailTip", "FrontUpperLeg", "FrontLowerLeg", "FrontFoot", "FrontToes", "HindUpperLeg", "HindLowerLeg", "HindFoot",
    "HindToes"};

std::optional<int> landmarkNamed(std::string_view name, BodyType type) {
  const LandmarkSet& set = type == BodyType::Humanoid ? person::kSet : animal::kSet;
  for (int landmark = 0; landmark < set.count(); ++landmark) {
    const int left = std::min(landmark, set.twinOf(landmark));
    const std::string_view part = type == BodyType::Humanoid ? kOnAPerson[left] : kOnAnAnimal[left];
    const std::string side = landmark < set.midline ? "" : (landmark == left ? "Left" : "Right");
    if (!part.empty() && name == side + std::string(part)) return landmark;
  }
  return std::nullopt;
}

std::optional<Vec3> placeOf(std::span<const Marker> markers, std::string_view name) {
  const auto found = std::ranges::find(markers, name, &Marker::name);
  return found == markers.end() ? std::nullopt : std::optional(found->position);
}

/// From each marker of one name to its partner, summed.
Vec3 spanOf(std::span<const Marker> markers, std::string_view from, std::string_view to) {
  Vec3 sum;
  for (const auto& [name, position] : markers) {
    const std::size_t at = name.find(from);
    if (at == std::string::npos) continue;
    if (const auto other = placeOf(markers, std::string(name).replace(at, from.size(), to))) sum += *other - position;
  }
  return sum;
}

/// A sighting that is far from the evidence was less sure than it said.
void drawTowards(Sightings& sightings, int landmark, Vec3 place, double tolerance) {
  Sighting& seen = sightings.landmarks[landmark];
  const double gap = distance(seen.place, place);
  const double doubt = std::max(seen.spread, gap);
  sightings.surprise[landmark] = gap;
  if (tolerance == 0) {
    seen = {place, 0};
  } else if (seen.spread > 0) {
    seen = {lerp(seen.place, place, square(doubt) / (square(doubt) + square(tolerance))),
            std::min(seen.spread, tolerance)};
  }
}

/// The chin and the groin are on the skin, so they give the height and the midline of the joints behind them.
void heedSkin(Sightings& sightings, std::span<const Marker> markers) {
  using namespace person;
  const auto at = [&](int landmark) { return sightings.landmarks[landmark].place; };
  const double height = distance(at(Crown), midpoint(at(Ankle), at(kSet.twinOf(Ankle))));
  const auto shift = [&](std::initializer_list<int> landmarks, Vec3 from, Vec3 to, double rise) {
    for (const int landmark : landmarks)
      drawTowards(sightings, landmark, at(landmark) + Vec3{to.x - from.x, to.y + rise - from.y, 0}, 0.025 * height);
  };
  if (const auto chin = placeOf(markers, "Chin")) shift({Head, Neck}, at(Head), *chin, 0.02 * height);
  if (const auto groin = placeOf(markers, "Groin"))
    shift({Hips, Hip, kSet.twinOf(Hip)}, midpoint(at(Hip), at(kSet.twinOf(Hip))), *groin, 0.05 * height);
}

/// A hand that was sighted elsewhere goes on from the forearm.
void carryHands(Sightings& sightings) {
  using namespace person;
  for (const Side side : kSides) {
    const auto of = [&](Landmark landmark) -> Sighting& { return sightings.landmarks[kSet.on(side, landmark)]; };
    const double forearm = distance(of(Elbow).place, of(Wrist).place);
    if (sightings.surprise[kSet.on(side, Wrist)] > 0.3 * forearm)
      of(Fingertip) = {lerp(of(Elbow).place, of(Wrist).place, 1.7), 0.2 * forearm + of(Fingertip).spread};
  }
}

}  // namespace

bool isOnTheSkin(const Marker& marker) {
  return marker.name == "Chin" || marker.name == "Groin" || marker.name == "Nose" || marker.name == "TailTip";
}

std::optional<BodyType> bodyMarkedBy(std::span<const Marker> markers) {
  for (const auto& [name, position] : markers) {
    const bool person = name == "Chin" || name == "Groin" || landmarkNamed(name, BodyType::Humanoid);
    const bool animal = landmarkNamed(name, BodyType::Quadruped).has_value();
    // Any creature has a nose and a tail.
    if (person != animal && name != "Nose" && !name.starts_with("Tail"))
      return person ? BodyType::Humanoid : BodyType::Quadruped;
  }
  return std::nullopt;
}

Frame frameMarkedBy(std::span<const Marker> markers, Frame frame) {
  const Vec3 up = spanOf(markers, "Groin", "Chin") + spanOf(markers, "LeftLowerLeg", "Head") +
                  spanOf(markers, "RightLowerLeg", "Head");
  if (length(up) > 0 && dot(normalized(up), direction(frame.up)) < 0.3) {
    const Axis axis = nearestAxis(up);
    frame = {axis, perpendicular(axis, frame.forward) ? frame.forward : frame.up};
  }
  const Vec3 left = spanOf(markers, "Right", "Left");
  const Vec3 ahead = frame.toUpright(cross(left, direction(frame.up)) + spanOf(markers, "TailTip", "Nose") +
                                     spanOf(markers, "Hind", "Front"));
  // Limbs may be posed, so only a clear contradiction counts.
  if (ahead.z >= 0.5 * std::abs(ahead.x)) return frame;
  return frame.turned(-ahead.z > std::abs(ahead.x) ? 180 : std::copysign(90, ahead.x));
}

std::optional<MarkedStance> stoodAsMarked(const Mesh& filed, MarkedStance marked) {
  const Frame turn = frameMarkedBy(marked.markers, {});
  if (turn == Frame{}) return std::nullopt;
  const auto footingIn = [&](Frame frame) { return footingOf(boundsOf(toUpright(filed.positions, frame))); };
  const auto [before, scale, known] = marked.stance;
  const Vec3 oldFooting = known.value_or(footingIn(before));
  const Frame square{before.up, before.forward};
  const Frame after{nearestAxis(square.fromUpright(direction(turn.up))), nearestAxis(square.fromUpright(turn.ahead())),
                    turn.up == Axis::PlusY ? before.yaw : 0};
  const Vec3 footing = after.up == before.up ? after.toUpright(before.fromUpright(oldFooting)) : footingIn(after);
  for (Marker& marker : marked.markers)
    marker.position = (after.toUpright(before.fromUpright(marker.position / scale + oldFooting)) - footing) * scale;
  marked.stance = {after, scale, footing};
  return marked;
}

void heed(Sightings& sightings, BodyType type, std::span<const Marker> markers) {
  if (markers.empty()) return;
  sightings.mirror.reset();
  if (type == BodyType::Humanoid) heedSkin(sightings, markers);
  for (const auto& [name, position] : markers) {
    if (const std::optional<int> landmark = landmarkNamed(name, type)) drawTowards(sightings, *landmark, position, 0);
  }
  if (type == BodyType::Humanoid) carryHands(sightings);
}

}  // namespace sinew
