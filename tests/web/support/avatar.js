import { VRMLoaderPlugin } from '@pixiv/three-vrm';
import { Texture, Vector3 } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';

/** Node decodes no images. With the name of the loader's own plug-in for WebP, this takes that one's place too. */
export const blankTextures = () => ({ name: 'EXT_texture_webp', loadTexture: async () => new Texture() });

/** What three-vrm makes of a VRM file. */
export async function loadAvatar(bytes) {
  const loader = new GLTFLoader().register(blankTextures).register((parser) => new VRMLoaderPlugin(parser));
  return (await loader.parseAsync(bytes.buffer, '')).userData.vrm;
}

const rounded = (value) =>
  JSON.parse(JSON.stringify(value, (_, x) => (typeof x === 'number' ? Number(x.toFixed(3)) + 0 : x)));

const TOON = [
  'color',
  'shadeColorFactor',
  'shadingShiftFactor',
  'shadingToonyFactor',
  'outlineWidthMode',
  'outlineWidthFactor',
  'outlineColorFactor',
  'parametricRimColorFactor',
  'transparent',
  'alphaTest',
];

/** What a player goes by, in a form that is the same for both versions: facing +Z, and by name. */
export function behaviourOf(vrm) {
  const ahead = vrm.meta.metaVersion === '0' ? -1 : 1;
  const upright = ({ x, y, z }) => [ahead * x, y, ahead * z];
  vrm.scene.updateMatrixWorld(true);
  const bindOf = ({ primitives, index, weight, material, type, targetValue, scale, offset }) =>
    primitives
      ? [primitives[0].geometry.attributes.position.count, index, weight]
      : [material.name, type, targetValue?.toArray(), scale, offset];
  const toon = (vrm.materials ?? []).filter((material) => material.isMToonMaterial && !material.isOutline);
  const hips = vrm.humanoid.getRawBoneNode('hips').getWorldPosition(new Vector3());
  const placeOf = (node, offset = new Vector3()) => upright(node.localToWorld(offset.clone()).sub(hips));
  const springs = [...(vrm.springBoneManager?.joints ?? [])].map(({ bone, center, settings, colliderGroups }) => {
    const colliders = colliderGroups
      .flatMap((group) => group.colliders)
      .map((one) => [one.shape.radius, ...placeOf(one, one.shape.offset)]);
    return [
      bone.name,
      {
        ...settings,
        gravityDir: settings.gravityDir.y,
        centre: center?.name,
        colliders: [...new Set(rounded(colliders).map(String))].sort(),
      },
    ];
  });
  const { applier, offsetFromHeadBone } = vrm.lookAt ?? {};
  return rounded({
    bones: Object.fromEntries(
      Object.entries(vrm.humanoid.humanBones).map(([bone, { node }]) => [bone, [node.name, ...placeOf(node)]]),
    ),
    expressions: Object.fromEntries(
      (vrm.expressionManager?.expressions ?? []).map((one) => [
        one.expressionName,
        [one.isBinary, ...one.binds.filter(({ material }) => !material?.isOutline).map(bindOf)],
      ]),
    ),
    gaze: applier && [
      applier.constructor.type,
      applier.rangeMapHorizontalOuter,
      applier.rangeMapVerticalUp,
      placeOf(vrm.humanoid.getRawBoneNode('head'), offsetFromHeadBone),
    ],
    views: vrm.firstPerson?.meshAnnotations.map(({ type }) => type).sort(),
    toon: Object.fromEntries(
      toon.map((material) => [
        material.name,
        [...TOON.map((field) => material[field].toArray?.() ?? material[field]), !!material.shadeMultiplyTexture],
      ]),
    ),
    springs: Object.fromEntries(springs),
  });
}
