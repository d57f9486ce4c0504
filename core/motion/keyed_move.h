#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "motion/poser.h"

namespace sinew {

/// What a keyed pose can set, on any body. Each is three numbers, and all are 0 in a relaxed stance. Lengths are in the
/// body's own legs and angles in degrees. The trunk's turns are the world's, and a limb's mean the same on both sides.
enum class Control : std::uint8_t {
  Flight,  ///< Moves all of it, feet and all: left, up, forward.
  Hips,    ///< Left, up, forward.
  Seat,    ///< The shares of the way down, and back, to sitting.
  Slack,   ///< How far the trunk lies on the floor, the limbs and head droop to it, and the feet go with the trunk.
  Pelvis,  ///< Pitch, yaw, roll.
  Chest,   ///< Likewise; but a quadruped's first is how far its shoulders rise, which pitches its trunk.
  Head,    ///< Pitch, yaw, roll.
  Tail,    ///< Lift, sweep, and the ears forward.
  Wings,   ///< Raised, and the size of a beat that lasts the whole move.
  // From here on there is one for each side.
  Foot,       ///< Out, up, forward.
  Ankle,      ///< Heel up, toes out, knee out.
  ForeFoot,   ///< An animal's, as Foot.
  ForeAnkle,  ///< As Ankle.
  Arm,        ///< Against the chest: forward, out, and twisted outward.
  Elbow,      ///< Bent, the palm turned down, and the fingers from flat at -1 to a fist at 1.
  Wrist,      ///< Bent to the palm, bent to the thumb, and the shoulder shrugged.
  Reach,      ///< How far the hand, or an animal's muzzle, goes to the floor; and the hand to its knee.
};
constexpr std::size_t kControlCount = 17;

struct Setting {
  Control control{};
  Vec3 value;
  std::optional<Side> side{};  ///< Both, if none.
};

/// What a key does with the controls that it does not set, and how those that it sets pass through it.
enum class Ease : std::uint8_t {
  Held,     ///< The others stay as they were.
  Relaxed,  ///< The others go back to 0.
  Passing,  ///< The others go on their way between the keys on either side.
  Sudden,   ///< As Held, but it is met and left at full speed: a blow, a take-off or a landing.
};

struct KeyPose {
  double seconds = 0;
  std::vector<Setting> settings;
  Ease ease = Ease::Held;
};

enum class Playing : std::uint8_t {
  Once,
  Repeated,  ///< It comes to rest in its first pose, and can start again.
  Cyclic,    ///< It flows through its first pose.
};

/// Poses for a right-handed body of a person's size. The first is at 0, and if it loops the last is the same again.
struct KeyedMove {
  Playing playing = Playing::Once;
  std::vector<KeyPose> keys;
};

/// The value of every control at one moment.
struct Controls {
  std::array<std::array<Vec3, 2>, kControlCount> values{};

  Vec3 operator()(Control control, Side side = Left) const { return values[static_cast<std::size_t>(control)][side]; }
  /// Of Pelvis, Chest or Head.
  Quat turn(Control control) const;
};

/// Plays a KeyedMove. A curve never overshoots its keys, so a foot that two keys leave alone is still between them. The
/// loose parts follow their curves on springs, and so start late, overlap and follow through.
class MoveCurves {
 public:
  /// A body with a longer `leg`, in metres, is slower.
  MoveCurves(const KeyedMove& move, double leg, const MotionOptions& options);

  Controls at(double phase) const;

  double seconds;
  bool loops;

 private:
  struct Knot {
    double seconds = 0;
    Vec3 value;
    bool sudden = false;
    Vec3 slopeIn{};
    Vec3 slopeOut{};
  };
  using Curve = std::vector<Knot>;

  static Curve curveOf(const KeyedMove& move, Control control, Side side);
  void setSlopes(Curve& curve) const;
  Vec3 keyed(const Curve& curve, double time) const;
  Vec3 sprung(const Curve& curve, double time, double delay) const;

  bool cyclic_;
  double span_;  ///< Seconds, as it was keyed.
  std::array<std::array<Curve, 2>, kControlCount> curves_;
};

}  // namespace sinew
