/** Scores against one parameter, or against the share hidden. */
import { InputError } from '../errors';
import { findMethod, METHODS } from '../methods/list';
import { choice } from '../methods/parameters';
import { checkSettings } from '../run';
import { type Measure, measured, MEASURES, RUN_PARAMETERS } from './benchmark';
import { arrived, lowest, percent, seedOf, sentences, shown, times, withBars } from './numbers';
import { real } from './parameters';
import { caveats, PATTERNS, type Recipe, score, settingsIn } from './recipe';
import { defineStudy } from './study';

const NUMERIC = METHODS.flatMap(({ parameters }) =>
  Object.keys(parameters).filter((name) => 'min' in parameters[name]),
);

export const sweep = defineStudy({
  id: 'sweep',
  name: 'Sweep',
  group: 'On your own data',
  summary: 'Vary any parameter, or the share hidden, with error bars.',
  question:
    'How does the result depend on one setting? Each method is run at each value, on the same masks, for several seeds. A method that lacks the parameter is drawn as a level line, for comparison.',
  takes: { what: 'dataset', example: 'photograph' },
  parameters: {
    vary: choice(
      'Vary',
      ['hidden', ...new Set(NUMERIC.sort())],
      'The share hidden, or a parameter of the methods.',
    ),
    values: {
      type: 'numbers',
      label: 'Values',
      default: '0.1, 0.3, 0.5, 0.7, 0.9',
      min: 0,
      max: 1e15,
      help: 'Separated by commas.',
    },
    methods: {
      type: 'several',
      label: 'Methods',
      options: METHODS.map(({ id }) => id),
      default: 'biharmonic, soft-impute, halrtc',
      help: 'One that does not suit the dataset is left out.',
    },
    pattern: choice('Mask', PATTERNS, 'Random hides whole pixels, and values each channel by itself.'),
    hidden: real('Share hidden', 0.5, 0.001, 0.999, 'Unless that is what varies.'),
    ...RUN_PARAMETERS,
  },

  plan(
    { vary, values, pattern, hidden, seeds, scale, timeLimit, ...params },
    { seed, sources: [{ kind, name }], unit },
  ) {
    const settings = settingsIn(params.settings, params.methods);
    const methods = params.methods
      .map((id, m) => ({ ...findMethod(id), params: settings[m] }))
      .filter(({ accepts }) => accepts.includes(kind));
    const isShare = vary === 'hidden';
    const varies = methods.map(({ parameters }) => isShare || vary in parameters);
    if (methods.length === 0) throw new InputError(`None of these methods suits ${name}.`);
    if (!varies.includes(true)) throw new InputError(`None of these methods has the parameter ${vary}.`);
    if (isShare && (pattern === 'text' || values.some((share) => share <= 0 || share >= 1)))
      throw new InputError(
        'To vary the share hidden, give values between 0 and 1, and a mask other than text.',
      );
    const recipes = times(seeds, (k) =>
      values.map((value) =>
        methods.map(({ id, params: given }, m): Recipe => ({
          source: 0,
          mask: { pattern, share: isShare ? value : hidden },
          settings: {
            method: id,
            params: varies[m] && !isShare ? { ...given, [vary]: value } : given,
            scale,
            timeLimit: timeLimit ?? undefined,
            seed: seedOf(seed, k),
          },
        })),
      ),
    );
    for (const recipe of recipes[0].flat()) checkSettings(recipe.settings);
    const runs = recipes.map((ofSeed) =>
      ofSeed.map((ofValue) => ofValue.map((recipe) => unit('run', score, recipe))),
    );

    return () => {
      const measures: Measure[] =
        kind === 'picture' ? ['psnr', 'ssim', 'rmse', 'seconds'] : ['rmse', 'seconds'];
      const curves = measures.map((measure) =>
        methods.map((_, m) =>
          withBars(
            values.map((_, v) =>
              measured(
                runs.map((ofSeed) => ofSeed[v][m]),
                measure,
              ),
            ),
          ),
        ),
      );
      const { label, sign, text } = MEASURES[measures[0]];
      const leading = curves[0].map(({ y }) => y);
      const byShare = (v: number): string | false => {
        const best = lowest(leading.map((y) => sign * y[v]));
        return (
          best >= 0 &&
          `With ${percent(values[v])} hidden, ${methods[best].name} has the best ${label}, ${text(leading[best][v])}.`
        );
      };
      const byValue = (m: number): string | false => {
        const best = lowest(leading[m].map((value) => sign * value));
        return (
          varies[m] &&
          best >= 0 &&
          `${methods[m].name} has its best ${label}, ${text(leading[m][best])}, at ${vary} = ${shown(values[best])}.`
        );
      };
      const bests = isShare
        ? [...new Set([0, values.length - 1])].map(byShare)
        : methods.map((_, m) => byValue(m));
      const x = {
        label: isShare ? 'Share hidden' : vary,
        log: !isShare && values[0] > 0 && values[values.length - 1] >= 30 * values[0],
      };
      const points = measures.flatMap((_, p) =>
        methods.flatMap((_, m) => values.map((_, v) => [`${p} ${m} ${v}`, recipes[0][v][m]] as const)),
      );
      return {
        findings: sentences(
          ...bests,
          ...methods.flatMap((method, m) =>
            caveats(method.name, arrived(runs.flat().map((ofValue) => ofValue[m]))),
          ),
        ),
        exhibits: [
          {
            name: 'sweep',
            caption: `Means over the seeds, with bars of one standard deviation. The mask is ${isShare || pattern === 'text' ? '' : `${percent(hidden)} `}${pattern}.`,
            figure: {
              title: name,
              columns: 2,
              panels: measures.map((measure, p) => ({
                x,
                y: { label: MEASURES[measure].label, log: measure === 'seconds' },
                series: methods.map((method, m) => ({
                  name: method.name,
                  x: values,
                  ...curves[p][m],
                  points: 'markers',
                  line: varies[m] ? 'solid' : 'dashed',
                })),
              })),
            },
            runs: Object.fromEntries(points),
          },
        ],
      };
    };
  },
});
