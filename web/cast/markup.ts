// Components that have no state, as the text of HTML.
import { type ComponentChildren, type VNode, isValidElement, toChildArray } from 'preact';

const VOID_ELEMENTS = ['img', 'input', 'link', 'meta'];

function escaped(text: string): string {
  return text.replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);
}

function elementOf({ type, props }: VNode<Record<string, unknown>>): string {
  if (typeof type === 'function') return markupOf((type as (given: object) => ComponentChildren)(props));
  const { children, ...attributes } = props;
  const given = Object.entries(attributes).filter(([, value]) => value !== false && value !== undefined);
  const opening = `<${type}${given.map(([name, value]) => ` ${name}="${value === true ? '' : escaped(String(value))}"`).join('')}>`;
  return VOID_ELEMENTS.includes(type) ? opening : `${opening}${markupOf(children)}</${type}>`;
}

export function markupOf(children: ComponentChildren): string {
  return toChildArray(children)
    .map((child) => (isValidElement(child) ? elementOf(child) : escaped(String(child))))
    .join('');
}
