export const SLOTS = 4;

/** The four largest weights of each point of a mesh, and which of its skin's bones they are on. */
export class Influences {
  readonly bones: Float32Array;
  readonly weights: Float32Array;

  constructor(pointCount: number) {
    this.bones = new Float32Array(SLOTS * pointCount);
    this.weights = new Float32Array(SLOTS * pointCount);
  }

  add(point: number, bone: number, weight: number): void {
    const { bones, weights } = this;
    let weakest = SLOTS * point;
    for (let slot = weakest + 1; slot < SLOTS * (point + 1); slot++)
      if (weights[slot]! < weights[weakest]!) weakest = slot;
    if (!(weight > weights[weakest]!)) return;
    bones[weakest] = bone;
    weights[weakest] = weight;
  }
}
