/** Builds SVG and HTML. Every string is escaped, so that only `tag` can make an element. */

export interface Markup {
  readonly source: string;
}

export type Content = Markup | string | false | undefined | Content[];
export type Attributes = Record<string, string | number | undefined>;

const VOID_ELEMENTS = ['img', 'meta'];

function escape(text: string): string {
  // XML has no way at all to write most control characters, or half of a surrogate pair.
  return text
    .replace(/(?![\t\n\r])[\p{Cc}\p{Cs}\ufffe\uffff]/gu, '\ufffd')
    .replace(/[&<>"']/g, (sign) => `&#${sign.charCodeAt(0)};`);
}

function sourceOf(content: Content): string {
  if (Array.isArray(content)) return content.map(sourceOf).join('');
  return typeof content === 'string' ? escape(content) : content ? content.source : '';
}

/** A hundredth of a pixel is finer than any printer. */
export function rounded(value: number): number {
  return Math.round(value * 100) / 100;
}

export function tag(name: string, attributes: Attributes = {}, ...content: Content[]): Markup {
  let source = `<${name}`;
  for (const [key, value] of Object.entries(attributes))
    if (value !== undefined)
      source += ` ${key}="${typeof value === 'number' ? rounded(value) : escape(value)}"`;
  return { source: VOID_ELEMENTS.includes(name) ? `${source}>` : `${source}>${sourceOf(content)}</${name}>` };
}
