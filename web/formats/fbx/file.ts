// An FBX file as a graph of objects. Babylon.js's parser reads the container, and needs nothing of its engine.
import { type FBXObjectMap, getChildren, resolveConnections } from '@babylonjs/loaders/FBX/interpreter/connections.js';
import {
  type FBXPropertyTemplateMap,
  extractPropertyTemplates,
  resolvePropertyValue,
} from '@babylonjs/loaders/FBX/interpreter/propertyTemplates.js';
import { parseAsciiFBX } from '@babylonjs/loaders/FBX/parsers/fbxAsciiParser.js';
import { parseBinaryFBX } from '@babylonjs/loaders/FBX/parsers/fbxBinaryParser.js';
import { type FBXDocument, type FBXNode, cleanFBXName, getNodeArray } from '@babylonjs/loaders/FBX/types/fbxTypes.js';
import type { Core } from '../../engine/core.ts';
import { charactersOf, textOf } from '../text.ts';
import { checkBinary, checkText } from './sizes.ts';

/** A named list of values, with records inside it. */
export type FbxRecord = FBXNode;

export interface FbxObject {
  id: number;
  node: FbxRecord;
}

const BINARY_SIGNATURE = 'Kaydara FBX';

/** The first record at the end of that path of names. */
export function recordIn(parent: FbxRecord | undefined, ...path: string[]): FbxRecord | undefined {
  return path.reduce((record, name) => record?.children.find((child) => child.name === name), parent);
}

export function valueIn(parent: FbxRecord | undefined, ...path: string[]): unknown {
  return recordIn(parent, ...path)?.properties[0]?.value;
}

export function textIn(parent: FbxRecord | undefined, ...path: string[]): string {
  const value = valueIn(parent, ...path);
  return typeof value === 'string' ? value : '';
}

export function numbersIn(parent: FbxRecord | undefined, name: string): NonNullable<ReturnType<typeof getNodeArray>> {
  return getNodeArray(recordIn(parent, name)) ?? new Float64Array();
}

/** One of the properties that an object lists by name. */
export function numberProperty(record: FbxRecord | undefined, name: string): number | undefined {
  const value = record && resolvePropertyValue(record, undefined, name);
  return typeof value === 'number' ? value : undefined;
}

export const nameOf = ({ properties }: FbxRecord): string => cleanFBXName(String(properties[1]?.value ?? ''));
/** Such as a model's "LimbNode" or a deformer's "Skin". */
export const typeOf = ({ properties }: FbxRecord): string => String(properties[2]?.value ?? '');

function parse(core: Core, bytes: Uint8Array<ArrayBuffer>): FBXDocument {
  if (charactersOf(bytes.subarray(0, BINARY_SIGNATURE.length)) === BINARY_SIGNATURE) {
    checkBinary(core, bytes);
    return parseBinaryFBX(bytes.buffer);
  }
  const text = textOf(bytes);
  checkText(core, text);
  // The parser takes a backslash for an escape, though FBX has none and Windows paths are full of them.
  return parseAsciiFBX(text.replaceAll('\\', '\\\\'));
}

export class FbxFile {
  readonly document: FBXDocument;
  /** It holds the records at the top. */
  readonly top: FbxRecord;
  readonly graph: FBXObjectMap;
  /** The values of the properties that an object leaves out. */
  readonly templates: FBXPropertyTemplateMap;
  readonly settings: FbxRecord | undefined;

  constructor(core: Core, bytes: Uint8Array<ArrayBuffer>) {
    this.document = parse(core, bytes);
    this.top = { name: '', properties: [], children: this.document.nodes };
    this.graph = resolveConnections(this.document);
    this.templates = extractPropertyTemplates(this.document);
    this.settings = recordIn(this.top, 'GlobalSettings') ?? recordIn(this.top, 'Objects', 'GlobalSettings');
  }

  all(kind: string): FbxObject[] {
    return [...this.graph.objects].filter(([, node]) => node.name === kind).map(([id, node]) => ({ id, node }));
  }

  /** The objects of that kind that are connected to `parent`, in the file's order. */
  under(parent: { id: number }, kind: string, type?: string): (FbxObject & { propertyName?: string })[] {
    return getChildren(this.graph, parent.id, kind).filter(({ node }) => type === undefined || typeOf(node) === type);
  }
}
