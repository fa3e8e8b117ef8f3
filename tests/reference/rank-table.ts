/**
 * The share of samples with the true rank at the default λ, to within 0.15: for the designs with ‖Λ‖₂ = 0.49 and 4.78,
 * then n = 1e2 to 1e5, then the plain penalty, γ = ½ and γ = 1. They are the `scheduled` values of the two design files.
 */
import consistent from './bach-design-consistent.json';
import inconsistent from './bach-design-inconsistent.json';

export const RANK_TABLE = [consistent, inconsistent].map(({ simulation }) =>
  [1e2, 1e3, 1e4, 1e5].map((size) => simulation.filter(({ n }) => n === size).map(({ scheduled }) => scheduled.rankCorrect)),
);
