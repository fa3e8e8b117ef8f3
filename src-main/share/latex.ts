/** Text that LaTeX prints as it stands, with no package and any engine. */

const IN_TEXT: Record<string, string> = {
  '\\': '\\textbackslash{}',
  '^': '\\textasciicircum{}',
  '~': '\\textasciitilde{}',
  '<': '\\textless{}',
  '>': '\\textgreater{}',
  '|': '\\textbar{}',
  '"': '\\texttt{"}',
  '`': '\\textasciigrave{}',
  // After \\ or a rule, these would be read as its options.
  '[': '{[}',
  ']': '{]}',
  '*': '{*}',
  '–': '--',
};

const GREEK =
  'alpha beta gamma delta varepsilon zeta eta theta iota kappa lambda mu nu xi - pi rho varsigma sigma tau upsilon varphi chi psi omega';
const IN_MATHS: Record<string, string> = {
  ...Object.fromEntries(GREEK.split(' ').map((name, k) => [String.fromCharCode(0x3b1 + k), `\\${name}`])),
  ...Object.fromEntries(Array.from('₀₁₂₃₄₅₆₇₈₉', (digit, k) => [digit, `{}_${k}`])),
  ...Object.fromEntries(Array.from('⁰¹²³⁴⁵⁶⁷⁸⁹', (digit, k) => [digit, `{}^${k}`])),
  ...{ ο: 'o', Γ: '\\Gamma', Δ: '\\Delta', Θ: '\\Theta', Λ: '\\Lambda', Ξ: '\\Xi', Π: '\\Pi' },
  ...{ Σ: '\\Sigma', Φ: '\\Phi', Ψ: '\\Psi', Ω: '\\Omega', '⁻': '{}^-', '−': '-', '±': '\\pm' },
  ...{ '×': '\\times', '·': '\\cdot', '≤': '\\leq', '≥': '\\geq', '≈': '\\approx', '≠': '\\neq' },
  ...{ '∞': '\\infty', '‖': '\\|', '√': '\\surd', '→': '\\rightarrow', '↑': '\\uparrow', '↓': '\\downarrow' },
};

export function latexText(text: string): string {
  return text.replace(/[\s\p{Cc}]+/gu, ' ').replace(/./gu, (sign) => {
    if ('#$%&_{}'.includes(sign)) return `\\${sign}`;
    return sign in IN_MATHS ? `\\ensuremath{${IN_MATHS[sign]}}` : (IN_TEXT[sign] ?? sign);
  });
}
