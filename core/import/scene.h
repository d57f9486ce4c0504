#pragma once

#include <span>
#include <string>
#include <vector>

#include "base/affine.h"
#include "character/character.h"

namespace sinew {

/// In its parent's space.
struct SceneNode {
  int parent = -1;
  Vec3 translation;
  Quat rotation;
  Vec3 scale{1, 1, 1};
  std::vector<double> bindMatrix{};  ///< In model space, if its default pose is not its bind pose; else empty.
};

struct Primitive {
  int node = 0;
  Part part;
  std::vector<float> positions;
  std::vector<Triangle> triangles;
  std::vector<int> skin;            ///< The nodes that its weights are on. With none, it rides on its own.
  std::vector<float> inverseBinds;  ///< Sixteen numbers for each of those, or none.
  std::vector<Attribute> skinning;  ///< JOINTS_0, WEIGHTS_0, JOINTS_1 and so on.
};

struct Channel {
  int node = 0;
  std::string path;           ///< translation, rotation or scale
  std::string interpolation;  ///< LINEAR, STEP or CUBICSPLINE
  std::vector<float> times;   ///< At least one.
  std::vector<float> values;
};

struct Animation {
  std::string name;
  std::vector<Channel> channels;
};

/// A file's contents in glTF's words and layout, to which every format but NXA is brought.
struct Scene {
  std::vector<SceneNode> nodes;  ///< Parents first.
  std::vector<int> joints;       ///< The node of each of the skeleton's.
  std::vector<Primitive> primitives;
  std::vector<Animation> animations;
  bool thinKeys = false;  ///< Whether a very long clip may lose the keys that those around them all but give.
};

struct ImportedScene {
  Character character;   ///< Without names or materials. An animation that moves no joint gives it no clip.
  int scalingClips = 0;  ///< Those that scaled a joint, which a clip cannot hold.
  int thinnedKeys = 0;
};

/// The scene as a viewer draws it, bound in its default pose, with every joint sampled at every key of any channel.
ImportedScene importScene(Scene scene);

/// Adds it as a part. For each node, `world` has its place in model space, and `carriers` the joint at or above it.
void addInDefaultPose(Character& character, Primitive primitive, std::span<const Affine> world,
                      std::span<const int> carriers);

}  // namespace sinew
