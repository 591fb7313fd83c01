// Packs the npm packages for this platform into dist/. `build` calls it with the folder of the native programs.

import { execSync } from 'node:child_process'
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join, resolve } from 'node:path'
import { PLATFORM } from './src/program.js'

const PLATFORMS = ['linux-x64', 'linux-arm64', 'darwin-x64', 'darwin-arm64', 'win32-x64']
const [programs, here, stage] = [resolve(process.argv[2]), import.meta.dirname, mkdtempSync(join(tmpdir(), 'govmem-pack-'))]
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

/** @type {(folder: string, dist: string) => void} */
function pack(folder, dist) {
  mkdirSync(dist, { recursive: true })
  execSync('npm pack --loglevel=error', { cwd: folder, stdio: 'inherit', env: { ...process.env, npm_config_pack_destination: dist } })
}

try {
  const carriers = Object.fromEntries(PLATFORMS.map(platform => [`@governed-memory/govmem-${platform}`, client.version]))
  rmSync(join(here, 'dist'), { recursive: true, force: true })
  copyPackage(here, join(stage, 'client'), { optionalDependencies: carriers })
  cpSync(join(here, 'README.md'), join(stage, 'client/README.md'))
  carry('govmem', join(stage, 'program'))
  for (const folder of ['client', 'program']) pack(join(stage, folder), join(here, 'dist'))
} finally {
  rmSync(stage, { recursive: true })
}
