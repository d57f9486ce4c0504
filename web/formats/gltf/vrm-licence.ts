// Who made an avatar and what they allow: `meta`, which the two versions of VRM word differently.
import type { AvatarLicence, AvatarOptions } from '../avatar-options.ts';

/** Of version 1. */
export type Meta = Record<string, unknown>;
/** Of version 0. */
export type Meta0 = Record<string, unknown>;

const VRM_LICENCE = 'https://vrm.dev/licenses/1.0/';

/** Where a model does not say who made it or what they allow, Sinew grants nothing. */
const STRICTEST_TERMS = {
  licenseUrl: VRM_LICENCE,
  avatarPermission: 'onlyAuthor',
  allowExcessivelyViolentUsage: false,
  allowExcessivelySexualUsage: false,
  commercialUsage: 'personalNonProfit',
  allowPoliticalOrReligiousUsage: false,
  allowAntisocialOrHateUsage: false,
  creditNotation: 'required',
  allowRedistribution: false,
  modification: 'prohibited',
};

const USERS = [
  ['OnlyAuthor', 'onlyAuthor'],
  ['ExplicitlyLicensedPerson', 'onlySeparatelyLicensedPerson'],
  ['Everyone', 'everyone'],
] as const;

/** As version 0 names them. */
const COMMONS = ['CC0', 'CC_BY', 'CC_BY_SA', 'CC_BY_ND', 'CC_BY_NC', 'CC_BY_NC_SA', 'CC_BY_NC_ND'];

const textOf = (value: unknown) => (typeof value === 'string' && value.trim() ? value : undefined);
const listOf = (value: unknown) => (Array.isArray(value) ? value.join(', ') : undefined);
const allowance = (allowed: unknown) => (allowed ? 'Allow' : 'Disallow');

function addressOf(commons: string): string {
  const path =
    commons === 'CC0' ? 'publicdomain/zero/1.0' : `licenses/${commons.slice(3).toLowerCase().replaceAll('_', '-')}/4.0`;
  return `https://creativecommons.org/${path}/`;
}

function termsOfCommons(commons: string): Meta {
  const waived = commons === 'CC0';
  return {
    otherLicenseUrl: addressOf(commons),
    avatarPermission: 'everyone',
    commercialUsage: commons.includes('NC') ? 'personalNonProfit' : 'corporation',
    creditNotation: waived ? 'unnecessary' : 'required',
    allowRedistribution: true,
    modification: commons.includes('ND') ? 'prohibited' : 'allowModificationRedistribution',
    ...(waived && {
      allowExcessivelyViolentUsage: true,
      allowExcessivelySexualUsage: true,
      allowPoliticalOrReligiousUsage: true,
      allowAntisocialOrHateUsage: true,
    }),
  };
}

function termsOf(licence: AvatarLicence): Meta {
  if (licence === 'restricted') return { ...STRICTEST_TERMS, otherLicenseUrl: undefined };
  return termsOfCommons(licence.toUpperCase().replaceAll('-', '_'));
}

/** It grants nothing that the author did not. "Ussage" is the format's own spelling. */
export function metaFromVersion0(meta: Meta0): Meta {
  const commons = COMMONS.find((name) => name === meta.licenseName);
  const terms = commons ? termsOfCommons(commons) : {};
  const [author, permission] = [textOf(meta.author), textOf(meta.otherPermissionUrl)];
  const otherLicenseUrl = terms.otherLicenseUrl ?? textOf(meta.otherLicenseUrl) ?? permission;
  const references = [textOf(meta.reference), permission === otherLicenseUrl ? undefined : permission].filter(Boolean);
  return {
    ...terms,
    name: textOf(meta.title),
    authors: author && [author],
    version: textOf(meta.version),
    contactInformation: textOf(meta.contactInformation),
    references: references.length > 0 ? references : undefined,
    otherLicenseUrl,
    avatarPermission: USERS.find(([old]) => old === meta.allowedUserName)?.[1] ?? 'onlyAuthor',
    allowExcessivelyViolentUsage: meta.violentUssageName === 'Allow',
    allowExcessivelySexualUsage: meta.sexualUssageName === 'Allow',
    commercialUsage:
      meta.commercialUssageName === 'Allow' ? (terms.commercialUsage ?? 'personalProfit') : 'personalNonProfit',
  };
}

export function metaOf(
  own: Meta | undefined,
  copyright: string | undefined,
  { title, author, licence }: AvatarOptions,
): Meta {
  return {
    name: 'Avatar',
    authors: ['Unknown'],
    copyrightInformation: copyright,
    ...STRICTEST_TERMS,
    ...own,
    ...(textOf(title) && { name: title }),
    ...(textOf(author) && { authors: [author] }),
    ...(licence && termsOf(licence)),
  };
}

/** Whether version 0 has a name for its licence. */
export function fitsVersion0(meta: Meta): boolean {
  return COMMONS.some((name) => addressOf(name) === meta.otherLicenseUrl) || !meta.allowRedistribution;
}

/** `own` is what a file of version 0 said, which stands unless the user has chosen otherwise. */
export function meta0Of(meta: Meta, own: Meta0 | undefined, { licence }: AvatarOptions): Meta0 {
  const commons = COMMONS.find((name) => addressOf(name) === meta.otherLicenseUrl);
  const terms = {
    allowedUserName: USERS.find(([, now]) => now === meta.avatarPermission)?.[0] ?? 'OnlyAuthor',
    violentUssageName: allowance(meta.allowExcessivelyViolentUsage),
    sexualUssageName: allowance(meta.allowExcessivelySexualUsage),
    commercialUssageName: allowance(meta.commercialUsage !== 'personalNonProfit'),
    licenseName: commons ?? (meta.allowRedistribution ? 'Other' : 'Redistribution_Prohibited'),
    otherLicenseUrl: commons
      ? undefined
      : (meta.otherLicenseUrl ?? (meta.allowRedistribution ? meta.licenseUrl : undefined)),
  };
  const credit = {
    version: meta.version,
    contactInformation: meta.contactInformation,
    reference: listOf(meta.references),
  };
  return { ...credit, ...(own ?? terms), ...(licence && terms), title: meta.name, author: listOf(meta.authors) };
}
