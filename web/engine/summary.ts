import type { Anchor, AttachmentReport, BindReport, Character } from './types.ts';

export const SIDES: Record<number, string> = { [-1]: 'left', 0: 'middle', 1: 'right' };

/** A character's counts, for reports. */
export interface Summary {
  vertices: number;
  triangles: number;
  parts: number;
  images: number;
  joints: number;
  bound: boolean;
  anchors: Anchor[];
  clips: { name: string; seconds: number; keys: number; loops: boolean }[];
}

export function summarise({ body, appearance, anchors, clips }: Character): Summary {
  return {
    vertices: body.mesh.positions.length / 3,
    triangles: body.mesh.triangles.length / 3,
    parts: appearance.parts.length,
    images: appearance.images.length,
    joints: body.skeleton.parents.length,
    bound: body.weights.length > 0,
    anchors,
    clips: clips.map(({ name, times, loops }) => ({ name, seconds: times.at(-1) ?? 0, keys: times.length, loops })),
  };
}

export function counted(count: number, noun: string, plural = `${noun}s`): string {
  // toLocaleString takes 25 ms to load its data, a twentieth of a small bind.
  return `${String(count).replace(/\B(?=(\d{3})+$)/g, ',')} ${count === 1 ? noun : plural}`;
}

export function centimetres(metres: number): string {
  return `${(Math.round(1000 * metres) / 10 + 0).toFixed(1)} cm`;
}

/** Such as "skirt of 12 chains on Hips". */
export function attachmentInWords(
  { kind, chains }: Pick<AttachmentReport, 'kind' | 'chains'>,
  carrier: string,
): string {
  return `${kind}${chains > 0 ? ` of ${counted(chains, 'chain')}` : ''} on ${carrier}`;
}

/** What a bind came across, a sentence each. */
export function bindFindings(report: BindReport): string[] {
  const findings: [number, string][] = [
    [Number(report.openShell), 'The mesh is open and encloses nothing, so it was solved on its shell.'],
    [report.projectedJoints, `${counted(report.projectedJoints, 'bone')} lay outside the mesh.`],
    [
      report.fallbackVertices,
      `${counted(report.fallbackVertices, 'vertex', 'vertices')} out of every bone's reach went by straight distance.`,
    ],
    [report.rigidParts, `${counted(report.rigidParts, 'loose part')} will move without bending.`],
    [report.floorRoots, `${counted(report.floorRoots, 'root')} on the floor took no weight.`],
    [report.controls, `${counted(report.controls, 'control')} took no weight.`],
    [report.endMarkers, `${counted(report.endMarkers, 'end marker')} took no weight.`],
  ];
  return findings.filter(([count]) => count > 0).map(([, sentence]) => sentence);
}
