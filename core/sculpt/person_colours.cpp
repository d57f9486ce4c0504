#include "sculpt/person_colours.h"

#include <algorithm>
#include <cmath>

#include "anatomy/tetrapod.h"
#include "base/scalar.h"
#include "sculpt/paint.h"

namespace sinew {
namespace {

constexpr Vec3 kSkin{0.62, 0.34, 0.21};
constexpr Vec3 kHair{0.045, 0.022, 0.014};
constexpr Vec3 kLips{0.46, 0.16, 0.11};
constexpr Vec3 kShirt{0.02, 0.33, 0.36};
constexpr Vec3 kLeggings{0.03, 0.04, 0.075};
constexpr Vec3 kShoe{0.8, 0.2, 0.08};
constexpr Vec3 kSole{0.8, 0.78, 0.72};

/// An oval drawn on the front of the face.
double onFace(Vec3 point, double x, double y, double halfWidth, double halfHeight) {
  const double norm = std::hypot((point.x - x) / halfWidth, (point.y - y) / halfHeight);
  return point.z > 0.04 ? within(norm - 1, 0.45) : 0;
}

}  // namespace

Vec3 colourOfPerson(const PersonForm& form, Vec3 point) {
  point.x = std::abs(point.x);
  const double toBody = signedDistance(form.body, point);
  const SideLandmarks left = personLandmarks().sides[Left];
  const double onArm = within(signedDistance(form.arm, point) - toBody);
  const double pastSleeve = dot(point - lerp(left.shoulder, left.elbow, 0.45), normalized(left.elbow - left.shoulder));
  const double outsideNeckline =
      std::hypot(point.x, (point.z - 0.005) * 0.85, std::min(point.y - 1.46, 0.0) * 0.8) - 0.068;

  Vec3 colour = kSkin;
  const auto paint = [&](Vec3 tint, double cover) { colour = lerp(colour, tint, cover); };
  paint(kShirt, within(point.y - 1.47) * within(-outsideNeckline) * within(0.985 - point.y) *
                    (1 - onArm * within(-pastSleeve)));
  paint(kLeggings, within(point.y - 0.99) * within(0.19 - point.y) * (1 - onArm));
  paint(kShoe, within(point.y - 0.105));
  paint(kSole, within(point.y - 0.02));
  paint(kLips, onFace(point, 0, 1.535 + 8 * square(point.x), 0.02, 0.006));
  paint(kHair, onFace(point, 0.032, 1.592, 0.0085, 0.0095));
  paint(kHair, within(signedDistance(form.hair, point) - toBody, 0.003));
  return colour;
}

}  // namespace sinew
