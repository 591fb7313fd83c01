// Joins client/ into client.js, since dsh loads one script for a bundle and runs no build when it installs one.
// With `--check` it fails if client.js is out of date.

import { readFileSync, writeFileSync } from 'node:fs'
import path from 'node:path'
import { buildSync } from 'esbuild'

const TARGET = path.join(import.meta.dirname, 'client.js')
const OPENING = `// Generated from client/ by \`npm run build\`. Do not edit.
window.__ModuleLoader__.load({ id: 'dsh-governed-memory', factory(require) {
const module = {};`

const { outputFiles: [{ text }] } = buildSync({
  absWorkingDir: import.meta.dirname,
  entryPoints: ['client/index.js'],
  bundle: true,
  format: 'cjs',
  external: ['react'],
  charset: 'utf8',
  banner: { js: OPENING },
  footer: { js: 'return module.exports;\n} });' },
  write: false,
})

if (!process.argv.includes('--check')) {
  writeFileSync(TARGET, text)
} else if (readFileSync(TARGET, 'utf8') !== text) {
  console.error('client.js is out of date; run `npm run build` in plugins/dsh')
  process.exitCode = 1
}
