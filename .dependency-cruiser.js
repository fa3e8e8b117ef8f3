/** The layers: what each folder may import. An import that no rule allows is an error. */
const typesOnly = ['type-only'];
const packages = (...names) => `^node_modules/(${names.join('|')})/`;

export default {
  allowedSeverity: 'error',
  allowed: [
    { from: { path: '^solvers/kernels/' }, to: { path: '^solvers/kernels/' } },
    {
      from: { path: '^solvers/(?!kernels/)' },
      to: { path: ['^solvers/(?!kernels/)', packages('pure-rand')] },
    },
    {
      from: { path: '^src-main/' },
      to: { pathNot: ['^(src-renderer|scripts|tests)/', '^solvers/kernels/'] },
    },
    {
      from: { path: '^src-renderer/' },
      to: {
        path: ['^src-renderer/', '^assets/icon[.]svg$', packages('svelte', '@lucide/svelte', 'chart.js')],
      },
    },
    { from: { path: '^src-renderer/' }, to: { path: '^(solvers|src-main)/', dependencyTypes: typesOnly } },
  ],
  forbidden: [
    {
      name: 'electron-stays-in-app',
      from: { pathNot: '^src-main/app/' },
      to: { path: [packages('electron'), '^src-main/app/'] },
    },
    {
      name: 'formats-are-below-the-project',
      from: { path: '^src-main/formats/' },
      to: { path: '^src-main/(api|cli|display|jobs|project|workspace)/' },
    },
    {
      name: 'jobs-are-below-the-interfaces',
      from: { path: '^src-main/(display|jobs|project)/' },
      to: { path: '^src-main/(api|cli|workspace)/' },
    },
    {
      name: 'engine-is-the-base',
      from: { path: '^solvers/engine/' },
      to: { path: '^solvers/(?!engine/|errors)' },
    },
    {
      name: 'linalg-knows-no-problems',
      from: { path: '^solvers/linalg/' },
      to: { path: '^solvers/(problem|methods)/' },
    },
    {
      name: 'problems-know-no-methods',
      from: { path: '^solvers/problem/' },
      to: { path: '^solvers/methods/' },
    },
    { name: 'no-cycles', from: {}, to: { circular: true, viaOnly: { dependencyTypesNot: typesOnly } } },
    { name: 'no-unresolved', from: {}, to: { couldNotResolve: true } },
  ].map((rule) => ({ severity: 'error', ...rule })),
  options: {
    doNotFollow: { path: 'node_modules' },
    tsPreCompilationDeps: true,
    tsConfig: { fileName: 'tsconfig.json' },
    enhancedResolveOptions: {
      exportsFields: ['exports'],
      conditionNames: ['import', 'svelte', 'default', 'types'],
    },
  },
};
