const MAX_BYTES = 120;

/** Any text, made safe as the start of a file's name on Windows, macOS and Linux. */
export function safeFileName(label: string): string {
  const characters = Array.from(label.normalize().replace(/[^\p{L}\p{M}\p{N} ()._-]/gu, '_')).slice(
    0,
    MAX_BYTES,
  );
  while (Buffer.byteLength(characters.join('')) > MAX_BYTES) characters.pop();
  const name = characters.join('').replace(/^[ .-]+|[ .]+$/g, '');
  // Windows keeps these for devices, whatever extension follows.
  return /^(con|prn|aux|nul|(com|lpt)[\d¹²³]) *(\.|$)/i.test(name) ? `_${name}` : name || 'untitled';
}
