import { BoxGeometry, Color, InstancedMesh, Matrix4, MeshLambertMaterial, Vector3 } from 'three';
import type { Voxels } from '../engine/types.ts';

export const SURFACE_COLOUR = '#4aa9b3';
export const INTERIOR_COLOUR = '#f08a3c';
/** By the core's number for the kind of cell. */
const COLOURS = [undefined, new Color(SURFACE_COLOUR), new Color(INTERIOR_COLOUR)];
/** Of a cell. The gaps show the grid. */
const CUBE = 0.92;

/** The solid cells that can be seen once all but the back `share` has been cut away. */
function exposedCells({ size, cells }: Voxels, forward: string, share: number): number[] {
  const strides = [1, size[0]!, size[0]! * size[1]!];
  const axis = 'xyz'.indexOf(forward.at(-1)!);
  const kept = (cell: number) => {
    const layer = Math.floor(cell / strides[axis]!) % size[axis]!;
    return cells[cell]! > 0 && (forward.startsWith('-') ? size[axis]! - 1 - layer : layer) < share * size[axis]!;
  };
  const exposed: number[] = [];
  for (let cell = 0; cell < cells.length; cell++) {
    if (kept(cell) && strides.some((stride) => !kept(cell - stride) || !kept(cell + stride))) exposed.push(cell);
  }
  return exposed;
}

/** A voxel volume in model space, cut open. */
export class VoxelView extends InstancedMesh<BoxGeometry, MeshLambertMaterial> {
  constructor(
    readonly voxels: Voxels,
    forward: string,
    readonly share: number,
  ) {
    const { origin, cellSize, size, cells } = voxels;
    const exposed = exposedCells(voxels, forward, share);
    super(
      new BoxGeometry().scale(CUBE * cellSize, CUBE * cellSize, CUBE * cellSize),
      new MeshLambertMaterial(),
      exposed.length,
    );
    const [matrix, corner] = [new Matrix4(), new Vector3(...origin)];
    exposed.forEach((cell, i) => {
      const place = new Vector3(cell % size[0]!, (cell / size[0]!) % size[1]!, cell / size[0]! / size[1]!).floor();
      this.setMatrixAt(i, matrix.makeTranslation(place.addScalar(0.5).multiplyScalar(cellSize).add(corner)));
      this.setColorAt(i, COLOURS[cells[cell]!]!);
    });
    this.frustumCulled = false;
  }

  override dispose(): void {
    super.dispose();
    this.geometry.dispose();
    this.material.dispose();
  }
}
