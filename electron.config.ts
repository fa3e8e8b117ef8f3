import type { Configuration } from 'electron-builder';

/** The `lacuna` command: a script that runs Electron as Node. */
const command = (script: string, name = 'lacuna'): Configuration['extraResources'] => [
  { from: `scripts/packaging/${script}`, to: `bin/${name}` },
];

export default {
  appId: 'app.lacuna.desktop',
  productName: 'Lacuna',
  copyright: 'Copyright © The Lacuna authors',
  icon: 'assets/icon.png',
  directories: { output: 'release' },
  artifactName: 'lacuna-${version}-${os}-${arch}.${ext}',
  publish: null,
  electronDist: process.env.ELECTRON_OVERRIDE_DIST_PATH,
  electronLanguages: ['en-US', 'en'],
  // Everything that runs is bundled into dist/, so no package is shipped.
  files: ['dist/**', '!dist/{types/**,library.js,*.txt}', 'assets/**', '!assets/icon.svg'],
  extraResources: [
    { from: 'LICENSE', to: 'LICENSE.txt' },
    { from: 'dist/THIRD-PARTY-LICENSES.txt', to: 'THIRD-PARTY-LICENSES.txt' },
  ],
  npmRebuild: false,
  fileAssociations: [{ ext: 'lacuna', name: 'Lacuna project', mimeType: 'application/x-lacuna' }],
  electronFuses: {
    // The `lacuna` command needs this one.
    runAsNode: true,
    enableCookieEncryption: true,
    enableNodeOptionsEnvironmentVariable: false,
    enableNodeCliInspectArguments: false,
    enableEmbeddedAsarIntegrityValidation: true,
    onlyLoadAppFromAsar: true,
    grantFileProtocolExtraPrivileges: false,
    resetAdHocDarwinSignature: true,
  },
  linux: {
    executableName: 'lacuna-app',
    category: 'Science',
    // scripts/dist.ts makes the .deb and the .tar.gz from the folder. AppImage's tools must be downloaded.
    target: process.env.ELECTRON_OVERRIDE_DIST_PATH ? ['dir'] : ['dir', 'AppImage'],
    extraResources: command('lacuna-linux'),
  },
  // Without an empty list, the AppImage's desktop entry turns Chromium's sandbox off.
  appImage: { executableArgs: [] },
  win: { target: ['nsis', 'zip'], extraResources: command('lacuna.cmd', 'lacuna.cmd') },
  nsis: { oneClick: true, perMachine: false, artifactName: 'lacuna-${version}-setup-${arch}.${ext}' },
  mac: {
    target: ['dmg'],
    // Signed ad hoc, without which an Apple processor runs nothing.
    identity: '-',
    hardenedRuntime: false,
    category: 'public.app-category.education',
    extraResources: command('lacuna-mac'),
  },
} satisfies Configuration;
