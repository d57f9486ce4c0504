// The two halves of three.js's ColladaLoader, which @types/three leaves out.

declare module 'three/addons/loaders/collada/ColladaParser.js' {
  import type { Object3D } from 'three';

  export interface Instance {
    id: string;
    /** From a primitive's symbol to a material's id. */
    materials: Record<string, string>;
  }

  /** Each kind of element, by its id. */
  export interface Library {
    geometries: Record<string, { primitives: { material: string | null }[] }>;
    /** A controller's `id` is its geometry's. */
    controllers: Record<string, { id: string }>;
    /** `build` is what the composer made of the node. */
    nodes: Record<
      string,
      { name: string; instanceGeometries: Instance[]; instanceControllers: Instance[]; build?: Object3D }
    >;
    kinematicsModels: object;
  }

  export interface ParsedCollada {
    library: Library;
    asset: { unit: number; upAxis: string };
    collada: unknown;
  }

  export class ColladaParser {
    parse(text: string): ParsedCollada;
  }
}

declare module 'three/addons/loaders/collada/ColladaComposer.js' {
  import type { AnimationClip, Group, Loader } from 'three';

  export class ColladaComposer {
    constructor(library: object, collada: unknown, textureLoader: Loader, tgaLoader: Loader);
    compose(): { scene: Group; animations: AnimationClip[] };
  }
}
