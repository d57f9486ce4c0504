// Undoes what FBXLoader does to a scene for the sake of drawing it.
import { Bone, type Group, type Matrix4, type Object3D, Quaternion, SkinnedMesh, Vector3 } from 'three';
import { meshesUnder } from '../three/geometry.ts';

/** What the loader notes on the objects that it makes. */
interface Notes {
  originalName?: string;
  unitScaleFactor?: number;
  transformData?: { translation?: number[] };
}

const METRES_PER_CENTIMETRE = 0.01;
/** Radians, or a share of a length. */
const ROUNDING = 1e-4;

const notesOn = (object: Object3D) => object.userData as Notes;

function skinnedMeshesUnder(root: Object3D): SkinnedMesh[] {
  return meshesUnder(root).filter((mesh) => mesh instanceof SkinnedMesh) as SkinnedMesh[];
}

/** In metres. */
export function unitOf(loaded: Group): number {
  return METRES_PER_CENTIMETRE * (notesOn(loaded).unitScaleFactor || 1);
}

/**
 * The file's own root, made Y-up and scaled. Where that root has one child, the loader returns the child, and stands
 * a Z-up file upright by overwriting the child's rotation, which then survives only in its matrix.
 */
export function uprightRoot(loaded: Group, scale: number): Object3D {
  const root = loaded.parent ?? loaded;
  const own = new Quaternion();
  loaded.matrix.decompose(new Vector3(), own, new Vector3());
  if (loaded.quaternion.angleTo(own.normalize()) > ROUNDING) {
    const uprighting = loaded.quaternion.clone();
    loaded.quaternion.copy(own);
    root.quaternion.copy(uprighting);
  }
  root.scale.setScalar(scale);
  root.updateMatrixWorld(true);
  return root;
}

/** A bone that several meshes use is repeated beneath itself for each. Only the outermost has a transform. */
export function mergeRepeatedBones(root: Object3D): void {
  const isRepeat = (bone: Object3D) => !notesOn(bone).transformData;
  const repeats: Bone[] = [];
  for (const { skeleton } of skinnedMeshesUnder(root)) {
    skeleton.bones = skeleton.bones.map((bone) => {
      while (isRepeat(bone) && bone.parent instanceof Bone) {
        repeats.push(bone);
        bone = bone.parent as Bone;
      }
      return bone;
    });
  }
  for (const repeat of repeats) repeat.removeFromParent();
}

/** The loader strips characters such as ":" from names, and its tracks go by what is left. Returns those keys. */
export function restoreNames(root: Object3D): Map<string, Object3D[]> {
  const keyed = new Map<string, Object3D[]>();
  root.traverse((object) => {
    keyed.set(object.name, [...(keyed.get(object.name) ?? []), object]);
    object.name = notesOn(object).originalName ?? object.name;
  });
  return keyed;
}

/** The loader moves a bone that no mesh uses from its own translation to where the file's bind pose has it. */
function isAlreadyAtBind(bone: Object3D): boolean {
  const own = new Vector3().fromArray(notesOn(bone).transformData?.translation ?? [0, 0, 0]);
  return bone.position.distanceTo(own) > ROUNDING * own.length();
}

/** An FBX's nodes often stand at some frame of a clip, while its skins record where the bones were bound. */
export function bindPoseOf(root: Object3D): Map<Object3D, Matrix4> {
  const pose = new Map<Object3D, Matrix4>();
  root.traverse((object) => object instanceof Bone && isAlreadyAtBind(object) && pose.set(object, object.matrixWorld));
  for (const { skeleton } of skinnedMeshesUnder(root)) {
    skeleton.bones.forEach((bone, j) =>
      pose.set(bone, skeleton.boneInverses[j]!.clone().invert().premultiply(root.matrix)),
    );
  }
  return pose;
}
