import { svelte } from '@sveltejs/vite-plugin-svelte';
import { defineConfig } from 'vite';

export default defineConfig({
  root: 'src-renderer',
  plugins: [svelte({ configFile: false })],
  // One flat folder, with nothing inlined: the content policy allows no data: addresses.
  build: {
    outDir: '../dist/renderer',
    emptyOutDir: true,
    assetsDir: '',
    assetsInlineLimit: 0,
    modulePreload: false,
  },
});
