/** Semicolons always divide codes. So do commas, unless they are the file's decimal mark. */
export function parseCodes(text: string, decimal?: string): string[] {
  return text
    .split(decimal === ',' ? /;|,\s/ : /[;,]/)
    .map((code) => code.trim())
    .filter(Boolean);
}

export function showCodes(codes: string[] = []): string {
  return codes.join('; ');
}
