// keyed_move.h says what the numbers mean.
#include "motion/animal_moves.h"

namespace sinew::animal_moves {

// One key to a paragraph: the trunk, then the legs, then the rest.
// clang-format off
namespace {

std::vector<Setting> stricken() {
  return {{Hips, {0.03, -0.03, -0.08}}, {Chest, {0.07, 8, 0}}, {Head, {-26, 14, 0}}, {Tail, {22, 0, -25}},
          {Wings, {30, 0, 0}}};
}

std::vector<Setting> grazing(double nod, double aside) {
  return {{Hips, {0, -0.02, -0.03}}, {Chest, {-0.17, 0.2 * aside, 0}}, {Head, {nod, aside, 0}},
          {ForeFoot, {0.02, 0, 0.12}, Left}, {ForeFoot, {0.02, 0, -0.04}, Right},
          {Reach, {nod < 0 ? 0.88 : 1, 0, 0}}, {Tail, {0, 2 * aside, -nod}}};
}

std::vector<Setting> hovering(double up) {
  return {{Flight, {0, 0.5 + 0.05 * up, 0}}, {Chest, {0.1, 0, 0}}, {Head, {3 * up, 0, 0}},
          {Foot, {0, 0.16, -0.22}}, {Ankle, {45, 0, 0}}, {ForeFoot, {0, 0.36, 0}}, {ForeAnkle, {70, 0, 0}},
          {Tail, {-6 * up, 0, 0}}, {Wings, {0, 44, 0}}};
}

}  // namespace

KeyedMove attack() {
  return {Playing::Once, {
    {0, {}},
    {0.3, {{Hips, {0, -0.13, -0.16}}, {Chest, {-0.04, -6, 0}}, {Head, {-8, 0, 0}},
           {Tail, {20, 12, -25}}, {Wings, {20, 0, 0}}}},
    {0.46, {{Hips, {0, -0.09, -0.02}}, {Chest, {0.26, 0, 0}}, {Head, {-22, 0, 0}},
            {ForeFoot, {0.02, 0.44, 0.28}}, {ForeAnkle, {50, 0, 0}}, {Wings, {42, 0, 0}}}},
    {0.62, {{Hips, {0, -0.07, 0.22}}, {Chest, {-0.15, 0, 0}}, {Head, {22, 0, 0}},
            {Ankle, {18, 0, 0}}, {ForeFoot, {0.03, 0, 0.32}}, {ForeAnkle, {}},
            {Tail, {30, -14, -25}}, {Wings, {-16, 0, 0}}}},
    {0.74, {{Head, {16, 16, 14}}}},
    {0.86, {{Hips, {0, -0.07, 0.17}}, {Head, {14, -14, -12}}}},
    {0.97, {{ForeFoot, {0.02, 0.08, 0.16}, Left}}, Passing},
    {1.08, {{Hips, {0, -0.04, 0.06}}, {Chest, {-0.05, 0, 0}}, {Head, {4, 0, 0}},
            {Ankle, {}}, {ForeFoot, {}, Left}, {Tail, {10, 0, -8}}, {Wings, {}}}},
    {1.19, {{ForeFoot, {0.02, 0.08, 0.16}, Right}}, Passing},
    {1.3, {{ForeFoot, {}, Right}}, Passing},
    {1.5, {}, Relaxed}}};
}

KeyedMove hit() {
  return {Playing::Once, {
    {0, {{Hips, {}}, {Chest, {}}}, Sudden},
    {0.1, {{Hips, {0.06, -0.06, -0.14}}, {Pelvis, {0, -5, -5}}, {Chest, {0.02, 16, -7}}, {Head, {-20, 32, -10}},
           {Tail, {-25, -20, -30}}, {Wings, {32, 0, 0}}}},
    {0.32, {{Hips, {0.03, -0.13, -0.12}}, {Pelvis, {0, -2, -2}}, {Chest, {-0.13, 6, -2}}, {Head, {16, 10, 0}},
            {Wings, {-10, 0, 0}}}},
    {0.85, {}, Relaxed}}};
}

KeyedMove keelOver() {
  return {Playing::Once, {
    {0, {{Hips, {}}, {Chest, {}}}, Sudden},
    {0.15, stricken()},
    {0.6, {{Hips, {0.04, -0.16, -0.04}}, {Pelvis, {0, 0, -6}}, {Chest, {-0.26, -4, -8}}, {Head, {20, -8, -6}},
           {Tail, {-15, 0, -15}}}},
    {0.85, {{Hips, {-0.14, -0.3, -0.04}}, {Pelvis, {0, 0, 26}}, {Chest, {-0.32, 0, 32}}, {Head, {8, 0, 18}}}},
    {1.15, {{Hips, {-0.5, -0.5, -0.04}}, {Slack, {1, 0, 1}}, {Pelvis, {0, 0, 86}}, {Chest, {-0.5, 0, 90}}, {Head, {0, 0, 72}},
            {Foot, {0, 0.16, 0}}, {ForeFoot, {0, 0.2, 0.06}}, {Ankle, {15, 0, 0}}, {ForeAnkle, {35, 0, 0}}}, Sudden},
    {1.3, {{Pelvis, {0, 0, 97}}, {Chest, {-0.5, 0, 99}}, {Head, {0, 6, 92}}}},
    {1.65, {{Slack, {1, 1, 1}}, {Pelvis, {0, 0, 88}}, {Chest, {-0.5, 5, 88}}, {Head, {0, 16, 86}},
            {Foot, {0, 0.05, -0.2}, Left}, {Foot, {0, 0.1, 0.1}, Right},
            {ForeFoot, {0, 0.08, 0.24}, Left}, {ForeFoot, {0, 0.14, -0.04}, Right}, {Tail, {}}}},
    {2.1, {{Head, {0, 20, 88}}}}}};
}

KeyedMove slump() {
  return {Playing::Once, {
    {0, {{Hips, {}}, {Chest, {}}}, Sudden},
    {0.15, stricken()},
    {0.45, {{Hips, {-0.04, 0, -0.06}}, {Pelvis, {-8, 0, 5}}, {Chest, {0.22, -8, 5}}, {Head, {-30, -16, 0}},
            {ForeFoot, {0, 0.3, 0.05}}, {Wings, {44, 0, 0}}}},
    {0.9, {{Hips, {0.04, -0.3, 0.04}}, {Slack, {1, 0, 0}}, {Pelvis, {4, 0, -9}}, {Chest, {-0.05, 6, -9}}, {Head, {4, 10, -10}},
           {ForeFoot, {}}, {Tail, {0, 15, 0}}, {Wings, {18, 0, 0}}}, Sudden},
    {1.03, {{Slack, {0.9, 0.2, 0}}}, Passing},
    {1.2, {{Slack, {1, 0.7, 0}}, {Head, {8, 20, -28}}, {Wings, {}}}},
    {1.9, {{Slack, {1, 1, 0}}, {Head, {8, 24, -36}}, {Tail, {0, 28, 0}}}}}};
}

KeyedMove lunge() {
  return {Playing::Once, {
    {0, {}},
    {0.42, {{Hips, {0, 0, -0.3}}, {Pelvis, {0, 34, 0}}, {Chest, {0.3, -38, 0}}, {Head, {-4, 6, 0}},
            {Tail, {0, 62, 0}}, {Wings, {25, 0, 0}}}},
    {0.52, {{Hips, {0, 0, -0.34}}, {Chest, {0.34, -42, 0}}}},
    {0.7, {{Hips, {0, 0, 0.5}}, {Pelvis, {0, -8, 0}}, {Chest, {0.1, 6, 0}}, {Head, {8, 0, 0}},
           {Tail, {0, -28, 0}}, {Wings, {-20, 0, 0}}}},
    {0.84, {{Head, {4, 16, 14}}, {Tail, {0, 14, 0}}}},
    {0.98, {{Hips, {0, 0, 0.42}}, {Head, {4, -14, -12}}, {Tail, {0, -8, 0}}}},
    {1.6, {}, Relaxed}}};
}

KeyedMove flinch() {
  return {Playing::Once, {
    {0, {{Hips, {}}}, Sudden},
    {0.14, {{Hips, {-0.12, 0, -0.12}}, {Pelvis, {0, 4, -8}}, {Chest, {0.12, 26, -10}}, {Head, {-10, 44, -12}},
            {Tail, {0, 42, 0}}, {Wings, {30, 0, 0}}}},
    {0.42, {{Hips, {-0.04, 0, -0.1}}, {Pelvis, {0, -2, 3}}, {Chest, {0.03, -9, 3}}, {Head, {0, -12, 0}},
            {Tail, {0, -18, 0}}, {Wings, {}}}},
    {0.9, {}, Relaxed}}};
}

KeyedMove writhe() {
  return {Playing::Once, {
    {0, {}},
    {0.2, {{Pelvis, {0, 0, -8}}, {Chest, {0.22, 28, -10}}, {Head, {-24, 46, -10}}, {Tail, {0, 50, 0}}, {Wings, {30, 0, 0}}}},
    {0.52, {{Pelvis, {0, 0, 18}}, {Chest, {0.14, -26, 24}}, {Head, {-10, -44, 28}}, {Tail, {0, -52, 0}}}},
    {0.9, {{Slack, {0.6, 0, 0}}, {Pelvis, {0, 0, 58}}, {Chest, {0.04, 22, 66}}, {Head, {0, 36, 70}}, {Tail, {0, 42, 0}}}},
    {1.35, {{Slack, {1, 0.4, 0}}, {Pelvis, {0, 0, 94}}, {Chest, {0, -10, 96}}, {Head, {0, -16, 98}}, {Tail, {0, -20, 0}},
            {Wings, {}}}},
    {1.8, {{Slack, {1, 1, 0}}, {Chest, {0, 10, 94}}, {Head, {0, 20, 94}}, {Tail, {0, 22, 0}}}},
    {2.3, {{Head, {0, 22, 94}}, {Tail, {0, 18, 0}}}}}};
}

/// The front leaves the floor first, and is the first to come back to it.
KeyedMove jump() {
  return {Playing::Repeated, {
    {0, {}},
    {0.36, {{Hips, {0, -0.22, -0.1}}, {Chest, {-0.2, 0, 0}}, {Head, {6, 0, 0}}, {Tail, {-10, 0, -10}}}},
    {0.48, {{Hips, {0, -0.2, -0.06}}, {ForeFoot, {0, 0.1, 0.02}}}, Passing},
    {0.6, {{Flight, {}}, {Hips, {0, 0.02, 0.06}}, {Chest, {0.4, 0, 0}}, {Head, {-14, 0, 0}},
           {Ankle, {24, 0, 0}}, {ForeFoot, {0, 0.66, 0.1}}, {ForeAnkle, {75, 0, 0}}}, Sudden},
    {0.85, {{Flight, {0, 0.42, 0}}, {Hips, {0, 0.14, 0.04}}, {Chest, {0.16, 0, 0}}, {Head, {2, 0, 0}},
            {Foot, {0, 0.32, -0.18}}, {Ankle, {45, 0, 0}}, {ForeFoot, {0, 0.4, 0.24}}, {ForeAnkle, {40, 0, 0}},
            {Tail, {10, 0, -18}}}},
    {1.1, {{Flight, {}}, {Hips, {0, 0.24, 0}}, {Chest, {-0.01, 0, 0}}, {Head, {4, 0, 0}},
           {Foot, {0, 0.42, 0.02}}, {Ankle, {10, 0, 0}}, {ForeFoot, {}}, {ForeAnkle, {}},
           {Tail, {30, 0, 0}}}, Sudden},
    {1.25, {{Hips, {0, -0.06, 0.02}}, {Chest, {-0.2, 0, 0}}, {Head, {16, 0, 0}}, {Foot, {}}, {Ankle, {}}}},
    {1.38, {{Hips, {0, -0.17, 0}}, {Chest, {-0.13, 0, 0}}, {Tail, {-8, 0, 12}}}},
    {1.85, {}, Relaxed}}};
}

KeyedMove sit() {
  return {Playing::Once, {
    {0, {}},
    {0.14, {{Foot, {0.02, 0.07, 0.15}, Left}}, Passing},
    {0.3, {{Hips, {0.02, -0.04, 0}}, {Head, {9, 0, 0}}, {Foot, {0.04, 0, 0.3}, Left}, {Tail, {12, 0, 0}}}},
    {0.43, {{Foot, {0.02, 0.06, 0.15}, Right}}, Passing},
    {0.56, {{Foot, {0.04, 0, 0.3}, Right}}, Passing},
    {1.05, {{Seat, {1, 0.9, 0}}, {Hips, {0, -0.08, -0.14}}, {Chest, {-0.05, 0, 0}}, {Head, {4, 0, 0}},
            {Ankle, {0, 0, 20}}, {Tail, {24, 20, -8}}}},
    {1.3, {{Chest, {-0.01, 0, 0}}, {Head, {-7, 0, 0}}, {Tail, {24, 34, 8}}}},
    {1.8, {{Head, {-4, 0, 4}}}}}};
}

/// It bites, tugs and chews.
KeyedMove eat() {
  return {Playing::Cyclic, {
    {0, grazing(4, 0)}, {0.3, grazing(-7, 4)}, {0.55, grazing(5, 7)}, {0.85, grazing(-9, 2)}, {1.15, grazing(4, -6)},
    {1.45, grazing(-12, -8)}, {1.7, grazing(-6, -3)}, {1.95, grazing(-12, 0)}, {2.4, grazing(4, 0)}}};
}

KeyedMove hover() { return {Playing::Cyclic, {{0, hovering(-1)}, {0.45, hovering(1)}, {0.9, hovering(-1)}}}; }
// clang-format on

}  // namespace sinew::animal_moves
