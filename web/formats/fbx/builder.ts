// An FBX file in the making: objects, and the connections between them. The library encodes only the container.
import { FBXElem, encodeBinaryFBX } from '@comfyorg/fbx-exporter-three';
import type { Written } from '../model.ts';

/** Programs that ignore an FBX's declared unit take it for centimetres. */
export const UNITS_PER_METRE = 100;
/** The id of the node that everything hangs from. */
export const SCENE = 0n;

const VERSION = 7400;
const TICKS_PER_SECOND = 46_186_158_000;
/** FbxTime::EMode, by frames a second. */
const TIME_MODES: Record<number, number> = {
  120: 1,
  100: 2,
  60: 3,
  50: 4,
  48: 5,
  30: 6,
  25: 10,
  24: 11,
  96: 15,
  72: 16,
};
const CUSTOM_TIME_MODE = 14;

/** A plain number is a 32-bit integer. */
type Value =
  string | number | bigint | { real: number } | Uint8Array | Int32Array | Float32Array | Float64Array | BigInt64Array;

/** A record's name, and then its values and the records inside it. */
export type Entry = [name: string, ...contents: (Value | Entry)[]];

export const real = (value: number) => ({ real: value });
export const ticksOf = (seconds: number) => BigInt(Math.round(seconds * TICKS_PER_SECOND));

/** The entries of an object's "Properties70". The flag "A" says that one can be keyed. */
export const property = {
  integer: (name: string, value: number): Entry => ['P', name, 'int', 'Integer', '', value],
  choice: (name: string, value: number): Entry => ['P', name, 'enum', '', '', value],
  switch: (name: string, on: boolean): Entry => ['P', name, 'bool', '', '', Number(on)],
  double: (name: string, value: number): Entry => ['P', name, 'double', 'Number', '', real(value)],
  number: (name: string, value: number): Entry => ['P', name, 'Number', '', 'A', real(value)],
  text: (name: string, value: string): Entry => ['P', name, 'KString', '', '', value],
  time: (name: string, seconds: number): Entry => ['P', name, 'KTime', 'Time', '', ticksOf(seconds)],
  colour: (name: string, rgb: number[]): Entry => ['P', name, 'Color', '', 'A', ...rgb.map(real)],
  transform: (name: string, xyz: number[]): Entry => ['P', name, name, '', 'A', ...xyz.map(real)],
};

function addValue(element: FBXElem, value: Value): void {
  if (typeof value === 'string') element.addString(value);
  else if (typeof value === 'number') element.addInt32(value);
  else if (typeof value === 'bigint') element.addInt64(value);
  else if (value instanceof Uint8Array) element.addBytes(value);
  else if (value instanceof Int32Array) element.addInt32Array(value);
  else if (value instanceof Float32Array) element.addFloat32Array(value);
  else if (value instanceof Float64Array) element.addFloat64Array(value);
  else if (value instanceof BigInt64Array) element.addInt64Array(value);
  else element.addFloat64(value.real);
}

function elementOf([name, ...contents]: Entry): FBXElem {
  const element = new FBXElem(name);
  for (const item of contents) {
    if (Array.isArray(item)) element.addChild(elementOf(item));
    else addValue(element, item);
  }
  return element;
}

/** +Y is up and the character faces +Z. */
function settingsOf(frameRate: number, seconds: number): Entry {
  const axes = { UpAxis: 1, FrontAxis: 2, CoordAxis: 0, OriginalUpAxis: 1 };
  const properties: Entry = [
    'Properties70',
    ...Object.entries(axes).flatMap(([name, axis]) => [
      property.integer(name, axis),
      property.integer(`${name}Sign`, 1),
    ]),
    property.double('UnitScaleFactor', 1),
    property.double('OriginalUnitScaleFactor', 1),
    property.choice('TimeMode', TIME_MODES[frameRate] ?? CUSTOM_TIME_MODE),
    property.time('TimeSpanStart', 0),
    property.time('TimeSpanStop', seconds),
    property.double('CustomFrameRate', frameRate),
  ];
  return ['GlobalSettings', ['Version', 1000], properties];
}

/** It has no date, so that one character gives one file. The library fills in the id and the time that go together. */
const HEADER: Entry[] = [
  [
    'FBXHeaderExtension',
    ['FBXHeaderVersion', 1003],
    ['FBXVersion', VERSION],
    ['EncryptionType', 0],
    [
      'CreationTimeStamp',
      ...Object.entries({ Version: 1000, Year: 1970, Month: 1, Day: 1, Hour: 0, Minute: 0, Second: 0, Millisecond: 0 }),
    ],
    ['Creator', 'Sinew'],
  ],
  ['FileId'],
  ['CreationTime'],
  ['Creator', 'Sinew'],
];

/** An object's name ends in its class, which for most is the name of its record. */
export const classed = (name: string, kind: string) => `${name}\0\x01${kind}`;

const RECORD_OF_CLASS: Record<string, string> = {
  SubDeformer: 'Deformer',
  AnimStack: 'AnimationStack',
  AnimLayer: 'AnimationLayer',
  AnimCurveNode: 'AnimationCurveNode',
  AnimCurve: 'AnimationCurve',
};

export class FbxBuilder {
  private readonly objects = new FBXElem('Objects');
  private readonly connections = new FBXElem('Connections');
  private readonly counts = new Map([['GlobalSettings', 1]]);
  /** Some readers list objects by their ids, so these rise in the file's order. */
  private lastId = 1_000_000n;

  /** Returns its id. */
  add(kind: string, name: string, type: string, contents: Entry[] = []): bigint {
    const record = RECORD_OF_CLASS[kind] ?? kind;
    const element = elementOf([record, ++this.lastId, classed(name, kind), type]);
    for (const entry of contents) element.addChild(elementOf(entry));
    this.objects.addChild(element);
    this.counts.set(record, (this.counts.get(record) ?? 0) + 1);
    return this.lastId;
  }

  /** To the parent itself, or to one of its properties. Returns the child. */
  connect(child: bigint, parent: bigint, to?: string): bigint {
    this.connections.addChild(elementOf(to ? ['C', 'OP', child, parent, to] : ['C', 'OO', child, parent]));
    return child;
  }

  /** A node of the scene. Its angles are in degrees. */
  addModel(name: string, type: string, parent: bigint, translation = [0, 0, 0], angles = [0, 0, 0]): bigint {
    const properties: Entry = [
      'Properties70',
      property.choice('InheritType', 1),
      property.integer('DefaultAttributeIndex', 0),
      property.transform('Lcl Translation', translation),
      property.transform('Lcl Rotation', angles),
      property.transform('Lcl Scaling', [1, 1, 1]),
    ];
    return this.connect(
      this.add('Model', name, type, [['Version', 232], properties, ['Culling', 'CullingOff']]),
      parent,
    );
  }

  finish(frameRate: number, takes: { name: string; seconds: number }[]): Written['bytes'] {
    const total = [...this.counts.values()].reduce((sum, count) => sum + count);
    const types = Array.from(this.counts, ([name, count]): Entry => ['ObjectType', name, ['Count', count]]);
    const active: Entry = ['Properties70', property.text('ActiveAnimStackName', takes[0]?.name ?? '')];
    const root = elementOf([
      '',
      ...HEADER,
      settingsOf(frameRate, takes[0]?.seconds ?? 1),
      ['Documents', ['Count', 1], ['Document', 1n, 'Scene', 'Scene', active, ['RootNode', SCENE]]],
      ['References'],
      ['Definitions', ['Version', 100], ['Count', total], ...types],
    ]);
    const spans = takes.map(({ name, seconds }): Entry => {
      const span = [0n, ticksOf(seconds)];
      return ['Take', name, ['FileName', `${name}.tak`], ['LocalTime', ...span], ['ReferenceTime', ...span]];
    });
    for (const element of [this.objects, this.connections, elementOf(['Takes', ['Current', ''], ...spans])])
      root.addChild(element);
    return encodeBinaryFBX(root, { version: VERSION }) as Written['bytes'];
  }
}
