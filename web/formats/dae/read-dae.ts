import { DOMParser, onErrorStopParsing } from '@xmldom/xmldom';
import { Euler, type Object3D } from 'three';
import { ColladaComposer } from 'three/addons/loaders/collada/ColladaComposer.js';
import { ColladaParser, type Instance, type Library } from 'three/addons/loaders/collada/ColladaParser.js';
import type { Core } from '../../engine/core.ts';
import { SinewError } from '../../engine/errors.ts';
import type { Contents, Source } from '../model.ts';
import { pathOfUri } from '../side-files.ts';
import { badNumbers, lineAt, textOf } from '../text.ts';
import { ReferenceRecorder, hosted, surfaceOfMaterial } from '../three/hosting.ts';
import { readScene } from '../three/read-scene.ts';
import { bindTracks } from '../three/tracks.ts';
import { checkSizes } from './sizes.ts';

const COMMA_IN_NUMBERS =
  /<(?:float_array|matrix|bind_shape_matrix|translate|rotate|scale)\b[^<>]*>[^<,]*,\d|<unit\b[^<>]*\bmeter=["'][^"'<>,]*,\d/;
const TURN_TO_Y_UP = new Map([
  ['X_UP', new Euler(0, 0, Math.PI / 2)],
  ['Z_UP', new Euler(-Math.PI / 2, 0, 0)],
]);

/** Node and workers have no XML parser. This one never loads an entity or a DTD. */
class StrictParser extends DOMParser {
  constructor() {
    super({ onError: onErrorStopParsing });
  }
}

function checkText(text: string): void {
  if (!text.includes('<COLLADA'))
    throw new SinewError('bad-input', 'This is not a DAE file: it has no COLLADA element.');
  if (!text.includes('</COLLADA')) {
    throw new SinewError('truncated', 'The DAE file is truncated: its COLLADA element is never closed.');
  }
  const comma = COMMA_IN_NUMBERS.exec(text);
  if (!comma) return;
  const line = lineAt(text, comma.index + comma[0].length - 1);
  throw badNumbers(`Line ${line} of the DAE file`, comma[0], 'has a comma among its numbers');
}

/** MakeHuman binds one material to a mesh, and leaves its primitives without the symbol for it. */
function applyLoneMaterials({ nodes, geometries, controllers }: Library): void {
  const apply = (geometryId: string | undefined, { materials }: Instance) => {
    const symbols = Object.keys(materials);
    if (symbols.length !== 1) return;
    for (const primitive of geometries[geometryId ?? '']?.primitives ?? []) primitive.material ||= symbols[0]!;
  };
  for (const { instanceGeometries, instanceControllers } of Object.values(nodes)) {
    for (const instance of instanceGeometries) apply(instance.id, instance);
    for (const instance of instanceControllers) apply(controllers[instance.id]?.id, instance);
  }
}

/** The composer calls a joint by its `sid`, which cannot hold every character of a name. */
function restoreNames({ nodes }: Library): void {
  for (const [id, { name, build }] of Object.entries(nodes)) if (build) build.name = name || build.name || id;
}

/** The loader's halves are used apart, because as a whole it fetches textures and knows nothing of X_UP. */
function parse(text: string, textures: ReferenceRecorder) {
  const { library, asset, collada } = new ColladaParser().parse(text);
  applyLoneMaterials(library);
  // Kinematics describe robots, and the composer would look them up with selectors that the parser lacks.
  const composer = new ColladaComposer({ ...library, kinematicsModels: {} }, collada, textures, textures);
  const composed = composer.compose();
  composed.scene.name ||= 'Scene';
  restoreNames(library);
  return { ...composed, ...asset };
}

export function readDae(core: Core, source: Source): Promise<Contents> {
  const text = textOf(source.bytes).trimStart();
  checkText(text);
  checkSizes(core, text);
  const recorder = new ReferenceRecorder();
  const { scene: root, animations, unit, upAxis } = hosted(() => parse(text, recorder), { DOMParser: StrictParser });
  root.setRotationFromEuler(TURN_TO_Y_UP.get(upAxis.trim()) ?? new Euler());
  const declaredUnit = unit > 0 ? unit : 1;
  root.scale.setScalar(source.ignoreUnit ? 1 : declaredUnit);

  const keyed = new Map<string, Object3D[]>();
  root.traverse((object) => keyed.set(object.uuid, [object]));
  return readScene(core, source, {
    root,
    declaredUnit,
    surfaceOf: (material) =>
      surfaceOfMaterial(material, (texture) => pathOfUri(recorder.references.get(texture)!.trim())),
    ...bindTracks(source.skipClips ? [] : animations, (key) => keyed.get(key) ?? []),
  });
}
