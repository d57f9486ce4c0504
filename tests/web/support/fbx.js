// A small FBX scene, written as text or as binary from one tree of records: [name, properties, children].

export const TICKS_PER_SECOND = 46_186_158_000;
/** The name and the 16-byte codes of a binary file's footer, which readers skip. */
const FOOTER_BYTES = 176;

/** A key's flags. The cubic one has tangents of its own, which are level unless given. */
export const KEYS = { stepped: 0x2, linear: 0x4, cubic: 0x408 };

export const property = (name, type, ...values) => ['P', [name, type, '', 'A', ...values]];
const translationBy = (x, y, z) => [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, x, y, z, 1];

/** Lengths are in the file's unit. Each method returns the id of the object that it adds. */
export class FbxScene {
  objects = [];
  connections = [];

  constructor({ centimetresPerUnit = 1, upAxis = 1, version = 7400 } = {}) {
    Object.assign(this, { centimetresPerUnit, upAxis, version });
  }

  /** `parents` are ids, or pairs of an id and the property to connect to. */
  add(kind, name, type, children, ...parents) {
    const id = 1000 + this.objects.length;
    this.objects.push([kind, [id, { kind, name }, type], children]);
    for (const parent of parents) this.connect(id, ...[parent].flat());
    return id;
  }

  connect(child, parent, to) {
    this.connections.push(['C', to ? ['OP', child, parent, to] : ['OO', child, parent]]);
  }

  /** `others` are further properties, by their names in FBX. */
  model(name, type, parent = 0, { at = [0, 0, 0], degrees = [0, 0, 0], scale = 1, ...others } = {}) {
    const transform = [
      property('Lcl Translation', 'Lcl Translation', ...at),
      property('Lcl Rotation', 'Lcl Rotation', ...degrees),
      property('Lcl Scaling', 'Lcl Scaling', ...(Array.isArray(scale) ? scale : [scale, scale, scale])),
      ...Object.entries(others).map(([key, value]) => property(key, '', ...[value].flat())),
    ];
    return this.add('Model', name, type, [['Properties70', [], transform]], parent);
  }

  /** One polygon through all the corners, unless `indices` says otherwise. */
  polygon(model, corners, indices = corners.map((_, i) => (i + 1 < corners.length ? i : ~i))) {
    const arrays = [
      ['Vertices', [corners.flat()]],
      ['PolygonVertexIndex', [indices]],
    ];
    return this.add('Geometry', '', 'Mesh', arrays, model);
  }

  /** Each cluster has a bone, where it was when bound, the vertices that wholly follow it, and the mesh's place from it. */
  skin(geometry, clusters) {
    const skin = this.add('Deformer', '', 'Skin', [['Version', [101]]], geometry);
    for (const { bone, boundAt, vertices, meshAt } of clusters) {
      const arrays = [
        ['Indexes', [vertices]],
        ['Weights', [vertices.map(() => 1)]],
        ['TransformLink', [translationBy(...boundAt)]],
        ...(meshAt ? [['Transform', [translationBy(...meshAt)]]] : []),
      ];
      this.connect(bone, this.add('Deformer', '', 'Cluster', arrays, skin));
    }
  }

  /** A blend shape that adds `offsets` to those vertices, and is shown by `percent`. */
  blendShape(geometry, name, percent, vertices, offsets) {
    const deformer = this.add('Deformer', '', 'BlendShape', [['Version', [100]]], geometry);
    const channel = this.add(
      'Deformer',
      name,
      'BlendShapeChannel',
      [
        ['DeformPercent', [percent]],
        ['FullWeights', [[100]]],
      ],
      deformer,
    );
    this.objects.at(-1)[1][1].kind = 'SubDeformer';
    this.add(
      'Geometry',
      name,
      'Shape',
      [
        ['Indexes', [vertices]],
        ['Vertices', [offsets]],
      ],
      channel,
    );
  }

  /** A material with a colour texture, which is embedded if `contents` are given. */
  paint(model, fileName, contents) {
    this.map(
      this.add('Material', 'Paint', '', [['ShadingModel', ['phong']]], model),
      'DiffuseColor',
      fileName,
      contents,
    );
  }

  map(material, slot, fileName, contents, properties = []) {
    const records = [
      ['FileName', [fileName]],
      ['Properties70', [], properties],
    ];
    const texture = this.add('Texture', 'Paint', '', records, [material, slot]);
    const embedded = contents ? [['Content', [contents]]] : [];
    return this.add('Video', 'Paint', 'Clip', [['RelativeFilename', [fileName]], ...embedded], texture);
  }

  /** A stack, or a layer of one, with numbers for properties. */
  take(name, properties = {}, stack) {
    const listed = Object.entries(properties).map(([key, value]) => property(key, '', value));
    const children = [['Properties70', [], listed]];
    return stack
      ? this.add('AnimationLayer', name, '', children, stack)
      : this.add('AnimationStack', name, '', children);
  }

  /** Keys one axis of a model's "Translation", "Rotation" or "Scaling". `flags` say how keys are joined. */
  key(layer, model, [channel, axis], seconds, values, flags = KEYS.linear) {
    const curves = this.add('AnimationCurveNode', channel[0], '', [['Version', [100]]], layer, [
      model,
      `Lcl ${channel}`,
    ]);
    const keys = [
      ['KeyTime', [seconds.map((time) => time * TICKS_PER_SECOND)]],
      ['KeyValueFloat', [values]],
      ['KeyAttrFlags', [[flags]]],
    ];
    this.add('AnimationCurve', '', '', keys, [curves, `d|${axis}`]);
  }

  /** A clip that turns each of the models about Z. */
  turn(name, models, seconds, degrees) {
    const layer = this.take('Layer', {}, this.take(name));
    for (const model of models) this.key(layer, model, ['Rotation', 'Z'], seconds, degrees);
  }

  records() {
    const settings = [
      property('UpAxis', 'int', this.upAxis),
      property('UnitScaleFactor', 'double', this.centimetresPerUnit),
    ];
    return [
      ['FBXHeaderExtension', [], [['FBXVersion', [this.version]]]],
      ['GlobalSettings', [], [['Properties70', [], settings]]],
      ['Objects', [], this.objects],
      ['Connections', [], this.connections],
    ];
  }

  text() {
    return ['; FBX 7.4.0 project file', ...this.records().flatMap(linesOf), ''].join('\n');
  }

  binary() {
    const header = Buffer.concat([Buffer.from('Kaydara FBX Binary  \0\x1a\0'), words(this.version)]);
    return Buffer.concat([header, listBytes(this.records(), header.length), Buffer.alloc(FOOTER_BYTES)]);
  }
}

function linesOf([name, properties, children]) {
  const [first] = properties;
  if (Array.isArray(first)) return [`${name}: *${first.length} {`, `\ta: ${first}`, '}'];
  if (first instanceof Uint8Array) return [`${name}: ,`, ` "${Buffer.from(first).toString('base64')}"`];
  const quoted = (value) =>
    typeof value === 'number' ? value : `"${value.kind ? `${value.kind}::${value.name}` : value}"`;
  const line = `${name}: ${properties.map(quoted).join(', ')}`;
  return children ? [`${line} {`, ...children.flatMap(linesOf).map((inner) => `\t${inner}`), '}'] : [line];
}

const words = (...values) => Buffer.from(new Uint32Array(values).buffer);
const doubles = (values) => Buffer.from(new Float64Array(values).buffer);

function propertyBytes(value) {
  const tagged = (tag, ...parts) => Buffer.concat([Buffer.from(tag), ...parts]);
  if (typeof value === 'number') return tagged('D', doubles([value]));
  if (Array.isArray(value)) return tagged('d', words(value.length, 0, 8 * value.length), doubles(value));
  if (value instanceof Uint8Array) return tagged('R', words(value.length), value);
  const text = Buffer.from(value.kind ? `${value.name}\0\x01${value.kind}` : value);
  return tagged('S', words(text.length), text);
}

/** Records that start at `offset` in the file, and the empty record that closes them. */
function listBytes(records, offset) {
  const headerBytes = 13;
  const parts = records.map(([name, properties, children]) => {
    const values = Buffer.concat(properties.map(propertyBytes));
    offset += headerBytes + name.length + values.length;
    const nested = children ? listBytes(children, offset) : Buffer.alloc(0);
    offset += nested.length;
    const header = [words(offset, properties.length, values.length), Buffer.from([name.length])];
    return Buffer.concat([...header, Buffer.from(name), values, nested]);
  });
  return Buffer.concat([...parts, Buffer.alloc(headerBytes)]);
}
