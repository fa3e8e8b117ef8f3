# Tests on all three systems with Electron's own build, and drafts a release with their installers.
name: Release
on:
  push:
    tags: ['v*']
  workflow_dispatch:
permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 26
      - if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install -y libgtk-3-0 libnss3 libasound2 libgbm1 libxss1 fonts-dejavu-core xvfb xauth
      - run: npm ci
      # Fails here, and not over to another build, if Electron's own cannot be had.
      - run: node node_modules/electron/install.js
      - run: npm test
      - run: node tests/install/package.js
      - run: npm run dist
      - if: runner.os == 'Linux'
        run: sudo "$(command -v node)" tests/install/deb.js
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.os }}
          if-no-files-found: error
          path: |
            release/lacuna[-_]*
            !release/*.blockmap

  draft:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --draft --generate-notes --repo "$GITHUB_REPOSITORY" lacuna*
        env:
          GH_TOKEN: ${{ github.token }}
