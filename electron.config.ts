import type { Configuration } from 'electron-builder';

export default {
  appId: 'app.lacuna.desktop',
  productName: 'Lacuna',
  directories: { output: 'release' },
  electronDist: process.env.ELECTRON_OVERRIDE_DIST_PATH,
  // Everything that runs is bundled into dist/, so no package is shipped.
  files: ['dist/**', '!dist/types/**', 'assets/examples/**'],
  fileAssociations: [{ ext: 'lacuna', name: 'Lacuna project', mimeType: 'application/x-lacuna' }],
  npmRebuild: false,
  linux: { category: 'Science', target: 'dir' },
} satisfies Configuration;
