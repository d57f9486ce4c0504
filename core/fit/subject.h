#pragma once

#include <vector>

#include "base/error.h"
#include "recognise/surface_labels.h"
#include "voxel/prepared_mesh.h"

namespace sinew {

/// The one figure of a file that is to be rigged, as nodes of the proxy.
struct Subject {
  Mesh mesh;
  Pieces pieces;
  std::vector<std::uint32_t> nodes;  ///< For each vertex.
  int figures = 1;                   ///< In the whole file.
  std::vector<Warning> warnings;     ///< Of what was left out.

  Mesh standing(Frame frame) const { return {toUpright(mesh.positions, frame), mesh.triangles}; }
};

/// With no `figure`, it is the first, and a warning tells of any others.
Subject subjectOf(const PreparedMesh& prepared, std::optional<int> figure);

/// A subject in upright space, and what the recogniser makes of its surface.
struct LabelledMesh {
  LabelledMesh(const Subject& subject, Frame frame, Recogniser& recogniser, int threads)
      : mesh(subject.standing(frame)),
        recognition(recogniser, occupancyOf(mesh), threads),
        surface(labelSurface(recognition, mesh, subject.pieces)) {}

  /// Less the vertices for which `dropped(label, loose)` holds; or whole, if that would leave next to nothing.
  Mesh less(bool (*dropped)(Label, bool)) const;

  Mesh mesh;
  Recognition recognition;
  SurfaceLabels surface;
};

}  // namespace sinew
