import { MediaQuery } from 'svelte/reactivity';

const dark = new MediaQuery('prefers-color-scheme: dark');
const colours = new Map<string, string>();

/** A colour of the theme, for canvases. An effect that reads one runs again when the theme changes. */
export function themeColour(property: string): string {
  const key = `${dark.current} ${property}`;
  const colour = colours.get(key) ?? getComputedStyle(document.documentElement).getPropertyValue(property);
  colours.set(key, colour);
  return colour;
}
