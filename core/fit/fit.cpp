#include "fit/fit.h"

#include <algorithm>
#include <cmath>
#include <format>
#include <utility>

#include "anatomy/tetrapod.h"
#include "fit/creature_fit.h"
#include "fit/humanoid_fit.h"
#include "fit/quadruped_fit.h"

namespace sinew {
namespace {

/// A body type of less chance than this is a guess.
constexpr double kLikelyType = 0.6;
/// So is a front, if it has this chance of being the back.
constexpr double kLikelyBack = 0.4;
/// One that the user names is worth a warning below this.
constexpr double kUnlikelyType = 0.05;

std::vector<int> doubtfulAmong(const std::vector<double>& confidence) {
  std::vector<int> doubtful;
  for (int j = 0; j < std::ssize(confidence); ++j) {
    if (confidence[j] < kDoubtful) doubtful.push_back(j);
  }
  return doubtful;
}

/// What lies on the body is kept unless it is a piece of its own, since the skin under it may not be modelled.
bool isNoFlesh(Label label, bool loose) { return label == Label::Base || (loose && isExtra(label)); }
bool isNoPartOfAnAnimal(Label label, bool loose) { return label == Label::Base || (loose && label == Label::Prop); }
bool hidesAnAnimal(Label label, bool loose) { return label == Label::Wing || isNoPartOfAnAnimal(label, loose); }

/// Fewer than two pairs of legs may be found on an animal that sits or has them together. That is not so of one that
/// has wings, or that holds both front paws off the floor.
bool standsOnFour(const Sightings& seen, const VoxelBody& voxels, const BodyPlan& plan) {
  const std::size_t pairs = plan.ofKind(ChainKind::Leg).size();
  if (pairs >= 2) return pairs == 2;
  const auto heightOf = [&](Side side, int landmark) {
    return seen.landmarks[animal::kSet.on(side, landmark)].place.y - voxels.floor();
  };
  const auto aloft = [&](Side side) {
    return heightOf(side, animal::FrontPaw) > 0.25 * heightOf(side, animal::Shoulder);
  };
  return plan.ofKind(ChainKind::Wing).empty() && !std::ranges::all_of(kSides, aloft);
}

/// One upright mesh, and the steps that fit it.
struct Fitter {
  const PreparedMesh& prepared;
  const Subject& subject;
  Recogniser& recogniser;
  Frame frame;
  LabelledMesh body;
  std::vector<Marker> markers;  ///< In upright space.
  int threads;

  Sightings sightings(BodyType type, const Mesh& bare) const {
    Sightings seen = sight(type == BodyType::Humanoid ? person::kSet : animal::kSet, body.recognition.grid(),
                           occupancyOf(bare), recogniser, threads);
    heed(seen, type, markers);
    return seen;
  }

  /// The subject in all its detail, less what is loose and no flesh. Nothing, if that is the whole welded mesh.
  std::optional<Mesh> bareSurface() const {
    std::vector<bool> kept(subject.pieces.count);
    for (std::size_t v = 0; v < subject.nodes.size(); ++v) kept[subject.pieces.pieceOf[v]] = !body.surface.loose[v];
    if (!std::ranges::contains(kept, false)) return std::nullopt;
    std::vector<bool> dropped;
    for (const std::uint32_t piece : prepared.pieces().pieceOf) dropped.push_back(!kept[piece]);
    return without(prepared.welded().mesh, dropped);
  }

  /// A type that was only recognised gives way to what the shape plainly says.
  UprightFit fitAs(BodyType type, bool named) {
    if (type == BodyType::Humanoid) {
      const Mesh bare = body.less(isNoFlesh);
      const std::optional<Mesh> surface = bareSurface();
      return fitHumanoid(sightings(type, bare), body, bare, surface ? *surface : prepared.welded().mesh, frame,
                         threads);
    }
    const bool shapeless = !named && body.recognition.grid().isShapeless();
    const Mesh animal = shapeless ? body.mesh : body.less(isNoPartOfAnAnimal);
    const VoxelBody voxels = voxelBodyOf(fleshOf(animal, threads));
    UprightFit fitted = shapeless ? fitPlainChain(voxels) : fitAnimal(type, named, voxels);
    // The grid knows the floor only to the nearest cell.
    fitted.rig.skeleton.positions.front().y = boundsOf(animal.positions).low.y;
    return fitted;
  }

  UprightFit fitAnimal(BodyType type, bool named, const VoxelBody& voxels) {
    const BodyPlan plan = findBodyPlan(voxels, body.recognition);
    if (type == BodyType::Creature) return fitCreature(voxels, plan);
    const Sightings seen = sightings(type, body.less(hidesAnAnimal));
    return named || standsOnFour(seen, voxels, plan) ? fitQuadruped(seen, body, voxels, plan)
                                                     : fitCreature(voxels, plan);
  }
};

/// The markers that name joints.
std::vector<Pin> pinsAmong(std::span<const Marker> markers, const JointLabels& labels) {
  std::vector<Pin> pins;
  for (const Marker& marker : markers) {
    if (isOnTheSkin(marker)) continue;
    const auto found = std::ranges::find(labels.names, marker.name);
    if (found == labels.names.end()) {
      throw Error(ErrorCode::BadInput, "The fitted skeleton has no joint \"{}\"; sinew inspect --json lists them.",
                  marker.name);
    }
    pins.push_back({static_cast<int>(found - labels.names.begin()), marker.position});
  }
  return pins;
}

Warning doubtAbout(const Fit& fit) {
  constexpr std::size_t kMostNamed = 6;
  std::vector<int> joints = fit.doubtful;
  std::ranges::stable_sort(joints, {}, [&](int joint) { return fit.confidence[joint]; });
  std::string names;
  for (std::size_t i = 0; i < std::min(joints.size(), kMostNamed); ++i)
    names += (i == 0 ? "" : ", ") + fit.labels.names[joints[i]];
  if (joints.size() > kMostNamed) names += std::format(" and {} more", joints.size() - kMostNamed);
  const Region worst = regionOf(joints.front(), fit.skeleton, *tetrapodOf(fit.skeleton, fit.anatomy));
  const bool arm = worst <= Region::RightArm && fit.anatomy.body == BodyType::Humanoid;
  return {worst < Region::LeftArm ? "doubtful-fit" : (arm ? "arms-guessed" : "legs-guessed"),
          static_cast<int>(joints.size()),
          std::format("The fit is unsure of {}. Check there, and place markers or pins if it is wrong.", names)};
}

void warnOfDoubt(Fit& fit, bool named, double chance) {
  const std::string type = kBodyTypeNames[std::to_underlying(fit.anatomy.body)];
  if (fit.anatomy.body == BodyType::Creature && named) return;
  if (named && chance < kUnlikelyType) {
    fit.warnings.push_back(
        {"not-a-" + type, 1, std::format("The model does not look like a {}, so check its skeleton.", type)});
  } else if (!named && chance < kLikelyType) {
    fit.warnings.push_back(
        {"body-guessed", 1, std::format("The model was taken for a {}, but may be another type of body.", type)});
  }
  if (fit.anatomy.body != BodyType::Creature && !fit.doubtful.empty()) fit.warnings.push_back(doubtAbout(fit));
}

}  // namespace

Fit fitSkeleton(const PreparedMesh& mesh, Recogniser& recogniser, Frame frame, const FitOptions& options,
                const Context& context) {
  validate(frame);
  for (const Marker& marker : options.markers) requirePlace(marker.position);
  const Subject subject = subjectOf(mesh, options.figure);
  context.report(0.2);
  frame = frameMarkedBy(options.markers, frame);
  LabelledMesh labelled(subject, frame, recogniser, context.threads);
  Fitter fitter{mesh, subject, recogniser, frame, std::move(labelled), options.markers, context.threads};
  for (Marker& marker : fitter.markers) marker.position = frame.toUpright(marker.position);
  context.report(0.5);

  const std::vector<double> chances = fitter.body.recognition.bodyChances();
  const std::optional<BodyType> named = options.type ? options.type : bodyMarkedBy(options.markers);
  const BodyType type = named.value_or(static_cast<BodyType>(std::ranges::max_element(chances) - chances.begin()));
  auto [body, rig, confidence, warnings] = fitter.fitAs(type, named.has_value());

  Fit fit{anatomyOf(rig.skeleton, body, frame, std::move(rig.roles)),
          std::move(rig.skeleton),
          std::move(rig.labels),
          0,
          std::move(confidence),
          {},
          subject.warnings,
          subject.figures};
  fit.mirror = fit.skeleton.positions.front().x;
  for (Vec3& position : fit.skeleton.positions) position = frame.fromUpright(position);
  const std::vector<Pin> pins = pinsAmong(options.markers, fit.labels);
  fit.skeleton = withPins(std::move(fit.skeleton), subject.mesh, pins, context.threads);
  for (const Pin& pin : pins) fit.confidence[pin.joint] = 1;
  fit.doubtful = doubtfulAmong(fit.confidence);
  const bool shapeless = !warnings.empty();
  std::ranges::move(warnings, std::back_inserter(fit.warnings));
  if (!shapeless && options.markers.empty() && fitter.body.recognition.headingNear(180) > kLikelyBack)
    fit.warnings.push_back({"front-guessed", 1, "The model may face the other way; if so, choose its forward axis."});
  if (!shapeless) warnOfDoubt(fit, named.has_value(), chances[std::to_underlying(type)]);
  context.report(1);
  return fit;
}

}  // namespace sinew
