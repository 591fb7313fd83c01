// Packs npm packages for this platform.
//
//   node pack.js PROGRAMS DIST                the client, and the package that carries govmem
//   node pack.js PROGRAMS DIST BUNDLE NAME    a dsh bundle, with the package that carries the program NAME inside it

import { execSync } from 'node:child_process'
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join, resolve } from 'node:path'
import { PLATFORM } from './src/program.js'

const PLATFORMS = ['linux-x64', 'linux-arm64', 'darwin-x64', 'darwin-arm64', 'win32-x64']
const [programs, dist, bundle, program] = process.argv.slice(2)
const [here, stage] = [import.meta.dirname, mkdtempSync(join(tmpdir(), 'govmem-pack-'))]
const client = manifestOf(here)

/** @param {string} folder */
function manifestOf(folder) {
  return JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'))
}

/** @type {(folder: string, manifest: object) => void} */
function describe(folder, manifest) {
  mkdirSync(folder, { recursive: true })
  writeFileSync(join(folder, 'package.json'), `${JSON.stringify({ ...manifest, devDependencies: undefined, scripts: undefined }, null, 2)}\n`)
  cpSync(join(here, '../../LICENSE'), join(folder, 'LICENSE'))
}

/** @type {(from: string, to: string, changes: object) => void} */
function copyPackage(from, to, changes) {
  const manifest = manifestOf(from)
  describe(to, { ...manifest, ...changes })
  for (const file of manifest.files) cpSync(join(from, file), join(to, file), { recursive: true })
}

/** @type {(name: string, to: string) => void} */
function carry(name, to) {
  const [{ version, license }, file] = [client, name + (process.platform === 'win32' ? '.exe' : '')]
  const platform = { os: [process.platform], cpu: [process.arch], ...(process.platform === 'linux' && { libc: ['glibc'] }) }
  describe(to, { name: `@governed-memory/${name}-${PLATFORM}`, version, license, description: `${name} for ${PLATFORM}`, preferUnplugged: true, ...platform })
  cpSync(join(programs, file), join(to, file))
}

/** @param {string} folder */
function pack(folder) {
  execSync('npm pack --loglevel=error', { cwd: folder, stdio: 'inherit', env: { ...process.env, npm_config_pack_destination: resolve(dist) } })
}

function packClient() {
  const carriers = Object.fromEntries(PLATFORMS.map(platform => [`@governed-memory/govmem-${platform}`, client.version]))
  copyPackage(here, join(stage, 'client'), { optionalDependencies: carriers })
  cpSync(join(here, 'README.md'), join(stage, 'client/README.md'))
  carry('govmem', join(stage, 'program'))
  for (const folder of ['client', 'program']) pack(join(stage, folder))
}

function packBundle() {
  const carrier = `@governed-memory/${program}-${PLATFORM}`
  copyPackage(bundle, stage, { dependencies: { [carrier]: client.version }, bundleDependencies: [carrier] })
  carry(program, join(stage, 'node_modules', carrier))
  pack(stage)
}

try {
  mkdirSync(dist, { recursive: true })
  if (bundle) packBundle()
  else packClient()
} finally {
  rmSync(stage, { recursive: true })
}
