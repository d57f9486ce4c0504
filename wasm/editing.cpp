// The module's functions and types for editing a rig by hand, and for packing one into a link.
#include "edit/carry.h"
#include "edit/centring.h"
#include "edit/painter.h"
#include "edit/revised_mesh.h"
#include "edit/skeleton_changes.h"
#include "edit/symmetry.h"
#include "export_function.h"
#include "rig/articulated_clip.h"

namespace sinew::wasm {

template <>
struct Names<BrushTool> {
  static constexpr std::array kAll{"add", "subtract", "smooth", "rigid"};
};

namespace {

using emscripten::value_object;
using Clips = std::vector<Clip>;
using Joints = std::vector<int>;

/// A Volume, with each Cell as its number.
struct Voxels {
  Vec3 origin;
  double cellSize = 0;
  std::vector<int> size;
  std::vector<std::uint8_t> cells;
};

Voxels voxelsOf(const Volume& volume) {
  const auto& [origin, cellSize, size] = volume.grid;
  Voxels voxels{origin, cellSize, {size.begin(), size.end()}, std::vector<std::uint8_t>(volume.cells.size())};
  std::ranges::transform(volume.cells, voxels.cells.begin(), [](Cell cell) { return std::to_underlying(cell); });
  return voxels;
}

void registerEditTypes() {
  emscripten::register_type<BrushTool>(typeScriptUnion<BrushTool>().c_str());
  listed<Stroke>("Stroke")
      .field("tool", &Stroke::tool)
      .field("joint", &Stroke::joint)
      .field("dabs", &Stroke::dabs)
      .field("radius", &Stroke::radius)
      .field("strength", &Stroke::strength)
      .field("mirrored", &Stroke::mirrored)
      .field("locked", &Stroke::locked)
      .field("twin", &Stroke::twin);
  listed<JointChange>("JointChange")
      .field("joint", &JointChange::joint)
      .field("parent", &JointChange::parent)
      .field("position", &JointChange::position)
      .field("role", &JointChange::role)
      .field("removed", &JointChange::removed);
  value_object<ChangedRig>("ChangedRig")
      .field("skeleton", &ChangedRig::skeleton)
      .field("anatomy", &ChangedRig::anatomy)
      .field("axes", &ChangedRig::axes)
      .field("sources", &ChangedRig::sources)
      .field("shortfall", &ChangedRig::shortfall);
  value_object<Filing>("Filing")
      .field("stance", &Filing::stance)
      .field("filed", &Filing::filed)
      .field("placed", &Filing::placed);
  value_object<RevisedMesh>("RevisedMesh")
      .field("character", &RevisedMesh::character)
      .field("filing", &RevisedMesh::filing)
      .field("matches", &RevisedMesh::matches);
  value_object<Voxels>("Voxels")
      .field("origin", &Voxels::origin)
      .field("cellSize", &Voxels::cellSize)
      .field("size", &Voxels::size)
      .field("cells", &Voxels::cells);
}

void exportSkeletonEdits() {
  exportFunction<[](const Context&, const Rig& rig, const std::vector<Quat>& axes, BodyType body,
                    const std::vector<JointChange>& changes) { return changedRig(rig, axes, body, changes); }>(
      "changedRig");
  exportFunction<[](const Context&, const Skeleton& skeleton, const Frame& frame) {
    return findSymmetry(skeleton, frame).partners;
  }>("mirrorPartners");
  exportFunction<[](const Context&, const Skeleton& skeleton, const Frame& frame, int joint, const Vec3& target) {
    return movedInMirror(skeleton, frame, joint, target);
  }>("movedInMirror");
  exportFunction<[](const MeshContext& context, const Mesh& mesh, int resolution, const Skeleton& skeleton, int joint,
                    const Vec3& point, const Vec3& sight, double slack) {
    return centredInFlesh(mesh, context.cache.prepared().volume(resolution), skeleton, joint, {point, sight, slack});
  }>("centredInFlesh");
  exportFunction<[](const MeshContext& context, const Mesh&) { return context.cache.prepared().pieces().count; }>(
      "pieceCount");
  exportFunction<[](const Context&, const Clips& clips, const Skeleton& before, const Skeleton& after,
                    const Joints& sources) { return carryClips(clips, before, after, sources); }>("carryClips");
  exportFunction<[](const Context&, const std::vector<Influences>& weights, const Skeleton& before,
                    const Skeleton& after,
                    const Joints& sources) { return carryWeights(weights, before, after, sources); }>("carryWeights");
}

void exportSkinEdits() {
  exportFunction<[](const MeshContext& context, const Body& body, const std::vector<Stroke>& strokes,
                    int maxInfluences) { return paint(body, context.cache.brush(), strokes, maxInfluences); }>("paint");
  exportFunction<[](const MeshContext& context, const Mesh&, int resolution) {
    return voxelsOf(context.cache.prepared().volume(resolution));
  }>("voxels");
  exportFunction<[](const Context&, const Character& revised, const Stance& found, const Body& old,
                    const Filing& filing) { return layOver(revised, found, old, filing); }>("layOver");
}

void exportPacking() {
  exportFunction<[](const Context&, const Mesh& mesh) { return seamlessNormals(mesh); }>("seamlessNormals");
  exportFunction<[](const Context&, const Skeleton& skeleton, const Clip& clip, const std::vector<double>& times) {
    return articulatedAt(skeleton, clip, times);
  }>("articulatedAt");
  exportFunction<[](const Context&, const Skeleton& skeleton, const Clip& articulated) {
    return composedClip(skeleton, articulated);
  }>("composedClip");
}

EMSCRIPTEN_BINDINGS(editing) {
  registerEditTypes();
  exportSkeletonEdits();
  exportSkinEdits();
  exportPacking();
}

}  // namespace
}  // namespace sinew::wasm
