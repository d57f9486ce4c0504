// Jumping, falling and fighting. keyed_move.h says what the numbers mean.
#include "motion/biped_moves.h"

namespace sinew::biped_moves {

// One key to a paragraph: the trunk, then the legs, then the arms.
// clang-format off
namespace {

std::vector<Setting> gathered() {
  return {{Hips, {0, -0.3, -0.13}}, {Pelvis, {28, 0, 0}}, {Chest, {42, 0, 0}}, {Head, {14, 0, 0}},
          {Ankle, {0, 0, 6}},
          {Arm, {-32, 8, 0}}, {Elbow, {14, 0, 0.2}}};
}

std::vector<Setting> springing() {
  return {{Flight, {}}, {Hips, {0, 0.06, 0.02}}, {Pelvis, {2, 0, 0}}, {Chest, {0, 0, 0}}, {Head, {-8, 0, 0}},
          {Ankle, {40, 0, 0}},
          {Arm, {62, 20, 0}}, {Elbow, {36, 0, 0.2}}};
}

std::vector<Setting> airborne() {
  return {{Hips, {0, 0.04, 0}}, {Pelvis, {2, 0, 0}}, {Chest, {8, 0, 0}}, {Head, {4, 0, 0}},
          {Foot, {0.02, 0.3, 0.1}, Left}, {Foot, {0.02, 0.2, -0.2}, Right},
          {Ankle, {22, 0, 4}, Left}, {Ankle, {55, 0, 4}, Right},
          {Arm, {5, 42, 0}, Left}, {Arm, {32, 38, 0}, Right}, {Elbow, {38, 20, -0.2}}};
}

std::vector<Setting> touchingDown() {
  return {{Flight, {}}, {Hips, {0, 0.02, -0.02}}, {Pelvis, {6, 0, 0}}, {Chest, {8, 0, 0}}, {Head, {4, 0, 0}},
          {Foot, {}}, {Ankle, {26, 0, 0}},
          {Arm, {28, 36, 0}}, {Elbow, {28, 20, -0.2}}};
}

std::vector<Setting> absorbing() {
  return {{Hips, {0, -0.29, -0.12}}, {Pelvis, {25, 0, 0}}, {Chest, {38, 0, 0}}, {Head, {22, 0, 0}},
          {Ankle, {0, 0, 8}},
          {Arm, {38, 14, 0}}, {Elbow, {34, 20, 0}}};
}

std::vector<Setting> flailing(Side forward, double sign) {
  const Side back = forward == Left ? Right : Left;
  return {{Flight, {0, 0.2, 0}}, {Pelvis, {12, -5 * sign, 0}}, {Chest, {14, 7 * sign, 3 * sign}}, {Head, {22, 0, 0}},
          {Foot, {0.07, 0.26, 0.12}, forward}, {Foot, {0.08, 0.16, -0.36}, back},
          {Ankle, {18, 0, 8}, forward}, {Ankle, {62, 0, 8}, back},
          {Arm, {0, 100, 40}, forward}, {Arm, {55, 88, 25}, back},
          {Elbow, {42, 50, -0.8}, forward}, {Elbow, {22, 50, -0.8}, back}};
}

std::vector<Setting> hovering(double up) {
  return {{Flight, {0, 0.4 + 0.04 * up, 0}}, {Pelvis, {14, 0, 0}}, {Chest, {10 - 2 * up, 0, 0}}, {Wings, {0, 42, 0}},
          {Foot, {0, 0.16 - 0.03 * up, -0.16}, Left}, {Foot, {0, 0.07 - 0.02 * up, -0.28}, Right}, {Ankle, {58, 0, 0}},
          {Arm, {10, 14 - 5 * up, 0}}, {Elbow, {18, 10, 0}}};
}

}  // namespace

KeyedMove jump() {
  return {Playing::Repeated, {
    {0, {}},
    {0.4, gathered()},
    {0.5, {{Ankle, {0, 0, 4}}}, Passing},
    {0.6, springing(), Sudden},
    {0.87, {{Flight, {0, 0.44, 0}}, {Chest, {4, 0, 0}}, {Head, {2, 0, 0}},
            {Foot, {0.01, 0.2, -0.03}}, {Ankle, {42, 0, 4}},
            {Arm, {88, 48, 10}}, {Elbow, {35, 20, -0.3}}}},
    {1.14, touchingDown(), Sudden},
    {1.2, {{Ankle, {0, 0, 4}}}, Passing},
    {1.32, absorbing()},
    {1.85, {}, Relaxed}}};
}

KeyedMove jumpStart() {
  return {Playing::Once, {
    {0, {}},
    {0.24, gathered()},
    {0.34, {{Ankle, {0, 0, 4}}}, Passing},
    {0.44, springing()},
    {0.72, airborne(), Relaxed}}};
}

KeyedMove jumpLoop() {
  return {Playing::Repeated, {
    {0, airborne()},
    {0.45, {{Chest, {5, 3, 0}},
            {Foot, {0.03, 0.25, 0.05}, Left}, {Foot, {0.03, 0.24, -0.14}, Right},
            {Arm, {12, 52, 0}, Left}, {Arm, {26, 48, 0}, Right}, {Elbow, {30, 20, -0.4}}}},
    {1, airborne(), Relaxed}}};
}

KeyedMove jumpLand() {
  return {Playing::Once, {
    {0, airborne()},
    {0.14, touchingDown(), Sudden},
    {0.2, {{Ankle, {0, 0, 4}}}, Passing},
    {0.32, absorbing()},
    {0.85, {}, Relaxed}}};
}

KeyedMove fall() { return {Playing::Cyclic, {{0, flailing(Left, 1)}, {0.45, flailing(Right, -1)}, {0.9, flailing(Left, 1)}}}; }

KeyedMove hover() { return {Playing::Cyclic, {{0, hovering(-1)}, {0.45, hovering(1)}, {0.9, hovering(-1)}}}; }

/// A cross, off the back foot.
KeyedMove punch() {
  return {Playing::Once, {
    {0, {}},
    {0.12, {{Foot, {0.02, 0.06, 0.14}, Left}}, Passing},
    {0.26, {{Hips, {-0.02, -0.07, 0.04}}, {Pelvis, {3, -18, 0}}, {Chest, {5, -34, 0}}, {Head, {6, -5, 0}},
            {Foot, {0.03, 0, 0.34}, Left},
            {Arm, {48, 16, -10}, Left}, {Elbow, {85, 10, 1}, Left},
            {Arm, {-5, 14, -5}, Right}, {Elbow, {112, 10, 1}, Right}}},
    {0.33, {{Pelvis, {5, 4, 0}}, {Arm, {12, 22, -12}, Right}, {Elbow, {108, 20, 1}, Right}}, Passing},
    {0.43, {{Hips, {0.02, -0.09, 0.22}}, {Pelvis, {7, 22, 0}}, {Chest, {14, 38, 0}}, {Head, {8, 4, 0}},
            {Ankle, {32, -12, 0}, Right},
            {Arm, {8, 8, -10}, Left}, {Elbow, {112, 0, 1}, Left},
            {Arm, {94, 50, -35}, Right}, {Elbow, {-4, 50, 1}, Right}}},
    {0.56, {{Hips, {0.02, -0.1, 0.23}}, {Chest, {15, 40, 0}}}},
    {0.8, {{Hips, {-0.02, -0.06, 0.1}}, {Pelvis, {3, -4, 0}}, {Chest, {7, -4, 0}}, {Head, {4, 0, 0}},
           {Ankle, {}, Right},
           {Arm, {24, 6, -10}}, {Elbow, {95, 10, 0.9}}}},
    {0.93, {{Foot, {0.02, 0.05, 0.16}, Left}}, Passing},
    {1.06, {{Foot, {}, Left}}, Passing},
    {1.25, {}, Relaxed}}};
}

/// A front kick: the knee comes up, the shin snaps out, and it comes back the same way.
KeyedMove kick() {
  return {Playing::Once, {
    {0, {}},
    {0.2, {{Hips, {0.07, -0.07, 0.01}}, {Pelvis, {6, -8, 0}}, {Chest, {10, 6, -2}}, {Head, {5, 0, 0}},
           {Ankle, {22, 0, 0}, Right},
           {Arm, {20, 10, -10}}, {Elbow, {85, 10, 1}}}},
    {0.38, {{Foot, {-0.02, 0.52, 0.2}, Right}, {Ankle, {35, 0, 0}, Right}, {Pelvis, {-8, 8, -4}}}, Passing},
    {0.5, {{Hips, {0.09, -0.03, 0.07}}, {Pelvis, {-24, 18, -6}}, {Chest, {-10, -14, -3}}, {Head, {6, 0, 0}},
           {Foot, {-0.1, 0.88, 1.24}, Right}, {Ankle, {-48, 0, 0}, Right}, {Ankle, {0, 18, 0}, Left},
           {Arm, {38, 12, -15}, Left}, {Elbow, {100, 10, 1}, Left},
           {Arm, {-38, 22, 0}, Right}, {Elbow, {35, 10, 1}, Right}}},
    {0.57, {{Foot, {-0.1, 0.9, 1.23}, Right}}},
    {0.76, {{Foot, {-0.02, 0.46, 0.24}, Right}, {Ankle, {25, 0, 0}, Right}}, Passing},
    {0.97, {{Hips, {0.05, -0.06, 0}}, {Pelvis, {4, 0, 0}}, {Chest, {9, 3, 0}}, {Head, {5, 0, 0}},
            {Foot, {}, Right}, {Ankle, {14, 0, 0}, Right}, {Ankle, {}, Left},
            {Arm, {16, 8, -10}}, {Elbow, {70, 10, 0.8}}}},
    {1.35, {}, Relaxed}}};
}

/// From high on its own side to low on the other, with a lunge.
KeyedMove swordSlash() {
  return {Playing::Once, {
    {0, {}},
    {0.34, {{Hips, {-0.05, -0.05, -0.05}}, {Pelvis, {0, -20, 0}}, {Chest, {-6, -46, 4}}, {Head, {2, -8, 0}},
            {Arm, {55, 28, -10}, Left}, {Elbow, {45, 40, -0.3}, Left},
            {Arm, {85, 92, 35}, Right}, {Elbow, {78, 10, 0.8}, Right}, {Wrist, {0, 15, 0}, Right}}},
    {0.43, {{Foot, {0.03, 0.08, 0.22}, Left}, {Pelvis, {3, -8, 0}},
            {Arm, {100, 80, 25}, Right}, {Elbow, {68, 10, 0.8}, Right}}, Passing},
    {0.53, {{Foot, {0.05, 0, 0.46}, Left}, {Chest, {12, 6, 0}},
            {Arm, {92, 24, -25}, Right}, {Elbow, {4, 15, 0.8}, Right}, {Wrist, {0, -30, 0}, Right}}, Passing},
    {0.65, {{Hips, {0.04, -0.17, 0.28}}, {Pelvis, {14, 20, 0}}, {Chest, {28, 42, -4}}, {Head, {12, 8, 0}},
            {Ankle, {30, -8, 0}, Right},
            {Arm, {-32, 24, 0}, Left}, {Elbow, {40, 10, 0.5}, Left},
            {Arm, {58, -22, -45}, Right}, {Elbow, {10, 25, 0.8}, Right}, {Wrist, {0, -38, 0}, Right}}},
    {0.82, {{Hips, {0.04, -0.18, 0.29}}, {Chest, {29, 45, -4}}}},
    {1.08, {{Hips, {-0.03, -0.07, 0.1}}, {Pelvis, {5, 4, 0}}, {Chest, {9, 8, 0}}, {Head, {4, 0, 0}},
            {Ankle, {}, Right},
            {Arm, {-5, 8, 0}, Left}, {Elbow, {20, 0, 0.2}, Left},
            {Arm, {24, 6, -10}, Right}, {Elbow, {32, 5, 0.8}, Right}, {Wrist, {0, -12, 0}, Right}}},
    {1.21, {{Foot, {0.03, 0.06, 0.22}, Left}}, Passing},
    {1.35, {{Foot, {}, Left}}, Passing},
    {1.55, {}, Relaxed}}};
}

/// A blow to the chest, caught with a step back.
KeyedMove hit() {
  return {Playing::Once, {
    {0, {{Hips, {}}, {Chest, {}}}, Sudden},
    {0.1, {{Hips, {0.01, -0.03, -0.09}}, {Pelvis, {-5, -6, 0}}, {Chest, {-19, -14, 4}}, {Head, {-22, -12, 6}},
           {Foot, {0.01, 0.05, -0.1}, Right},
           {Arm, {24, 22, 0}}, {Elbow, {40, 20, -0.4}}, {Wrist, {0, 0, 7}}}},
    {0.22, {{Foot, {0.03, 0, -0.28}, Right}}, Passing},
    {0.34, {{Hips, {-0.02, -0.1, -0.19}}, {Pelvis, {9, -8, 0}}, {Chest, {20, -8, 0}}, {Head, {18, 0, 0}},
            {Arm, {22, 6, -20}}, {Elbow, {68, 0, 0.2}}, {Wrist, {0, 0, 3}}}},
    {0.52, {{Foot, {0.03, 0, -0.28}, Right}}, Passing},
    {0.64, {{Foot, {0.02, 0.05, -0.14}, Right}}, Passing},
    {0.76, {{Foot, {}, Right}}, Passing},
    {0.95, {}, Relaxed}}};
}

KeyedMove death() {
  return {Playing::Once, {
    {0, {{Hips, {}}, {Chest, {}}}, Sudden},
    {0.14, {{Hips, {0, -0.02, -0.06}}, {Pelvis, {-5, 0, 0}}, {Chest, {-20, 8, 0}}, {Head, {-26, 6, 0}},
            {Arm, {22, 28, 0}}, {Elbow, {40, 20, -0.8}}, {Wrist, {0, 0, 8}}}},
    {0.55, {{Hips, {0.03, -0.16, -0.12}}, {Pelvis, {6, 6, 2}}, {Chest, {20, 12, -5}}, {Head, {28, 8, -8}},
            {Arm, {18, 4, -15}}, {Elbow, {35, 0, 0.2}}, {Wrist, {}}}},
    {0.84, {{Hips, {0.02, -0.5, -0.42}}, {Pelvis, {-14, 4, 0}}, {Chest, {12, 8, -3}}, {Head, {26, 4, -4}},
            {Arm, {42, 20, 0}}, {Elbow, {25, 20, 0}}}},
    {1.02, {{Hips, {0, -0.86, -0.68}}, {Slack, {1, 0, 0}}, {Pelvis, {-50, 0, 0}}, {Chest, {-30, 4, 0}}, {Head, {-2, 0, 0}},
            {Ankle, {-28, 0, 5}},
            {Arm, {52, 38, 15}}}},
    {1.2, {{Hips, {0, -0.88, -0.77}}, {Pelvis, {-86, 0, 0}}, {Chest, {-90, 0, 0}}, {Head, {-84, 0, 0}},
           {Foot, {0.05, 0.13, 0.1}, Right}, {Foot, {0.02, 0.04, 0}, Left}, {Ankle, {-55, 0, 12}},
           {Arm, {26, 62, 45}, Left}, {Arm, {22, 36, 20}, Right}}, Sudden},
    {1.32, {{Chest, {-84, 0, 0}}, {Head, {-76, 10, 0}}}, Passing},
    {1.48, {{Slack, {1, 1, 0}}, {Chest, {-90, 0, 0}}, {Head, {-90, 24, 0}},
            {Foot, {0.1, 0, 0.2}, Right}, {Foot, {0.03, 0, 0.04}, Left},
            {Ankle, {-62, 10, 15}, Right}, {Ankle, {-48, 20, 38}, Left},
            {Arm, {0, 66, 75}, Left}, {Elbow, {28, 40, 0}, Left},
            {Arm, {0, 26, 60}, Right}, {Elbow, {0, 0, 0}, Right}}},
    {2.1, {{Head, {-90, 34, 0}}, {Ankle, {-48, 24, 48}, Left}}}}};
}
// clang-format on

}  // namespace sinew::biped_moves
