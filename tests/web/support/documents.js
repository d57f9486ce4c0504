// Compares two glTF files by what three.js makes of them.
import { AnimationMixer, LoopOnce, Vector3 } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { blankTextures } from './avatar.js';

export const jsonOf = (glb) =>
  JSON.parse(
    new TextDecoder().decode(glb.subarray(20, 20 + new DataView(glb.buffer, glb.byteOffset).getUint32(12, true))),
  );

export const loadScene = (glb) => new GLTFLoader().register(blankTextures).parseAsync(new Uint8Array(glb).buffer, '');

/** Each node's name, its parent's and its extras, less Sinew's own. A skinned mesh's parent means nothing in glTF. */
export function treeOf(glb) {
  const { nodes } = jsonOf(glb);
  const lines = nodes.map(({ name, skin, extras }, node) => {
    const parent = skin === undefined ? nodes.find(({ children }) => children?.includes(node)) : undefined;
    return `${name} < ${parent?.name ?? ''} ${JSON.stringify({ ...extras, sinew: undefined })}`;
  });
  return lines.sort();
}

/** Poses the scene, and gives where every named leaf and every mesh's vertices are then. */
export function placesAt({ scene, animations, parser }, clipName, seconds) {
  const mixer = new AnimationMixer(scene);
  const clip = animations.find(({ name }) => name === clipName);
  if (clipName !== undefined)
    Object.assign(mixer.clipAction(clip).setLoop(LoopOnce).play(), { clampWhenFinished: true });
  mixer.setTime(seconds);
  scene.updateMatrixWorld(true);
  const places = {};
  scene.traverse((object) => {
    const { name, mesh, children } = parser.json.nodes[parser.associations.get(object)?.nodes] ?? {};
    if (name === undefined || (mesh === undefined && children)) return;
    const drawn =
      mesh === undefined
        ? []
        : object.isMesh
          ? [object]
          : object.children.filter((child) => child.isMesh && !child.userData.name);
    const points = drawn.flatMap((part) =>
      Array.from({ length: part.geometry.attributes.position.count }, (_, vertex) =>
        part.localToWorld(part.getVertexPosition(vertex, new Vector3())),
      ),
    );
    // A point off an empty's origin shows how it is turned and scaled too.
    if (mesh === undefined) points.push(object.localToWorld(new Vector3().setScalar(object.isBone ? 0 : 0.1)));
    places[`${mesh === undefined ? 'node' : 'mesh'} ${name}`] = points;
  });
  mixer.stopAllAction();
  return places;
}

/** The furthest that anything of `before` lies from its like in `after`. */
export function gapBetween(before, after, move = (point) => point) {
  const gaps = Object.entries(before).flatMap(([name, points]) =>
    points.map((point, i) => after[name]?.[i]?.distanceTo(move(point.clone())) ?? Infinity),
  );
  return gaps.reduce((worst, gap) => Math.max(worst, gap), 0);
}
