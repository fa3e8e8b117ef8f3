import { LAMBDA, type Parameters } from '../methods/parameters';

export const REGRESSION_PARAMETERS = {
  lambda: {
    ...LAMBDA,
    help: 'Larger gives a W of lower rank. By default it is chosen on held-out measurements.',
  },
  gamma: {
    type: 'number',
    label: 'Adaptivity γ',
    min: 0,
    max: 1,
    default: 0,
    help: '0 is the plain trace norm. Above 0, weak directions pay more, which finds the rank more reliably.',
  },
  intercept: {
    type: 'choice',
    label: 'Intercept',
    options: ['off', 'on'],
    default: 'off',
    help: 'Also fit a constant, without penalty. The values are otherwise used as they are, unscaled.',
  },
} as const satisfies Parameters;
