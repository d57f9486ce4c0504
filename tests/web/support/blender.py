"""Imports a model, poses it with a clip, and prints what Blender then holds as one line of JSON.

    blender --background --python blender.py -- MODEL EXPECTED

EXPECTED is JSON: the clip's name, the vertices at rest, and the same vertices at some times, all with +Y up.
"""
import json
import sys

import bpy
import numpy
from mathutils import Vector, kdtree

# Debian 12's Blender uses a name that its NumPy no longer has.
numpy.bool = bool

# Metres. Vertices this near to each other at rest cannot be told apart.
SAME_PLACE = 2e-5


def y_up(point):
    return Vector((point.x, point.z, -point.y))


def points_of(numbers):
    return [Vector(numbers[i : i + 3]) for i in range(0, len(numbers), 3)]


def shown_vertices(meshes):
    graph = bpy.context.evaluated_depsgraph_get()
    shown = [mesh.evaluated_get(graph) for mesh in meshes]
    return [y_up(mesh.matrix_world @ vertex.co) for mesh in shown for vertex in mesh.data.vertices]


def counterparts(vertices, expected):
    """For each of Blender's vertices, those of Sinew's that it could be."""
    tree = kdtree.KDTree(len(expected))
    for index, point in enumerate(expected):
        tree.insert(point, index)
    tree.balance()
    return [[index for _, index, _ in tree.find_range(v, tree.find(v)[2] + SAME_PLACE)] for v in vertices]


def worst_gap(vertices, expected, matches):
    return max(min((vertex - expected[i]).length for i in match) for vertex, match in zip(vertices, matches))


def main(model, expected_path):
    with open(expected_path, encoding="utf-8") as file:
        expected = json.load(file)
    bpy.ops.wm.read_factory_settings(use_empty=True)
    if model.endswith(".fbx"):
        bpy.ops.import_scene.fbx(filepath=model, anim_offset=0)
    else:
        bpy.ops.import_scene.gltf(filepath=model)
    scene = bpy.context.scene
    meshes = [thing for thing in scene.objects if thing.type == "MESH"]
    armatures = [thing for thing in scene.objects if thing.type == "ARMATURE"]
    armature = armatures[0]

    armature.data.pose_position = "REST"
    rest, expected_rest = shown_vertices(meshes), points_of(expected["rest"])
    matches = counterparts(rest, expected_rest)
    gaps = [worst_gap(rest, expected_rest, matches)]

    armature.data.pose_position = "POSE"
    for track in armature.animation_data.nla_tracks:
        track.mute = True
    # Both importers put the armature's name beside the clip's.
    names = [f"{expected['clip']}_{armature.name}", f"{armature.name}|{expected['clip']}"]
    armature.animation_data.action = next(a for a in bpy.data.actions if a.name in names)
    for pose in expected["poses"]:
        frame = pose["seconds"] * scene.render.fps / scene.render.fps_base
        scene.frame_set(int(frame), subframe=frame % 1)
        gaps.append(worst_gap(shown_vertices(meshes), points_of(pose["vertices"]), matches))

    shapes = [key for mesh in meshes if mesh.data.shape_keys for key in mesh.data.shape_keys.key_blocks[1:]]
    report = {
        "gaps": gaps,
        "armatures": len(armatures),
        "bones": [bone.name for bone in armature.data.bones],
        "meshes": [mesh.name for mesh in meshes],
        "colours": [list(material.diffuse_color[:3]) for material in bpy.data.materials if material.users],
        "shapes": [key.name for key in shapes],
        # An image with alpha is copied for that use, so the same file may be there twice.
        "images": sorted({image.packed_file.data.hex() for image in bpy.data.images if image.users and image.size[0]}),
    }
    print("REPORT", json.dumps(report))


main(*sys.argv[sys.argv.index("--") + 1 :])
