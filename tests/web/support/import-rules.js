// What the engines want of a file, written down as rules. The file is opened by three.js, and not by Sinew's readers.
import { AnimationMixer, LoadingManager, LoopOnce, Quaternion, Texture, Vector3 } from 'three';
import { FBXLoader } from 'three/addons/loaders/FBXLoader.js';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { FbxFile, nameOf, numbersIn, recordIn, typeOf, valueIn } from '../../../web/formats/fbx/file.ts';
import { core } from './engine.js';
import { gltfIssues } from './validator.js';

const [X, Y, Z] = [new Vector3(1, 0, 0), new Vector3(0, 1, 0), new Vector3(0, 0, 1)];
const degreesBetween = (a, b) => (a.angleTo(b) * 180) / Math.PI;
const unless = (holds, fault) => (holds ? [] : [fault]);

/** Lengths are in metres, and names are as in the file. */
class ImportedScene {
  constructor(root, clips, metresPerUnit, nameOfNode) {
    Object.assign(this, { root, clips, metresPerUnit, nameOf: nameOfNode, nodes: [] });
    root.traverse((node) => node !== root && nameOfNode(node) && this.nodes.push(node));
    this.joints = this.nodes.filter((node) => node.isBone);
    root.updateMatrixWorld(true);
  }

  joint(name) {
    return this.joints.find((joint) => this.nameOf(joint) === name);
  }

  placeOf(joint) {
    return joint.getWorldPosition(new Vector3()).multiplyScalar(this.metresPerUnit);
  }

  turnOf(joint) {
    return joint.getWorldQuaternion(new Quaternion());
  }

  boneOf(from, to) {
    return this.placeOf(this.joint(to)).sub(this.placeOf(this.joint(from)));
  }

  /** What `look` gives at each 30th of a second. */
  during(clip, look) {
    const mixer = new AnimationMixer(this.root);
    const action = Object.assign(mixer.clipAction(clip).setLoop(LoopOnce), { clampWhenFinished: true });
    const seen = Array.from({ length: Math.round(30 * clip.duration) + 1 }, (_, frame) => {
      action.reset().play();
      mixer.setTime(frame / 30);
      return look();
    });
    mixer.stopAllAction();
    return seen;
  }
}

export async function imported(bytes, format) {
  const { buffer } = new Uint8Array(bytes);
  if (format === 'fbx') {
    globalThis.window ??= { URL };
    const blank = { setPath: () => blank, load: () => new Texture() };
    const root = new FBXLoader(new LoadingManager().addHandler(/./, blank)).parse(buffer, '');
    // The loader nests a copy of a joint, with the same id, for each further mesh that it moves.
    return new ImportedScene(
      root,
      root.animations,
      0.01,
      (node) => node.ID !== node.parent.ID && node.userData.originalName,
    );
  }
  const blankTextures = () => ({ name: 'blank', loadTexture: () => Promise.resolve(new Texture()) });
  const { scene, animations } = await new GLTFLoader().register(blankTextures).parseAsync(buffer, '');
  return new ImportedScene(scene, animations, 1, (node) => node.userData.name);
}

/** Clips find their nodes by name, in one tree, and are cut at whole frames. */
function anyEngine(scene, { fps }) {
  const names = scene.nodes.map((node) => scene.nameOf(node).toLowerCase());
  const isShared = (name) => names.indexOf(name) !== names.lastIndexOf(name);
  const tops = new Set(
    scene.joints.filter(({ parent }) => !parent.isBone).map((top) => (top.parent === scene.root ? top : top.parent)),
  );
  const endsOnFrame = ({ duration }) => Math.abs(duration * fps - Math.round(duration * fps)) < 1e-3;
  return [
    ...scene.joints.flatMap((joint) =>
      unless(!isShared(scene.nameOf(joint).toLowerCase()), `${scene.nameOf(joint)} is not one node`),
    ),
    ...unless(tops.size === 1, 'the skeleton is not one tree'),
    ...scene.clips.flatMap((clip) => unless(!fps || endsOnFrame(clip), `${clip.name} ends between frames`)),
  ];
}

/** All that the root does is taken off the skeleton and given to the character's controller. */
function rootMotion(scene) {
  const [root] = scene.joints;
  const [height, unturned] = [scene.placeOf(root).y, scene.turnOf(root).invert()];
  const stands = () =>
    Math.abs(scene.placeOf(root).y - height) < 1e-4 &&
    degreesBetween(Y.clone().applyQuaternion(scene.turnOf(root).multiply(unturned)), Y) < 0.05;
  return scene.clips.flatMap((clip) =>
    unless(scene.during(clip, stands).every(Boolean), `the root leaves the floor in ${clip.name}`),
  );
}

const FINGERS = ['Index', 'Middle', 'Ring', 'Pinky'];
const numbered = (count, name) => Array.from({ length: count }, (_, i) => name(i + 1));

/** Each row is a joint and those that hang from it in turn. `axes` are a joint's own, and where each points at rest. */
const SKELETONS = {
  unreal: (side, out, format) => {
    const sided = (...names) => names.map((name) => `${name}_${side[0].toLowerCase()}`);
    return {
      count: 89,
      rows: [
        ['root', 'pelvis', ...numbered(5, (i) => `spine_0${i}`), 'neck_01', 'neck_02', 'head'],
        ['spine_05', ...sided('clavicle', 'upperarm', 'lowerarm', 'hand', 'thumb_01', 'thumb_02', 'thumb_03')],
        ...FINGERS.map((finger) =>
          sided('hand', ...['metacarpal', '01', '02', '03'].map((part) => `${finger.toLowerCase()}_${part}`)),
        ),
        ['pelvis', ...sided('thigh', 'calf', 'foot', 'ball')],
        ...['upperarm', 'lowerarm', 'thigh', 'calf'].flatMap((bone) =>
          numbered(2, (i) => sided(bone, `${bone}_twist_0${i}`)),
        ),
        ['root', 'ik_foot_root', ...sided('ik_foot')],
        ['root', 'ik_hand_root', 'ik_hand_gun', ...sided('ik_hand')],
      ],
      bones: [
        [...sided('upperarm', 'lowerarm'), X.clone().multiplyScalar(out), new Vector3(0.576 * out, -0.817, 0.023)],
        [...sided('lowerarm', 'hand'), X.clone().multiplyScalar(out), new Vector3(0.468 * out, -0.603, 0.646)],
        [...sided('thigh', 'calf'), X.clone().multiplyScalar(-out), new Vector3(0.05 * out, -1, 0)],
      ],
      // Unreal's root is unturned once the file's up axis has become its own.
      axes: [['root', format === 'fbx' ? Z : Y, Y]],
      together: [
        sided('ik_foot', 'foot'),
        sided('ik_hand', 'hand'),
        ['ik_hand_gun', 'hand_r'],
        ['ik_foot_root', 'root'],
      ],
    };
  },
  mixamo: (side, out) => {
    const named = (...names) => names.map((name) => `mixamorig:${name.replace('*', side)}`);
    return {
      count: 65,
      rows: [
        named('Hips', 'Spine', 'Spine1', 'Spine2', 'Neck', 'Head', 'HeadTop_End'),
        named('Spine2', '*Shoulder', '*Arm', '*ForeArm', '*Hand'),
        ...['Thumb', ...FINGERS].map((finger) => named('*Hand', ...numbered(4, (i) => `*Hand${finger}${i}`))),
        named('Hips', '*UpLeg', '*Leg', '*Foot', '*ToeBase', '*Toe_End'),
      ],
      bones: [
        [...named('*Arm', '*ForeArm'), Y, new Vector3(out, 0, 0)],
        [...named('*ForeArm', '*Hand'), Y, new Vector3(out, 0, 0)],
        [...named('*UpLeg', '*Leg'), Y, new Vector3(0, -1, 0)],
      ],
      axes: [
        ...named('*Arm', '*ForeArm', '*Hand').map((name) => [name, Z, new Vector3(0, -1, 0)]),
        [...named('*UpLeg'), Z, Z],
      ],
    };
  },
  godot: (side, out) => {
    const sided = (...names) => names.map((name) => side + name);
    const fingers = ['Index', 'Middle', 'Ring', 'Little'];
    return {
      count: 53,
      rows: [
        ['Root', 'Hips', 'Spine', 'Chest', 'UpperChest', 'Neck', 'Head'],
        [
          'UpperChest',
          ...sided('Shoulder', 'UpperArm', 'LowerArm', 'Hand', 'ThumbMetacarpal', 'ThumbProximal', 'ThumbDistal'),
        ],
        ...fingers.map((finger) => sided('Hand', `${finger}Proximal`, `${finger}Intermediate`, `${finger}Distal`)),
        ['Hips', ...sided('UpperLeg', 'LowerLeg', 'Foot', 'Toes')],
      ],
      bones: [
        [...sided('UpperArm', 'LowerArm'), Y, new Vector3(out, 0, 0)],
        [...sided('LowerLeg', 'Foot'), Y, new Vector3(0, -1, 0)],
      ],
      // A turn about +X bends each joint the way that its muscle does: the elbow forward, the knee back, the hand down.
      axes: [
        [...sided('LowerArm'), Z, Z],
        [...sided('LowerLeg'), Z, new Vector3(0, 0, -1)],
        [...sided('Hand'), Z, new Vector3(0, -1, 0)],
      ],
    };
  },
};

function engineSkeleton(scene, format, { skeleton, extras }) {
  return Object.entries({ Left: 1, Right: -1 }).flatMap(([side, out]) => {
    const { count, rows, bones, axes, together = [] } = SKELETONS[skeleton](side, out, format);
    const hangs = (name, above) => scene.joint(name) && scene.joint(name).parent === scene.joint(above);
    const strays = rows.flatMap((row) =>
      row.slice(1).flatMap((name, i) => unless(hangs(name, row[i]), `${name} is not under ${row[i]}`)),
    );
    if (strays.length > 0) return strays;
    const points = (name, axis, way) =>
      degreesBetween(axis.clone().applyQuaternion(scene.turnOf(scene.joint(name))), way) < 1.5;
    const coincide = () => together.every((pair) => scene.boneOf(...pair).length() < 2e-3);
    return [
      ...unless(extras || scene.joints.length === count, `there are ${scene.joints.length} joints`),
      ...bones.flatMap(([from, to, axis, way]) => [
        ...unless(degreesBetween(scene.boneOf(from, to), way) < 1.5, `${from} is not at rest`),
        ...unless(points(from, axis, way), `${from} has no axis along its bone`),
      ]),
      ...axes.flatMap(([name, axis, way]) => unless(points(name, axis, way), `${name} is rolled`)),
      ...scene.clips.flatMap((clip) =>
        unless(scene.during(clip, coincide).every(Boolean), `an IK joint strays in ${clip.name}`),
      ),
    ];
  });
}

/** Unreal warns of a mesh with no smoothing, and binds to the first frame if the bind pose lacks any node. */
function fbxRecords(bytes) {
  const file = new FbxFile(core, new Uint8Array(bytes));
  const posed = file.all('Pose').flatMap(({ node }) => node.children.map((entry) => Number(valueIn(entry, 'Node'))));
  const isSmoothed = (node) =>
    numbersIn(recordIn(node, 'LayerElementSmoothing'), 'Smoothing').length === numbersIn(node, 'Edges').length;
  const meshes = file.all('Geometry').filter(({ node }) => typeOf(node) === 'Mesh');
  return [
    ...file
      .all('Model')
      .flatMap(({ id, node }) => unless(posed.includes(id), `${nameOf(node)} is not in the bind pose`)),
    ...meshes.flatMap(({ node }) =>
      unless(numbersIn(node, 'Edges').length > 0 && isSmoothed(node), `${nameOf(node)} has no smoothing`),
    ),
  ];
}

/**
 * The rules that a rigged GLB or FBX breaks. `fps` is the rate that it is imported at, `skeleton` the engine whose own
 * it should have, with `extras` if it may have more joints, and `ownRoot` says that its root is another program's.
 */
export async function importFaults(bytes, format, expected = {}) {
  const scene = await imported(bytes, format);
  const hasRoot = expected.skeleton ? expected.skeleton !== 'mixamo' : !expected.ownRoot;
  return [
    ...(format === 'fbx' ? fbxRecords(bytes) : await gltfIssues(bytes)),
    ...anyEngine(scene, expected),
    ...(hasRoot ? rootMotion(scene) : []),
    ...(expected.skeleton ? engineSkeleton(scene, format, expected) : []),
  ];
}
