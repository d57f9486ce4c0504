// A VRM is a GLB with the extensions VRMC_vrm and VRMC_springBone, or in version 0 with VRM.
import type { GLTF } from '@gltf-transform/core';
import type { Core } from '../../engine/core.ts';
import { SinewError } from '../../engine/errors.ts';
import { jointsOfKept, keptIn } from '../../engine/kept.ts';
import type { Character } from '../../engine/types.ts';
import { AVATAR_LICENCES, type AvatarOptions, VRM_VERSIONS } from '../avatar-options.ts';
import { Quaternion, Vector3 } from '../math.ts';
import { type Written, unusualImages } from '../model.ts';
import { GlbBuilder } from './glb-builder.ts';
import { materialMembers } from './materials.ts';
import { type Provenance, provenanceOf } from './provenance.ts';
import { type Meta, meta0Of, metaOf } from './vrm-licence.ts';
import { MTOON, type Properties, propertiesOf, withMToon } from './vrm-mtoon.ts';
import { secondaryAnimationOf, springExtensionOf } from './vrm-springs.ts';
import { CONSTRAINT, boneName0, roleOfBone, withSource } from './vrm.ts';
import { type AddedCharacter, addCharacter } from './write-glb.ts';
import { numberingOf } from './write-materials.ts';
import { FaceWriter } from './write-vrm-face.ts';

const SPEC_VERSION = '1.0';
const LIMBS = ['UpperArm', 'LowerArm', 'Hand', 'UpperLeg', 'LowerLeg', 'Foot'];
const REQUIRED_BONES = ['hips', 'spine', 'head', ...LIMBS.flatMap((bone) => [`left${bone}`, `right${bone}`])];

type Avatar = ReturnType<Core['asAvatar']>;
type Bones = Map<string, number>;

/** The bones of the map that it came with, less those that are gone or have been given another role. */
function ownBonesOf(character: Character): { bones: Bones; whole: boolean } {
  const [kept, { roles }] = [keptIn(character), character.body.anatomy];
  const joints = kept ? jointsOfKept(kept, { ...character.body, labels: character.labels }) : [];
  const bones: Bones = new Map();
  kept?.nodes.forEach(({ bone }, node) => {
    const joint = joints[node]!;
    if (bone && joint >= 0 && [roleOfBone(bone), 'none'].includes(roles[joint])) bones.set(bone, joint);
  });
  return { bones, whole: REQUIRED_BONES.every((bone) => roles[bones.get(bone) ?? -1] === roleOfBone(bone)) };
}

/** Eyes and a jaw have no role, so whichever map has them supplies them. */
function bonesOf(avatar: Avatar): Bones {
  const found: Bones = new Map(avatar.bones.map(({ name, joint }) => [name[0]!.toLowerCase() + name.slice(1), joint]));
  const { bones: own, whole } = ownBonesOf(avatar.character);
  const [bones, others] = whole ? [own, found] : [found, own];
  const taken = new Set(bones.values());
  for (const [bone, joint] of others)
    if (!roleOfBone(bone) && !bones.has(bone) && !taken.has(joint)) bones.set(bone, joint);
  return bones;
}

class AvatarWriter {
  private readonly bones: Bones;
  private readonly provenance: Provenance;
  private readonly numbering: ReturnType<typeof numberingOf>;
  private readonly meta: Meta;
  private readonly face: FaceWriter;

  constructor(
    private readonly avatar: Avatar,
    private readonly added: AddedCharacter,
    private readonly options: AvatarOptions,
  ) {
    const { appearance, body } = avatar.character;
    this.bones = bonesOf(avatar);
    this.provenance = provenanceOf(appearance);
    this.numbering = numberingOf(appearance);
    this.meta = metaOf(this.provenance.avatar, this.provenance.copyright, options);
    this.face = new FaceWriter(this.provenance.face, added.meshes, body.skeleton.parents.length, this.eyeOffset());
  }

  version1(): GLTF.IGLTF {
    const { json, nodeNumbers } = this.added;
    const properties = this.ownProperties();
    const listed = properties.filter((own) => own !== undefined);
    const materials = json.materials?.map((material, i) => withMToon(material, properties[i], listed));
    const extensionsUsed = [
      ...new Set([...(json.extensionsUsed ?? []), MTOON, 'KHR_materials_unlit', 'KHR_texture_transform']),
    ];
    const head = new Quaternion().fromArray(this.avatar.character.labels.axes, 4 * this.bones.get('head')!).invert();
    const springs = this.springs();
    const extensions = {
      VRMC_vrm: {
        specVersion: SPEC_VERSION,
        meta: { ...this.meta, thumbnailImage: this.numbering.images[this.provenance.thumbnail ?? -1] },
        humanoid: { humanBones: Object.fromEntries(Array.from(this.bones, ([bone, node]) => [bone, { node }])) },
        ...this.face.version1((offset) => new Vector3().fromArray(offset).applyQuaternion(head).toArray()),
      },
      ...(springs.chains.length > 0 && {
        VRMC_springBone: { specVersion: SPEC_VERSION, ...springExtensionOf(springs) },
      }),
    };
    const constrained = (keptIn(this.avatar.character)?.nodes ?? []).flatMap(({ constraint }, n) => {
      const [node, renumbered] = [json.nodes![nodeNumbers[n] ?? -1], constraint && withSource(constraint, nodeNumbers)];
      if (node && renumbered) node.extensions = { ...node.extensions, [CONSTRAINT]: renumbered };
      return node && renumbered ? CONSTRAINT : [];
    });
    const used = materialMembers({ ...json, materials, extensionsUsed }).extensionsUsed!;
    return this.extended({ ...json, materials }, extensions, [...used, ...constrained]);
  }

  version0(): GLTF.IGLTF {
    const { json } = this.added;
    const own = this.ownProperties();
    // Expressions know a material by its name.
    const names = new Set<string>();
    const named = (json.materials ?? []).map((material, i) => {
      const name = material.name && !names.has(material.name) ? material.name : `${material.name ?? 'Material'} ${i}`;
      names.add(name);
      return { ...material, name };
    });
    const textures = [...(json.textures ?? [])];
    const source = this.numbering.images[this.provenance.thumbnail ?? -1];
    const shown = textures.findIndex((texture) => texture.source === source);
    const texture = source === undefined ? undefined : shown >= 0 ? shown : textures.push({ source }) - 1;
    const { meta, humanoid } = this.provenance.avatar0 ?? {};
    const VRM = {
      exporterVersion: 'Sinew',
      specVersion: '0.0',
      meta: { ...meta0Of(this.meta, meta, this.options), texture },
      humanoid: {
        ...humanoid,
        humanBones: Array.from(this.bones, ([bone, node]) => ({ bone: boneName0(bone), node, useDefaultValues: true })),
      },
      ...this.face.version0(this.bones.get('head')!, named),
      secondaryAnimation: secondaryAnimationOf(this.springs(), this.avatar.character.body.skeleton.parents),
      materialProperties: named.map((material, i) => ({ ...(own[i] ?? propertiesOf(material)), name: material.name })),
    };
    const materials = named.map((material) => {
      const others = Object.entries(material.extensions ?? {}).filter(([name]) => name !== MTOON);
      return { ...material, extensions: others.length > 0 ? Object.fromEntries(others) : undefined };
    });
    // Its readers look for the names of morph targets on the primitives.
    const meshes = json.meshes!.map((mesh) => {
      const extras = mesh.extras?.targetNames ? { targetNames: mesh.extras.targetNames } : undefined;
      return { ...mesh, primitives: mesh.primitives.map((primitive) => ({ ...primitive, extras })) };
    });
    const without = (list?: string[]) => list?.filter((name) => name !== MTOON);
    const [extensionsUsed, extensionsRequired] = [without(json.extensionsUsed), without(json.extensionsRequired)];
    return this.extended({ ...json, materials, textures, meshes, extensionsUsed, extensionsRequired }, { VRM }, []);
  }

  private extended(json: GLTF.IGLTF, extensions: object, used: string[]): GLTF.IGLTF {
    const extensionsUsed = [...new Set([...(json.extensionsUsed ?? []), ...used, ...Object.keys(extensions)])];
    return { ...json, extensions: { ...json.extensions, ...extensions }, extensionsUsed };
  }

  /** With +Z ahead. */
  private eyeOffset(): [number, number, number] | undefined {
    const { positions } = this.avatar.character.body.skeleton;
    const [head, left, right] = ['head', 'leftEye', 'rightEye'].map((bone) =>
      this.bones.has(bone) ? new Vector3().fromArray(positions, 3 * this.bones.get(bone)!) : undefined,
    );
    const ahead = this.options.version === 0 ? -1 : 1;
    return left && right && left.lerp(right, 0.5).sub(head!).multiply({ x: ahead, y: 1, z: ahead }).toArray();
  }

  /** Those that a file of version 0 had, less every use of an image that was missing. */
  private ownProperties(): (Properties | undefined)[] {
    return (this.provenance.avatar0?.materials ?? []).map((own) => {
      const textures = Object.entries(own?.textureProperties ?? {}).flatMap(([name, texture]) => {
        const number = this.numbering.textures[texture];
        return number === undefined ? [] : [[name, number] as const];
      });
      return own && { ...own, textureProperties: Object.fromEntries(textures) };
    });
  }

  /** A chain that came with the avatar swings in the space that it had. */
  private springs(): Avatar['springs'] {
    const { nodeNumbers } = this.added;
    const own = (keptIn(this.avatar.character)?.nodes ?? []).flatMap(({ centre }, n) =>
      centre === undefined ? [] : [[nodeNumbers[n], nodeNumbers[centre] ?? -1] as const],
    );
    const [centres, { chains, colliders }] = [new Map(own), this.avatar.springs];
    return {
      colliders,
      chains: chains.map((chain) => ({ ...chain, centre: centres.get(chain.bones[0]!.joint) ?? chain.centre })),
    };
  }
}

function checkOptions({ version = 1, licence = 'restricted' }: AvatarOptions): void {
  if (!VRM_VERSIONS.includes(version)) throw new SinewError('bad-input', "A VRM's version is 0 or 1.");
  if (!AVATAR_LICENCES.includes(licence))
    throw new SinewError('bad-input', `A VRM's licence is one of ${AVATAR_LICENCES.join(', ')}.`);
}

/** A face gets its joints only if `maxJoints` leaves room for them. */
export function writeVrm(
  core: Core,
  character: Character,
  given: { avatar?: AvatarOptions; maxJoints?: number } = {},
): Written {
  const { avatar: options = {}, maxJoints = core.limits().joints } = given;
  checkOptions(options);
  const { version = 1, face = true } = options;
  const isAvatar = ownBonesOf(character).whole;
  const upgrades = isAvatar && version === 1 && provenanceOf(character.appearance).avatar0 !== undefined;
  const form = { version, ownPose: isAvatar, face: face && !isAvatar, upgrades };
  let avatar = core.asAvatar(character, form);
  if (avatar.character.body.skeleton.parents.length > maxJoints)
    avatar = core.asAvatar(character, { ...form, face: false });

  const glb = new GlbBuilder();
  const added = addCharacter(core, glb, avatar.character, { ownAxes: avatar.ownAxes, moved: true });
  const writer = new AvatarWriter(avatar, added, options);
  const bytes = glb.finish(version === 0 ? writer.version0() : writer.version1());
  return { bytes, warnings: [...added.warnings, ...unusualImages(character.appearance.images)] };
}
