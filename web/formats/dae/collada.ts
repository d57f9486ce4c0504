// A COLLADA document's elements, and the addresses by which they refer to one another.
import { DOMParser, Element, onErrorStopParsing } from '@xmldom/xmldom';
import { SinewError } from '../../engine/errors.ts';
import { pathOfUri } from '../side-files.ts';
import { badNumbers, lineAt, textOf } from '../text.ts';
import { Words } from '../words.ts';

export type { Element };

const COMMA_IN_NUMBERS =
  /<(?:float_array|matrix|bind_shape_matrix|translate|rotate|scale)\b[^<>]*>[^<,]*,\d|<unit\b[^<>]*\bmeter=["'][^"'<>,]*,\d/;

export function childrenOf(parent: Element | undefined, ...names: string[]): Element[] {
  const children = [];
  for (let node = parent?.firstChild; node; node = node.nextSibling) {
    if (node instanceof Element && (names.length === 0 || names.includes(node.tagName))) children.push(node);
  }
  return children;
}

/** The first element at the end of that path of names. */
export function childOf(parent: Element | undefined, ...path: string[]): Element | undefined {
  return path.reduce((element, name) => childrenOf(element, name)[0], parent);
}

/** At any depth. */
export function allIn(parent: Element | undefined, name: string): Element[] {
  return parent ? [...parent.getElementsByTagName(name)] : [];
}

export const attributeOf = (element: Element | undefined, name: string): string => element?.getAttribute(name) ?? '';
export const contentOf = (element: Element | undefined): string => element?.textContent?.trim() ?? '';

/** What is not a number is NaN. */
export function numbersIn(element: Element | undefined): Float64Array {
  const bytes = new TextEncoder().encode(contentOf(element));
  const [counter, reader] = [new Words(bytes, { format: 'DAE' }, 0), new Words(bytes, { format: 'DAE' }, 0)];
  let count = 0;
  while (counter.nextAnywhere()) count++;
  const numbers = new Float64Array(count);
  for (let i = 0; reader.nextAnywhere(); i++) numbers[i] = reader.number();
  return numbers;
}

export function inputOf(parent: Element | undefined, semantic: string): Element | undefined {
  return childrenOf(parent, 'input').find((input) => attributeOf(input, 'semantic') === semantic);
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

export class Collada {
  readonly root: Element;
  /** Ids should be unique in a file, and often are so only within a kind, or within one mesh. */
  private readonly withId = new Map<string, Element[]>();
  private readonly tables = new Map<Element, { values: Float32Array; width: number }>();

  /** The parser never loads an entity or a DTD. */
  constructor(bytes: Uint8Array) {
    const text = textOf(bytes).trimStart();
    checkText(text);
    this.root = new DOMParser({ onError: onErrorStopParsing }).parseFromString(
      text,
      'application/xml',
    ).documentElement!;
    for (const element of allIn(this.root, '*').filter((one) => one.hasAttribute('id'))) {
      const key = `${element.tagName} ${attributeOf(element, 'id')}`;
      if (!this.withId.has(key)) this.withId.set(key, []);
      this.withId.get(key)!.push(element);
    }
  }

  /** The element of that kind that has that id or address. Of several, one beside `user` or its parent is preferred. */
  find(kind: string, address: string, user?: Element): Element | undefined {
    const id = address.replace(/^#/, '');
    const all = this.withId.get(`${kind} ${id}`) ?? this.withId.get(`${kind} ${pathOfUri(id)}`) ?? [];
    return all.find(({ parentNode }) => parentNode === user?.parentNode?.parentNode) ?? all[0];
  }

  /** What an `instance_` element is an instance of. */
  instanced(instance: Element | undefined): Element | undefined {
    return instance && this.find(instance.tagName.replace('instance_', ''), attributeOf(instance, 'url'));
  }

  /** The rows of numbers that an `input` takes. */
  tableOf(input: Element | undefined): { values: Float32Array; width: number } | undefined {
    const source = this.sourceOf(input);
    if (source && !this.tables.has(source)) {
      const accessor = childOf(source, 'technique_common', 'accessor');
      const numbers = numbersIn(childrenOf(source, 'float_array', 'int_array')[0]);
      const values = new Float32Array(numbers.subarray(Number(attributeOf(accessor, 'offset'))));
      this.tables.set(source, { values, width: Number(attributeOf(accessor, 'stride')) || 1 });
    }
    return source && this.tables.get(source);
  }

  namesOf(input: Element | undefined): string[] {
    return contentOf(childrenOf(this.sourceOf(input), 'Name_array', 'IDREF_array', 'SIDREF_array')[0])
      .split(/\s+/)
      .filter(Boolean);
  }

  private sourceOf(input: Element | undefined): Element | undefined {
    return input && this.find('source', attributeOf(input, 'source'), input);
  }
}
