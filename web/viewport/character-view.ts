import {
  AnimationClip,
  AnimationMixer,
  Bone,
  Box3,
  BufferAttribute,
  BufferGeometry,
  Group,
  LoopOnce,
  type Material,
  MeshDepthMaterial,
  QuaternionKeyframeTrack,
  type Raycaster,
  Skeleton,
  SkinnedMesh,
  Sphere,
  Vector3,
  VectorKeyframeTrack,
} from 'three';
import { INFLUENCES, type PartArrays, splitIntoParts } from '../engine/layout.ts';
import type { Playback, Preview } from '../engine/preview.ts';
import type { Blending } from '../engine/types.ts';
import { blendedBy } from './dual-quaternions.ts';
import { type Palette, disposeMaterial, materialFor } from './materials.ts';
import { SkeletonOverlay } from './skeleton-overlay.ts';
import { SoftTissue } from './soft-tissue.ts';

/** What to show of a character. */
export interface Moment {
  seconds: number;
  skeleton: boolean;
  blending: Blending;
}

const ATTRIBUTE_NAMES: Record<string, string> = {
  NORMAL: 'normal',
  TANGENT: 'tangent',
  COLOR_0: 'color',
  TEXCOORD_0: 'uv',
  TEXCOORD_1: 'uv1',
  TEXCOORD_2: 'uv2',
  TEXCOORD_3: 'uv3',
};

function geometryOf({ positions, indices, attributes, skin }: PartArrays): BufferGeometry {
  const geometry = new BufferGeometry().setIndex(new BufferAttribute(indices, 1));
  geometry.setAttribute('position', new BufferAttribute(positions, 3));
  for (const { semantic, width, values } of attributes) {
    const name = ATTRIBUTE_NAMES[semantic];
    if (name) geometry.setAttribute(name, new BufferAttribute(values, width));
  }
  if (skin) {
    geometry.setAttribute('skinIndex', new BufferAttribute(skin.joints, INFLUENCES));
    geometry.setAttribute('skinWeight', new BufferAttribute(skin.weights, INFLUENCES));
  }
  return geometry;
}

function clipOf({ name, times, tracks }: Playback, bones: Bone[]): AnimationClip {
  const keyed = tracks.flatMap(({ rotations, translations }, j) => [
    new QuaternionKeyframeTrack(`${bones[j]!.uuid}.quaternion`, times, rotations),
    ...(translations.length > 0 ? [new VectorKeyframeTrack(`${bones[j]!.uuid}.position`, times, translations)] : []),
  ]);
  return new AnimationClip(name, times.at(-1), keyed);
}

/** A bound character in a scene: its skin, its skeleton, and one clip. */
export class CharacterView extends Group {
  /** At rest. */
  readonly bounds: Box3;
  readonly duration: number;
  /** Where its root starts, and how far that moves along the floor in one lap of the clip. */
  readonly start = new Vector3();
  readonly travel = new Vector3();

  private readonly meshes: SkinnedMesh<BufferGeometry, Material>[];
  private readonly firstVertices = new Map<SkinnedMesh, number>();
  private readonly skeleton: Skeleton;
  private readonly overlay: SkeletonOverlay;
  private readonly tissue: SoftTissue;
  private readonly mixer = new AnimationMixer(this);
  private readonly dualQuaternions = { value: false };
  private readonly shadowMaterial = blendedBy(this.dualQuaternions, new MeshDepthMaterial());
  private readonly clip?: AnimationClip;

  constructor({ character, rest, doubtful, playback }: Preview, palette: Palette) {
    super();
    const { parents } = character.body.skeleton;
    const bones: Bone[] = [];
    rest.forEach(({ rotations, translations }, j) => {
      const bone = new Bone();
      bone.quaternion.fromArray(rotations);
      bone.position.fromArray(translations);
      (bones[parents[j]!] ?? this).add(bone);
      bones.push(bone);
    });
    this.updateMatrixWorld();
    this.skeleton = new Skeleton(bones);
    this.bounds = new Box3().setFromArray(character.body.mesh.positions);
    this.overlay = new SkeletonOverlay(bones, parents, this.bounds, doubtful);

    const parts = splitIntoParts(character);
    this.meshes = parts.map((part) => this.addMesh(part, palette));
    const positions = parts.map(({ firstVertex }, p) => ({
      firstVertex,
      attribute: this.meshes[p]!.geometry.getAttribute('position') as BufferAttribute,
    }));
    this.tissue = new SoftTissue(positions, playback?.tissue ?? []);

    this.clip = playback && clipOf(playback, bones);
    this.duration = this.clip?.duration ?? 0;
    const rootPath = playback?.tracks[0]?.translations;
    if (rootPath?.length) {
      this.start.fromArray(rootPath).sub(bones[0]!.position).setY(0);
      this.travel
        .fromArray(rootPath, rootPath.length - 3)
        .sub(new Vector3().fromArray(rootPath))
        .setY(0);
    }
  }

  show({ seconds, skeleton, blending }: Moment): void {
    if (this.clip) {
      const action = this.mixer.clipAction(this.clip).reset().setLoop(LoopOnce, 1).play();
      action.clampWhenFinished = true;
      action.time = seconds;
      this.mixer.update(0);
    }
    this.dualQuaternions.value = blending === 'dual-quaternion';
    this.overlay.visible = skeleton;
    this.tissue.show(seconds);
  }

  vertexHitBy(ray: Raycaster): number | undefined {
    const [hit] = ray.intersectObjects<SkinnedMesh>(this.meshes, false);
    if (!hit?.face || !hit.barycoord) return undefined;
    const shares = hit.barycoord.toArray();
    return (
      this.firstVertices.get(hit.object)! + [hit.face.a, hit.face.b, hit.face.c][shares.indexOf(Math.max(...shares))]!
    );
  }

  override dispose(): void {
    super.dispose();
    for (const { geometry, material } of this.meshes) {
      geometry.dispose();
      disposeMaterial(material);
    }
    this.shadowMaterial.dispose();
    this.skeleton.dispose();
    this.overlay.dispose();
  }

  private addMesh(part: PartArrays, palette: Palette): SkinnedMesh<BufferGeometry, Material> {
    const mesh = new SkinnedMesh(geometryOf(part), blendedBy(this.dualQuaternions, materialFor(part, palette)));
    mesh.customDepthMaterial = this.shadowMaterial;
    mesh.bind(this.skeleton);
    // It may be posed anywhere, and three.js would otherwise skin every vertex to find its bounds.
    mesh.boundingSphere = new Sphere(new Vector3(), 1e9);
    this.firstVertices.set(mesh, part.firstVertex);
    mesh.frustumCulled = false;
    mesh.castShadow = true;
    this.add(mesh);
    return mesh;
  }
}
