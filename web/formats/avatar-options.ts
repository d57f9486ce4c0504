// What a user can choose for a VRM.
export const VRM_VERSIONS = [1, 0] as const;

/** `restricted` grants nothing. The others are Creative Commons licences. */
export const AVATAR_LICENCES = [
  'restricted',
  'cc0',
  'cc-by',
  'cc-by-sa',
  'cc-by-nd',
  'cc-by-nc',
  'cc-by-nc-sa',
  'cc-by-nc-nd',
] as const;

export type AvatarLicence = (typeof AVATAR_LICENCES)[number];

/** What is left out, or blank, stays as the model has it. */
export interface AvatarOptions {
  /** The default is 1. */
  version?: (typeof VRM_VERSIONS)[number];
  title?: string;
  author?: string;
  licence?: AvatarLicence;
  /** Whether a face with eyeballs is given eye and jaw joints that it lacks. The default is true. A VRM keeps its own bones. */
  face?: boolean;
}
