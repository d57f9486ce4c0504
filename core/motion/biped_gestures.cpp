// What a humanoid does at its ease. keyed_move.h says what the numbers mean.
#include "motion/biped_moves.h"

namespace sinew::biped_moves {

// One key to a paragraph: the trunk, then the legs, then the arms.
// clang-format off
namespace {

/// The forearm sweeps from the elbow, `out` from -1 to 1, and the hand goes farther.
std::vector<Setting> waving(double out) {
  return {{Arm, {38, 62 - 5 * out, 52 + 6 * out}, Right}, {Elbow, {80 - 19 * out, 62, -0.9}, Right},
          {Wrist, {-10, -12 * out, 3}, Right}};
}

std::vector<Setting> fistsUp(double hop) {
  return {{Flight, {0, hop, 0}}, {Hips, {0, 0.03, 0.02}}, {Pelvis, {-2, 0, 0}}, {Chest, {-9, 0, 0}}, {Head, {-18, 0, 0}},
          {Ankle, {28, 0, 0}},
          {Arm, {62, 138, 35}}, {Elbow, {2, 30, 1}}};
}

std::vector<Setting> fistsDown() {
  return {{Hips, {0, -0.13, -0.04}}, {Pelvis, {9, 0, 0}}, {Chest, {11, 0, 0}}, {Head, {0, 0, 0}},
          {Ankle, {0, 0, 6}},
          {Arm, {42, 42, 25}}, {Elbow, {102, 10, 1}}};
}

std::vector<Setting> conversing() {
  return {{Hips, {0.015, -0.004, 0}}, {Pelvis, {0, 0, 1.5}}, {Chest, {1, 0, -1}},
          {Arm, {4, 2, -12}}, {Elbow, {52, 0, 0}}};
}

/// On the beat, down into the leg on `side`, with the other foot tapping beside it.
std::vector<Setting> steppedTo(Side side, bool pointing) {
  const Side other = side == Left ? Right : Left;
  const double sign = outwardSign(side);
  return {{Hips, {0.17 * sign, -0.1, 0}}, {Pelvis, {5, 12 * sign, 6 * sign}}, {Chest, {7, -14 * sign, -7 * sign}},
          {Head, {pointing ? -8.0 : 9.0, 12 * sign, -6 * sign}},
          {Foot, {0.15, 0, 0}, side}, {Foot, {-0.09, 0, -0.06}, other}, {Ankle, {0, 8, 4}, side}, {Ankle, {30, 0, 0}, other},
          {Arm, pointing ? Vec3{55, 125, 30} : Vec3{48, 22, -5}, side},
          {Elbow, pointing ? Vec3{0, 40, -0.6} : Vec3{92, 10, 0.7}, side},
          {Arm, {-24, 22, -15}, other}, {Elbow, {72, 10, 0.7}, other}};
}

/// Off the beat, up and halfway over to `side`, with that foot in the air.
std::vector<Setting> steppingTo(Side side) {
  return {{Hips, {-0.07 * outwardSign(side), -0.015, 0}}, {Foot, {0.04, 0.08, -0.02}, side},
          {Ankle, {14, 4, 4}, side}};
}

/// With both feet wide, before the other foot is drawn in.
std::vector<Setting> astride(Side side) {
  return {{Hips, {0.02 * outwardSign(side), -0.11, 0}}, {Pelvis, {6, 0, 0}}, {Chest, {9, 0, 0}}, {Head, {8, 0, 0}},
          {Foot, {0.15, 0, 0}}, {Ankle, {0, 8, 6}},
          {Arm, {18, 26, -5}}, {Elbow, {88, 10, 0.7}}};
}

std::vector<Setting> closingOn(Side side) {
  const Side other = side == Left ? Right : Left;
  return {{Hips, {0.12 * outwardSign(side), -0.015, 0}}, {Foot, {0.03, 0.07, -0.03}, other}, {Ankle, {20, 4, 2}, other}};
}

}  // namespace

KeyedMove pickUp() {
  return {Playing::Once, {
    {0, {}},
    {0.2, {{Head, {28, -6, 0}}, {Foot, {0.03, 0.05, 0.1}, Left}}, Passing},
    {0.36, {{Foot, {0.05, 0, 0.2}, Left}}, Passing},
    {0.85, {{Hips, {0.01, -0.55, -0.15}}, {Pelvis, {46, 6, 0}}, {Chest, {74, 18, 0}}, {Head, {52, -6, 0}},
            {Ankle, {0, 6, 10}, Left}, {Ankle, {32, 10, 22}, Right},
            {Arm, {15, 25, -20}, Left}, {Elbow, {60, 40, 0}, Left},
            {Arm, {72, 6, 0}, Right}, {Elbow, {0, 45, -0.4}, Right}, {Reach, {1, 0, 0}, Right}}},
    {1.16, {{Hips, {0.01, -0.56, -0.15}}, {Elbow, {0, 45, 0.75}, Right}}},
    {1.72, {{Hips, {-0.02, -0.03, 0.03}}, {Pelvis, {3, 0, 0}}, {Chest, {5, 0, 0}}, {Head, {20, -8, 0}},
           {Ankle, {}},
           {Arm, {}, Left}, {Elbow, {6, 0, 0}, Left},
           {Arm, {16, 2, -12}, Right}, {Elbow, {72, -45, 0.75}, Right}, {Reach, {}, Right}}},
    {1.84, {{Foot, {0.03, 0.05, 0.1}, Left}}, Passing},
    {1.98, {{Foot, {}, Left}, {Arm, {16, 2, -12}, Right}, {Elbow, {70, -45, 0.75}, Right}}, Passing},
    {2.45, {}, Relaxed}}};
}

/// Leaning forward keeps the weight over the feet until the seat takes it.
KeyedMove sit() {
  return {Playing::Once, {
    {0, {}},
    {0.6, {{Seat, {0.42, 0.62, 0}}, {Pelvis, {26, 0, 0}}, {Chest, {38, 0, 0}}, {Head, {16, 0, 0}},
           {Arm, {38, 6, -10}}, {Elbow, {34, 40, -0.2}}, {Reach, {0, 0.75, 0}}}},
    {1.1, {{Seat, {1, 1, 0}}, {Pelvis, {16, 0, 0}}, {Chest, {30, 0, 0}}, {Head, {12, 0, 0}},
           {Ankle, {0, 0, 3}},
           {Arm, {24, 8, -20}}, {Elbow, {50, 65, -0.4}}, {Wrist, {-14, 0, 0}}, {Reach, {0, 1, 0}}}},
    {1.7, {{Pelvis, {-4, 0, 0}}, {Chest, {3, 0, 0}}, {Head, {-1, 0, 0}}, {Wrist, {-24, 0, 0}}}},
    {2.2, {{Pelvis, {-4, 0, 0}}, {Chest, {6, 0, 0}}, {Head, {1, 0, 0}}}}}};
}

KeyedMove waveHello() {
  return {Playing::Repeated, {
    {0, {}},
    {0.26, {{Arm, {20, 16, 15}, Right}, {Elbow, {78, 25, -0.3}, Right}}, Passing},
    {0.5, waving(-0.6), Passing},
    {0.55, {{Hips, {0.035, -0.006, 0}}, {Pelvis, {0, -3, 3}}, {Chest, {-2, -7, -4}}, {Head, {-3, -3, 7}},
            {Ankle, {7, 0, 0}, Right},
            {Arm, {-4, 3, 0}, Left}}, Passing},
    {0.73, waving(1), Passing},
    {0.96, waving(-1), Passing},
    {1.19, waving(1), Passing},
    {1.42, waving(-1), Passing},
    {1.65, waving(0.9), Passing},
    {1.8, {{Hips, {0.04, -0.006, 0}}, {Pelvis, {0, -3, 3.5}}, {Chest, {-1, -5, -3}}, {Head, {1, -1, 9}},
           {Ankle, {7, 0, 0}, Right}}, Passing},
    {1.9, waving(-0.5), Passing},
    {2.2, {{Arm, {14, 12, 8}, Right}, {Elbow, {62, 20, -0.1}, Right}, {Wrist, {10, 0, 0}, Right}}, Passing},
    {2.55, {}, Relaxed},
    {2.8, {}}}};
}

KeyedMove cheer() {
  return {Playing::Repeated, {
    {0, {}},
    {0.3, {{Hips, {0, -0.17, -0.07}}, {Pelvis, {15, 0, 0}}, {Chest, {24, 0, 0}}, {Head, {14, 0, 0}},
           {Arm, {14, 10, -5}}, {Elbow, {98, 0, 1}}}},
    {0.5, fistsUp(0), Sudden},
    {0.67, {{Flight, {0, 0.16, 0}}, {Foot, {0.01, 0.06, -0.04}}}},
    {0.84, {{Flight, {}}, {Hips, {0, 0.02, 0.01}}, {Foot, {}}}, Sudden},
    {1.02, fistsDown()},
    {1.28, fistsUp(0)},
    {1.54, fistsDown()},
    {1.8, fistsUp(0)},
    {2, {{Ankle, {10, 0, 0}}}},
    {2.3, {{Arm, {26, 34, 10}}, {Elbow, {72, 10, 0.5}}, {Ankle, {}}}, Passing},
    {2.7, {}, Relaxed}}};
}

/// It makes a point with one hand, weighs it with both, and shrugs.
KeyedMove talk() {
  return {Playing::Cyclic, {
    {0, conversing()},
    {0.45, {{Chest, {3, 6, -1}}, {Head, {-4, -5, 3}},
            {Arm, {18, 6, 5}, Right}, {Elbow, {84, -25, -0.4}, Right}, {Elbow, {36, 0, 0.1}, Left}}},
    {0.75, {{Head, {6, -3, 2}}, {Arm, {22, 8, 18}, Right}, {Elbow, {58, -65, -0.8}, Right}, {Wrist, {-14, 0, 0}, Right}}},
    {1.1, {{Head, {-2, 0, 0}}, {Elbow, {78, -35, -0.4}, Right}, {Wrist, {4, 0, 0}, Right}}},
    {1.4, {{Head, {5, 3, -2}}, {Elbow, {56, -60, -0.8}, Right}, {Wrist, {-14, 0, 0}, Right}}},
    {2.05, {{Hips, {-0.025, -0.006, 0.01}}, {Pelvis, {0, 2, -2}}, {Chest, {4, -4, 2}}, {Head, {-3, 7, -4}},
            {Arm, {14, 4, -14}}, {Elbow, {80, -5, -0.4}}, {Wrist, {}}}},
    {2.4, {{Head, {5, 4, -3}}, {Arm, {18, 6, -4}}, {Elbow, {60, -15, -0.7}}, {Wrist, {0, -12, 0}}}},
    {2.75, {{Head, {-1, 0, 0}}, {Elbow, {74, -20, -0.4}}, {Wrist, {}}}},
    {3.25, {{Chest, {-3, 0, 0}}, {Head, {-3, -4, 9}},
            {Arm, {8, 6, 30}}, {Elbow, {76, -85, -0.9}}, {Wrist, {-20, 0, 9}}}},
    {3.6, {{Head, {0, -5, 7}}, {Arm, {8, 5, 34}}, {Wrist, {-22, 0, 7}}}},
    {4.2, {{Hips, {0.01, -0.004, 0}}, {Pelvis, {0, 0, 1}}, {Chest, {2, 0, 0}}, {Head, {5, 0, 1}},
           {Arm, {2, 2, -6}}, {Elbow, {40, -5, 0.1}}, {Wrist, {}}}},
    {4.8, conversing(), Relaxed}}};
}

/// A step-touch at 120 beats a minute, with an arm thrown up on every other bar.
KeyedMove dance() {
  KeyedMove move{Playing::Cyclic, {{0, steppedTo(Right, true)}}};
  for (int step = 0; step < 4; ++step) {
    const Side side = kSides[step % 2];
    move.keys.insert(move.keys.end(), {{step + 0.25, steppingTo(side), Passing},
                                       {step + 0.5, astride(side)},
                                       {step + 0.75, closingOn(side), Passing},
                                       {step + 1.0, steppedTo(side, step >= 2)}});
  }
  return move;
}
// clang-format on

}  // namespace sinew::biped_moves
