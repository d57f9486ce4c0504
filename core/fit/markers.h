#pragma once

#include <optional>
#include <span>
#include <string>

#include "character/placement.h"
#include "fit/sightings.h"

namespace sinew {

/// The user's word on where something is.
struct Marker {
  /// A joint of the fitted skeleton, which stays exactly there; or `Chin`, `Groin`, `Nose` or `TailTip`, on the skin.
  std::string name;
  Vec3 position;
};

/// Whether it is one of those four.
bool isOnTheSkin(const Marker& marker);

/// The type of body that alone has some of these, if there is one.
std::optional<BodyType> bodyMarkedBy(std::span<const Marker> markers);

/// `frame`, unless markers in model space say that the body stands or faces another way.
Frame frameMarkedBy(std::span<const Marker> markers, Frame frame);

struct MarkedStance {
  Stance stance;
  std::vector<Marker> markers;  ///< On the mesh as that stands it.
};

/// The same markers on `filed` stood as they say, if that is another way.
std::optional<MarkedStance> stoodAsMarked(const Mesh& filed, MarkedStance marked);

/// Takes markers in upright space as sightings of little or no spread. `type` is a humanoid or a quadruped.
void heed(Sightings& sightings, BodyType type, std::span<const Marker> markers);

}  // namespace sinew
