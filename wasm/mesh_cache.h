#pragma once

#include <optional>
#include <utility>

#include "attach/wardrobe.h"
#include "bind/bind.h"
#include "character/placement.h"
#include "edit/brush.h"
#include "marshal.h"
#include "recognise/recognition.h"

namespace sinew::wasm {

/// A JavaScript object that has not been copied in. TypeScript knows it by the struct's name.
template <class Struct>
struct Uncopied : val {
  Uncopied() = default;
  explicit Uncopied(const val& value) : val(value) {}
};

/// The mesh of the last call, and all that has been worked out from it. Each `Core` in JavaScript owns one. A mesh is
/// known by its two arrays, which are never changed in place, and is copied in only if they are others than last time.
class MeshCache {
 public:
  /// It serves every mesh.
  Recogniser recogniser;

  /// Each result lasts until the next.
  const Mesh& hold(const Uncopied<Mesh>& mesh, int threads) { return characterWith(mesh, threads).body.mesh; }

  const Body& hold(const Uncopied<Body>& body, int threads) {
    Body& held = characterWith(body["mesh"], threads).body;
    auto rest = with(body, "mesh", val(Mesh{})).as<Body>();
    rest.mesh = std::move(held.mesh);
    return held = std::move(rest);
  }

  const Character& hold(const Uncopied<Character>& character, int threads) {
    Character& held = characterWith(character["body"]["mesh"], threads);
    auto rest = with(character, "body", with(character["body"], "mesh", val(Mesh{}))).as<Character>();
    rest.body.mesh = std::move(held.body.mesh);
    return held = std::move(rest);
  }

  // These are of what was last held.
  const PreparedMesh& prepared() const { return current_->prepared; }
  Binder& binder() { return current_->binder ? *current_->binder : current_->binder.emplace(prepared()); }
  const BrushSurface& brush() { return current_->brush ? *current_->brush : current_->brush.emplace(prepared()); }
  const Wardrobe& wardrobe(const Fit& fit, const AttachOptions& options, int threads) {
    std::optional<Wardrobe>& last = current_->wardrobe;
    return last && last->isFor(fit, options) ? *last : last.emplace(prepared(), recogniser, fit, options, threads);
  }

  /// Stands the character upright where it lies, and keeps its weld for the mesh that is returned.
  Uncopied<Character> place(const Stance& stance) {
    Entry& entry = *current_;
    entry.positions = val::null();
    entry.binder.reset();
    entry.brush.reset();
    entry.wardrobe.reset();
    entry.character = standUpright(std::move(entry.character), stance);
    entry.prepared.followPlacement();

    Mesh mesh = std::move(entry.character.body.mesh);
    const val placed(std::move(entry.character));
    entry.character = {};
    entry.character.body.mesh = std::move(mesh);
    entry.positions = toJs(entry.character.body.mesh.positions);
    placed["body"]["mesh"].set("positions", entry.positions);
    placed["body"]["mesh"].set("triangles", entry.triangles);
    return Uncopied<Character>(placed);
  }

 private:
  struct Entry {
    Entry(const val& mesh, int threads)
        : positions(mesh["positions"]), triangles(mesh["triangles"]), prepared(character.body.mesh, threads) {
      character.body.mesh = {vectorFromJs<Vec3>(positions), vectorFromJs<Triangle>(triangles)};
    }

    val positions;
    val triangles;
    Character character;
    PreparedMesh prepared;
    std::optional<Binder> binder;
    std::optional<BrushSurface> brush;
    std::optional<Wardrobe> wardrobe;
  };

  static val with(const val& object, const char* key, const val& value) {
    auto copy = val::global("Object").call<val>("assign", val::object(), object);
    copy.set(key, value);
    return copy;
  }

  /// A file of motion alone has no mesh, and does not displace the model's.
  Character& characterWith(const val& mesh, int threads) {
    std::optional<Entry>& entry = mesh["positions"]["length"].as<double>() > 0 ? model_ : meshless_;
    if (!entry || !entry->positions.strictlyEquals(mesh["positions"]) ||
        !entry->triangles.strictlyEquals(mesh["triangles"])) {
      entry.emplace(mesh, threads);
    }
    current_ = &*entry;
    Mesh kept = std::move(entry->character.body.mesh);
    entry->character = {};
    entry->character.body.mesh = std::move(kept);
    return entry->character;
  }

  std::optional<Entry> model_;
  std::optional<Entry> meshless_;
  Entry* current_ = nullptr;
};

}  // namespace sinew::wasm
