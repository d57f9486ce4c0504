import {
  BufferAttribute,
  BufferGeometry,
  DetachedBindMode,
  Group,
  type Material,
  Matrix4,
  MeshDepthMaterial,
  type Skeleton,
  SkinnedMesh,
  Sphere,
  Vector3,
} from 'three';
import { INFLUENCES, type PartArrays, splitIntoParts, unpackWeights } from '../engine/layout.ts';
import type { Exhibit } from '../engine/preview.ts';
import { rounded } from '../engine/recipe.ts';
import type { Blending, Body, TissueMotion } from '../engine/types.ts';
import { analysisMaterial, placeMaterial } from './analysis-material.ts';
import { blendedBy } from './dual-quaternions.ts';
import { type Palette, materialFor } from './materials.ts';
import { SoftTissue } from './soft-tissue.ts';

/** How the skin is drawn in one pane. */
export interface Dressing {
  blending: Blending;
  /** The joint whose weights colour it, or -1. */
  heat: number;
  stain: boolean;
  /** For finding what is under the pointer, and not for the eye. */
  places?: boolean;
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

interface Piece {
  firstVertex: number;
  mesh: SkinnedMesh;
  material: Material;
}

function geometryOf({ positions, indices, attributes, vertexCount }: PartArrays): BufferGeometry {
  const geometry = new BufferGeometry().setIndex(new BufferAttribute(indices, 1));
  for (const { semantic, width, values } of attributes.filter(({ semantic }) => semantic in ATTRIBUTE_NAMES))
    geometry.setAttribute(ATTRIBUTE_NAMES[semantic]!, new BufferAttribute(values, width));
  return geometry
    .setAttribute('position', new BufferAttribute(positions, 3))
    .setAttribute('skinIndex', new BufferAttribute(new Uint16Array(INFLUENCES * vertexCount), INFLUENCES))
    .setAttribute('skinWeight', new BufferAttribute(new Float32Array(INFLUENCES * vertexCount), INFLUENCES));
}

/** A character's meshes, in model space. They outlast changes to its skeleton, weights and clips. */
export class SkinView extends Group {
  private readonly pieces: Piece[];
  private readonly uniforms = { dualQuaternions: { value: false }, joint: { value: -1 }, stain: { value: false } };
  private readonly shadow = blendedBy(this.uniforms.dualQuaternions, new MeshDepthMaterial());
  private readonly analysis = analysisMaterial(this.uniforms);
  private readonly places = placeMaterial(this.uniforms.dualQuaternions);
  private weights?: Body['weights'];
  private tissue?: SoftTissue;

  constructor({ body, appearance }: Exhibit['character'], palette: Palette) {
    super();
    // As an NXA stores them, so that a saved character opens to the very same picture.
    const mesh = { ...body.mesh, positions: body.mesh.positions.map(rounded) };
    const parts = splitIntoParts({ body: { mesh, weights: new Uint16Array() }, appearance });
    this.pieces = parts.map((part) => {
      const material = blendedBy(this.uniforms.dualQuaternions, materialFor(part, palette));
      const drawn = new SkinnedMesh(geometryOf(part), material);
      // It may be posed anywhere, and three.js would otherwise skin every vertex to find its bounds.
      Object.assign(drawn, { boundingSphere: new Sphere(undefined, 1e9), frustumCulled: false });
      Object.assign(drawn, { bindMode: DetachedBindMode, customDepthMaterial: this.shadow, castShadow: true });
      this.add(drawn);
      return { firstVertex: part.firstVertex, mesh: drawn, material };
    });
  }

  follow(skeleton: Skeleton): void {
    for (const { mesh } of this.pieces) mesh.bind(skeleton, new Matrix4());
  }

  weigh(packed: Body['weights']): void {
    if (this.weights === packed) return;
    this.weights = packed;
    const { joints, weights } = unpackWeights(packed);
    for (const { firstVertex, mesh } of this.pieces) {
      for (const [name, all] of Object.entries({ skinIndex: joints, skinWeight: weights })) {
        const attribute = mesh.geometry.getAttribute(name) as BufferAttribute;
        attribute.set(all.subarray(INFLUENCES * firstVertex, INFLUENCES * (firstVertex + attribute.count)));
        attribute.needsUpdate = true;
      }
    }
  }

  /** `seconds` is the time in the clip that these motions are of. */
  jiggle(motions: TissueMotion[] | undefined, seconds: number): void {
    if (this.tissue?.motions !== motions) {
      this.tissue?.settle();
      const parts = this.pieces.map(({ firstVertex, mesh }) => ({
        firstVertex,
        attribute: mesh.geometry.getAttribute('position') as BufferAttribute,
      }));
      this.tissue = motions && new SoftTissue(parts, motions);
    }
    this.tissue?.show(seconds);
  }

  dress({ blending, heat, stain, places }: Dressing): void {
    this.uniforms.dualQuaternions.value = blending === 'dual-quaternion';
    this.uniforms.joint.value = heat;
    this.uniforms.stain.value = stain;
    const instead = places ? this.places : heat >= 0 || stain ? this.analysis : undefined;
    for (const { mesh, material } of this.pieces) mesh.material = instead ?? material;
  }

  /** About `count` of its vertices, as they are posed. */
  sample(count: number): Vector3[] {
    const sizes = this.pieces.map(({ mesh }) => mesh.geometry.getAttribute('position').count);
    const every = Math.ceil(sizes.reduce((sum, size) => sum + size, 0) / count);
    return this.pieces.flatMap(({ mesh }, piece) =>
      Array.from({ length: Math.ceil(sizes[piece]! / every) }, (_, i) =>
        mesh.getVertexPosition(every * i, new Vector3()),
      ),
    );
  }

  override dispose(): void {
    super.dispose();
    for (const { mesh, material } of this.pieces) {
      mesh.geometry.dispose();
      material.dispose();
    }
    for (const material of [this.shadow, this.analysis, this.places]) material.dispose();
  }
}
