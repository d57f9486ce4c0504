#include "export/engine_tables.h"

#include <algorithm>
#include <array>
#include <span>
#include <string_view>

namespace sinew {
namespace {

using Part = BodyPart;

/// A joint of the engine's own figure at rest, in upright space. One with a * in its name is the left of a pair.
struct TableRow {
  std::string_view name;
  std::string_view parent;  ///< Of a joint's children, the first in the table is the one that its bone runs to.
  Part part{};
  Vec3 centimetres;
  Quat axes;
  std::string_view leader{};
};

struct Table {
  std::span<const TableRow> rows;
  std::array<std::string_view, 2> sides;
  std::string_view prefix{};
  Quat rightTurn{};  ///< About its own axes, from the left joint's mirror image to the right joint.
  Quat turn{};       ///< Likewise, for every joint.
};

// clang-format off
/// Unreal Engine 5's mannequin as the engine exports it to FBX, less its corrective joints.
constexpr auto kUnrealRows = std::to_array<TableRow>({
    {"root", "", {}, {0, 0, 0}, {-0.7071, 0, 0, 0.7071}},
    {"pelvis", "root", Part::Hips, {0, 95.9, 2.28}, {-0.5156, -0.4839, 0.5156, 0.4839}},
    {"spine_01", "pelvis", Part::Spine, {0, 99.57, 2.05}, {-0.4506, -0.5449, 0.4506, 0.5449}},
    {"spine_02", "spine_01", Part::Spine, {0, 106.24, 3.32}, {-0.4669, -0.5311, 0.4669, 0.5311}},
    {"spine_03", "spine_02", Part::Spine, {0, 113.42, 4.25}, {-0.5154, -0.4841, 0.5154, 0.4841}},
    {"spine_04", "spine_03", Part::Spine, {0, 121.93, 3.72}, {-0.5395, -0.4571, 0.5395, 0.4571}},
    {"spine_05", "spine_04", Part::Spine, {0, 141.1, 0.53}, {-0.5422, -0.4539, 0.5422, 0.4539}},
    {"neck_01", "spine_05", Part::Neck, {0, 152.8, -1.57}, {-0.4363, -0.5564, 0.4363, 0.5564}},
    {"neck_02", "neck_01", Part::Neck, {0, 157.77, -0.35}, {-0.4456, -0.5491, 0.4456, 0.5491}},
    {"head", "neck_02", Part::Head, {0, 162.58, 0.66}, {-0.5, -0.5, 0.5, 0.5}},
    {"clavicle_*", "spine_05", Part::Shoulder, {1.43, 146.3, -1.74}, {-0.7048, 0.0704, -0.0378, 0.7049}},
    {"upperarm_*", "clavicle_*", Part::UpperArm, {19.01, 143.58, -2.56}, {-0.6488, 0.3274, -0.3237, 0.6058}},
    {"lowerarm_*", "upperarm_*", Part::LowerArm, {35.01, 120.89, -1.91}, {-0.7209, 0.0922, -0.5073, 0.4631}},
    {"hand_*", "lowerarm_*", Part::Hand, {47.77, 104.47, 15.7}, {0.8537, -0.3749, 0.3613, 0.0074}},
    {"middle_metacarpal_*", "hand_*", {}, {49.69, 102.92, 18.13}, {0.8604, -0.3708, 0.3465, 0.0464}},
    {"middle_01_*", "middle_metacarpal_*", Part::Middle, {52.65, 99.22, 21.98}, {-0.7271, 0.5909, -0.3461, 0.0496}},
    {"middle_02_*", "middle_01_*", Part::Middle, {52.97, 94.6, 24.27}, {-0.6087, 0.7123, -0.3314, 0.1112}},
    {"middle_03_*", "middle_02_*", Part::Middle, {52.39, 92.28, 24.88}, {-0.5443, 0.7626, -0.3205, 0.1397}},
    {"thumb_01_*", "hand_*", Part::Thumb, {46.23, 102.96, 18.5}, {-0.559, 0.0489, -0.7849, 0.2629}},
    {"thumb_02_*", "thumb_01_*", Part::Thumb, {45.19, 100.91, 22.22}, {-0.5365, 0.1317, -0.711, 0.4351}},
    {"thumb_03_*", "thumb_02_*", Part::Thumb, {45.05, 98.57, 24.23}, {-0.523, 0.1779, -0.6704, 0.4954}},
    {"index_metacarpal_*", "hand_*", {}, {48.14, 103.23, 19.7}, {0.8315, -0.357, 0.4256, 0.0091}},
    {"index_01_*", "index_metacarpal_*", Part::Index, {50.53, 99.68, 23.73}, {-0.7419, 0.518, -0.4186, 0.0773}},
    {"index_02_*", "index_01_*", Part::Index, {50.99, 96.28, 25.94}, {-0.6685, 0.6098, -0.4051, 0.1309}},
    {"index_03_*", "index_02_*", Part::Index, {50.81, 93.89, 26.93}, {-0.5981, 0.679, -0.3884, 0.1743}},
    {"ring_metacarpal_*", "hand_*", {}, {50.33, 102.4, 17.13}, {0.8883, -0.3913, 0.2271, 0.0784}},
    {"ring_01_*", "ring_metacarpal_*", Part::Ring, {53.69, 98.72, 19.78}, {-0.7599, 0.5898, -0.2721, 0.0249}},
    {"ring_02_*", "ring_01_*", Part::Ring, {54.47, 94.19, 21.69}, {-0.6524, 0.7069, -0.2643, 0.0694}},
    {"ring_03_*", "ring_02_*", Part::Ring, {54.15, 92.01, 22.25}, {-0.5938, 0.7568, -0.2579, 0.0903}},
    {"pinky_metacarpal_*", "hand_*", {}, {50.95, 101.9, 16.07}, {0.8605, -0.4884, 0.1033, 0.1017}},
    {"pinky_01_*", "pinky_metacarpal_*", Part::Little, {53.54, 97.97, 17.63}, {0.7946, -0.5815, 0.1736, 0.0181}},
    {"pinky_02_*", "pinky_01_*", Part::Little, {54.55, 94.47, 18.76}, {-0.6736, 0.7182, -0.174, 0.0143}},
    {"pinky_03_*", "pinky_02_*", Part::Little, {54.36, 92.48, 19.2}, {-0.6421, 0.7464, -0.1732, 0.0217}},
    {"thigh_*", "pelvis", Part::UpperLeg, {9.97, 93.54, 2.54}, {-0.4496, -0.4741, 0.55, 0.5202}},
    {"calf_*", "thigh_*", Part::LowerLeg, {12.33, 50.27, 2.6}, {-0.4284, -0.4933, 0.5268, 0.5437}},
    {"foot_*", "calf_*", Part::Foot, {14.09, 8.24, -0.99}, {-0.4541, -0.4687, 0.5272, 0.5441}},
    {"ball_*", "foot_*", Part::Toes, {15.78, 0.75, 13.93}, {0.0103, -0.6526, -0.0119, 0.7576}},
    {"upperarm_twist_01_*", "upperarm_*", Part::Twist, {24.34, 136.02, -2.34}, {-0.6558, 0.3141, -0.3132, 0.6109}},
    {"upperarm_twist_02_*", "upperarm_*", Part::Twist, {29.67, 128.46, -2.12}, {-0.6488, 0.3274, -0.3237, 0.6058}},
    {"lowerarm_twist_01_*", "lowerarm_*", Part::Twist, {43.51, 109.94, 9.83}, {-0.7213, 0.092, -0.4894, 0.4815}},
    {"lowerarm_twist_02_*", "lowerarm_*", Part::Twist, {39.26, 115.42, 3.96}, {-0.7213, 0.092, -0.4894, 0.4815}},
    {"thigh_twist_01_*", "thigh_*", Part::Twist, {10.76, 79.12, 2.56}, {-0.4453, -0.478, 0.543, 0.5275}},
    {"thigh_twist_02_*", "thigh_*", Part::Twist, {11.54, 64.69, 2.58}, {-0.4453, -0.478, 0.543, 0.5275}},
    {"calf_twist_01_*", "calf_*", Part::Twist, {13.58, 22.25, 0.19}, {-0.441, -0.482, 0.5383, 0.5324}},
    {"calf_twist_02_*", "calf_*", Part::Twist, {12.92, 36.26, 1.4}, {-0.441, -0.482, 0.5383, 0.5324}},
    {"ik_foot_root", "root", {}, {0, 0, 0}, {-0.7071, 0, 0, 0.7071}, "root"},
    {"ik_foot_*", "ik_foot_root", {}, {14.09, 8.24, -0.99}, {-0.4541, -0.4687, 0.5272, 0.5441}, "foot_*"},
    {"ik_hand_root", "root", {}, {0, 0, 0}, {-0.7071, 0, 0, 0.7071}, "root"},
    {"ik_hand_gun", "ik_hand_root", {}, {-47.77, 104.47, 15.7}, {-0.0074, 0.3613, 0.3749, 0.8537}, "hand_r"},
    {"ik_hand_*", "ik_hand_gun", {}, {47.77, 104.47, 15.7}, {0.8537, -0.3749, 0.3613, 0.0074}, "hand_*"},
    {"interaction", "root", {}, {0, 0, 0}, {-0.7071, 0, 0, 0.7071}, "root"},
    {"center_of_mass", "root", {}, {0, 0, 0}, {-0.7071, 0, 0, 0.7071}, "root"},
});

/// Mixamo's 65 joints, as its Y Bot has them.
constexpr auto kMixamoRows = std::to_array<TableRow>({
    {"Hips", "", Part::Hips, {0, 99.79, 0}, {0, 0, 0, 1}},
    {"Spine", "Hips", Part::Spine, {0, 109.72, -1.23}, {-0.0607, 0, 0, 0.9982}},
    {"Spine1", "Spine", Part::Spine, {0, 121.36, -2.65}, {-0.0605, 0, 0, 0.9982}},
    {"Spine2", "Spine1", Part::Spine, {0, 134.72, -4.28}, {-0.0028, 0, 0, 1}},
    {"Neck", "Spine2", Part::Neck, {0, 149.75, -3.48}, {0, 0, 0, 1}},
    {"Head", "Neck", Part::Head, {0, 160.08, -0.34}, {0, 0, 0, 1}},
    {"HeadTop_End", "Head", {}, {-0.01, 178.55, 6.3}, {0, 0, 0, 1}},
    {"*Shoulder", "Spine2", Part::Shoulder, {6.1, 143.83, -3.57}, {0.4526, 0.5433, -0.5527, 0.4411}},
    {"*Arm", "*Shoulder", Part::UpperArm, {18.76, 143.57, -6.17}, {0.5, 0.5, -0.5, 0.5}},
    {"*ForeArm", "*Arm", Part::LowerArm, {46.16, 143.57, -6.17}, {0.5, 0.5, -0.5, 0.5}},
    {"*Hand", "*ForeArm", Part::Hand, {73.78, 143.57, -6.17}, {0.5, 0.5, -0.5, 0.5}},
    {"*HandMiddle1", "*Hand", Part::Middle, {86.55, 143.57, -6.17}, {0.5, 0.5, -0.5, 0.5}},
    {"*HandMiddle2", "*HandMiddle1", Part::Middle, {90.17, 143.57, -6.17}, {0.5, 0.5, -0.5, 0.5}},
    {"*HandMiddle3", "*HandMiddle2", Part::Middle, {93.63, 143.57, -6.17}, {0.5, 0.5, -0.5, 0.5}},
    {"*HandMiddle4", "*HandMiddle3", {}, {97.31, 143.57, -6.17}, {0.5019, 0.5026, -0.498, 0.4974}},
    {"*HandThumb1", "*Hand", Part::Thumb, {77.57, 141.41, -3.17}, {0.6772, 0.2034, -0.5147, 0.4848}},
    {"*HandThumb2", "*HandThumb1", Part::Thumb, {81.24, 139.28, -1.05}, {0.6772, 0.2034, -0.5147, 0.4848}},
    {"*HandThumb3", "*HandThumb2", Part::Thumb, {84.64, 137.32, 0.91}, {0.6772, 0.2034, -0.5147, 0.4848}},
    {"*HandThumb4", "*HandThumb3", {}, {87.32, 135.78, 2.46}, {0.7538, 0.2087, -0.3911, 0.485}},
    {"*HandIndex1", "*Hand", Part::Index, {86.04, 143.34, -3.35}, {0.5, 0.5, -0.5, 0.5}},
    {"*HandIndex2", "*HandIndex1", Part::Index, {89.94, 143.34, -3.35}, {0.5, 0.5, -0.5, 0.5}},
    {"*HandIndex3", "*HandIndex2", Part::Index, {93.35, 143.34, -3.35}, {0.5, 0.5, -0.5, 0.5}},
    {"*HandIndex4", "*HandIndex3", {}, {96.43, 143.34, -3.35}, {0.502, 0.502, -0.498, 0.498}},
    {"*HandRing1", "*Hand", Part::Ring, {85.92, 143.58, -8.39}, {0.5, 0.5, -0.5, 0.5}},
    {"*HandRing2", "*HandRing1", Part::Ring, {89.53, 143.58, -8.39}, {0.5, 0.5, -0.5, 0.5}},
    {"*HandRing3", "*HandRing2", Part::Ring, {92.83, 143.58, -8.39}, {0.5, 0.5, -0.5, 0.5}},
    {"*HandRing4", "*HandRing3", {}, {96.49, 143.58, -8.39}, {0.504, 0.5033, -0.4959, 0.4967}},
    {"*HandPinky1", "*Hand", Part::Little, {84.69, 143.35, -10.9}, {0.5, 0.5, -0.4999, 0.5001}},
    {"*HandPinky2", "*HandPinky1", Part::Little, {88.82, 143.35, -10.9}, {0.4999, 0.5001, -0.5001, 0.4999}},
    {"*HandPinky3", "*HandPinky2", Part::Little, {91.42, 143.35, -10.9}, {0.5, 0.5, -0.5, 0.5}},
    {"*HandPinky4", "*HandPinky3", {}, {94.34, 143.35, -10.9}, {0.5017, 0.5024, -0.4982, 0.4977}},
    {"*UpLeg", "Hips", Part::UpperLeg, {9.12, 93.14, -0.06}, {0, 0.0064, -1, 0.003}},
    {"*Leg", "*UpLeg", Part::LowerLeg, {9.37, 52.54, -0.57}, {-0.0001, -0.0245, 0.9997, 0.0029}},
    {"*Foot", "*Leg", Part::Foot, {9.12, 10.49, -2.63}, {0.0135, -0.5199, -0.8539, 0.0221}},
    {"*ToeBase", "*Foot", Part::Toes, {9.5, 3.28, 11.34}, {0.0016, 0.7008, 0.7133, 0.0116}},
    {"*Toe_End", "*ToeBase", {}, {9.36, 3.11, 21.33}, {0.0016, 0.7008, 0.7133, 0.0116}},
});

/// Godot 4's SkeletonProfileHumanoid, less the eyes and the jaw, which it does not require.
constexpr auto kGodotRows = std::to_array<TableRow>({
    {"Root", "", {}, {0, 0, 0}, {0, 0, 0, 1}},
    {"Hips", "Root", Part::Hips, {0, 75, 0}, {0, 0, 0, 1}},
    {"Spine", "Hips", Part::Spine, {0, 85, 0}, {0, 0, 0, 1}},
    {"Chest", "Spine", Part::Spine, {0, 95, 0}, {0, 0, 0, 1}},
    {"UpperChest", "Chest", Part::Spine, {0, 105, 0}, {0, 0, 0, 1}},
    {"Neck", "UpperChest", Part::Neck, {0, 115, 0}, {0, 0, 0, 1}},
    {"Head", "Neck", Part::Head, {0, 125, 0}, {0, 0, 0, 1}},
    {"*Shoulder", "UpperChest", Part::Shoulder, {5, 115, 0}, {-0.5, -0.5, -0.5, 0.5}},
    {"*UpperArm", "*Shoulder", Part::UpperArm, {10, 115, 0}, {0.5, 0.5, -0.5, 0.5}},
    {"*LowerArm", "*UpperArm", Part::LowerArm, {35, 115, 0}, {0, 0, -0.7071, 0.7071}},
    {"*Hand", "*LowerArm", Part::Hand, {60, 115, 0}, {0.5, 0.5, -0.5, 0.5}},
    {"*MiddleProximal", "*Hand", Part::Middle, {67.5, 115, 0}, {0.5, 0.5, -0.5, 0.5}},
    {"*MiddleIntermediate", "*MiddleProximal", Part::Middle, {75, 115, 0}, {0.5, 0.5, -0.5, 0.5}},
    {"*MiddleDistal", "*MiddleIntermediate", Part::Middle, {77.5, 115, 0}, {0.5, 0.5, -0.5, 0.5}},
    {"*ThumbMetacarpal", "*Hand", Part::Thumb, {60, 115, 2.5}, {0.8805, 0.3647, 0.1159, 0.2799}},
    {"*ThumbProximal", "*ThumbMetacarpal", Part::Thumb, {62.48, 112.52, 4.98}, {0.8805, 0.3647, 0.1159, 0.2799}},
    {"*ThumbDistal", "*ThumbProximal", Part::Thumb, {64.97, 110.04, 7.47}, {0.8805, 0.3647, 0.1159, 0.2799}},
    {"*IndexProximal", "*Hand", Part::Index, {67.5, 115, 2.5}, {0.5, 0.5, -0.5, 0.5}},
    {"*IndexIntermediate", "*IndexProximal", Part::Index, {72.5, 115, 2.5}, {0.5, 0.5, -0.5, 0.5}},
    {"*IndexDistal", "*IndexIntermediate", Part::Index, {75, 115, 2.5}, {0.5, 0.5, -0.5, 0.5}},
    {"*RingProximal", "*Hand", Part::Ring, {67.5, 115, -2.5}, {0.5, 0.5, -0.5, 0.5}},
    {"*RingIntermediate", "*RingProximal", Part::Ring, {72.5, 115, -2.5}, {0.5, 0.5, -0.5, 0.5}},
    {"*RingDistal", "*RingIntermediate", Part::Ring, {75, 115, -2.5}, {0.5, 0.5, -0.5, 0.5}},
    {"*LittleProximal", "*Hand", Part::Little, {65, 115, -5}, {0.5, 0.5, -0.5, 0.5}},
    {"*LittleIntermediate", "*LittleProximal", Part::Little, {70, 115, -5}, {0.5, 0.5, -0.5, 0.5}},
    {"*LittleDistal", "*LittleIntermediate", Part::Little, {72.5, 115, -5}, {0.5, 0.5, -0.5, 0.5}},
    {"*UpperLeg", "Hips", Part::UpperLeg, {10, 75, 0}, {0, 0, 1, 0}},
    {"*LowerLeg", "*UpperLeg", Part::LowerLeg, {10, 37.5, 0}, {-1, 0, 0, 0}},
    {"*Foot", "*LowerLeg", Part::Foot, {10, 0, 0}, {0, 0.7071, 0.7071, 0}},
    {"*Toes", "*Foot", Part::Toes, {10, 0, 15}, {0.7071, 0, 0, 0.7071}},
});
// clang-format on

constexpr Quat kHalfTurnAboutX{1, 0, 0, 0};
/// Unreal takes a joint's axes from FBX by negating Y, and from glTF by swapping Y and Z.
constexpr Quat kFbxToGltfAxes{1, 0, 0, 1};

/// In the order of Engine.
constexpr std::array kTables{
    Table{kUnrealRows, {"l", "r"}, "", kHalfTurnAboutX},
    Table{kUnrealRows, {"l", "r"}, "", kHalfTurnAboutX, kFbxToGltfAxes},
    Table{kMixamoRows, {"Left", "Right"}, "mixamorig:"},
    Table{kGodotRows, {"Left", "Right"}},
};

std::string nameOn(const Table& table, std::string_view pattern, Side side) {
  std::string name = std::string(table.prefix).append(pattern);
  if (const std::size_t star = name.find('*'); star != std::string::npos) name.replace(star, 1, table.sides[side]);
  return name;
}

void addJoint(std::vector<EngineJoint>& joints, const Table& table, const TableRow& row, Side side) {
  const auto find = [&](std::string_view pattern) {
    const auto found = std::ranges::find(joints, nameOn(table, pattern, side), &EngineJoint::name);
    return found == joints.end() ? kNoJoint : static_cast<int>(found - joints.begin());
  };
  const bool sided = row.name.contains('*') && row.part != Part::None && row.part != Part::Twist;
  const EngineJoint joint{
      .name = nameOn(table, row.name, side),
      .parent = find(row.parent),
      .leader = find(row.leader),
      .role = {row.part, sided ? std::optional(side) : std::nullopt},
      .position = (side == Left ? row.centimetres : mirrorX(row.centimetres)) / 100,
      .axes = normalized((side == Left ? row.axes : mirrorX(row.axes) * table.rightTurn) * table.turn),
  };
  if (joint.parent != kNoJoint && joints[joint.parent].next == kNoJoint)
    joints[joint.parent].next = static_cast<int>(joints.size());
  joints.push_back(joint);
}

}  // namespace

std::vector<EngineJoint> jointsOf(Engine engine) {
  const Table& table = kTables.at(static_cast<std::size_t>(engine));
  std::vector<EngineJoint> joints;
  for (const TableRow& row : table.rows) {
    addJoint(joints, table, row, Left);
    if (row.name.contains('*')) addJoint(joints, table, row, Right);
  }
  return joints;
}

}  // namespace sinew
