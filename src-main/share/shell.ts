/** Any text as one word of a command, in which the shell runs and expands nothing. */

export type Shell = 'posix' | 'powershell';

export const OWN_SHELL: Shell = process.platform === 'win32' ? 'powershell' : 'posix';

export function shellWord(text: string, shell: Shell): string {
  // A terminal acts on control characters as they are pasted, even between quotes.
  const printable = text.replace(/[\p{Cc}\p{Bidi_Control}]/gu, ' ');
  // PowerShell reads a bare word that starts with a digit as a number, and curly quotes as straight ones.
  if (shell === 'powershell')
    return /^([a-z][\w.+=-]*|[1-9]\d*|0)$/i.test(printable)
      ? printable
      : `'${printable.replace(/['‘-‛]/g, '$&$&')}'`;
  // Outside the quotes, a backslash means the same to fish as to sh.
  return /^[\w.+-][\w.+=,/-]*$/.test(printable) ? printable : `'${printable.replace(/['\\]/g, "'\\$&'")}'`;
}
