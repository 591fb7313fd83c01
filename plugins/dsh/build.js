// Makes the two generated files, since dsh runs no build when it installs a bundle. `--check` fails if one is out of date.
//
// client.js joins client/, as dsh loads one script. src/node-client.js joins what is used of plugins/node, which an
// install from a folder or from git would not have.

import { readFileSync, writeFileSync } from 'node:fs'
import path from 'node:path'
import { buildSync } from 'esbuild'

const OPENING = `// Generated from client/ by \`npm run build\`. Do not edit.
window.__ModuleLoader__.load({ id: 'dsh-governed-memory', factory(require) {
const module = {};`

/** @type {Record<string, import('esbuild').BuildOptions>} */
const TARGETS = {
  'client.js': {
    entryPoints: ['client/index.js'],
    format: 'cjs',
    external: ['react'],
    banner: { js: OPENING },
    footer: { js: 'return module.exports;\n} });' },
  },
  'src/node-client.js': {
    stdin: { contents: readFileSync(path.join(import.meta.dirname, 'src/node-client.d.ts'), 'utf8'), resolveDir: path.join(import.meta.dirname, 'src') },
    format: 'esm',
    platform: 'node',
    banner: { js: '// Generated from plugins/node by `npm run build`. Do not edit.' },
  },
}

for (const [name, options] of Object.entries(TARGETS)) {
  const target = path.join(import.meta.dirname, name)
  const { outputFiles: [{ text }] } = buildSync({ ...options, absWorkingDir: import.meta.dirname, bundle: true, charset: 'utf8', write: false })
  if (!process.argv.includes('--check')) {
    writeFileSync(target, text)
  } else if (readFileSync(target, 'utf8') !== text) {
    console.error(`${name} is out of date; run \`npm run build\` in plugins/dsh`)
    process.exitCode = 1
  }
}
