// Finds the native programs that were installed with a package.

import { accessSync, constants } from 'node:fs'
import { createRequire } from 'node:module'
import path from 'node:path'
import { Unavailable } from './errors.js'

export const PLATFORM = `${process.platform}-${process.arch}`
const ENDING = process.platform === 'win32' ? '.exe' : ''

/**
 * Returns the native file of this platform's package.
 * @param {{ name?: string, from?: string, orOnPath?: boolean }} [options] `from` is a module of the package that has it.
 */
export function findProgram({ name = 'govmem', from = import.meta.url, orOnPath = false } = {}) {
  const carrier = `@governed-memory/${name}-${PLATFORM}`
  try {
    return createRequire(from).resolve(`${carrier}/${name}${ENDING}`)
  } catch {
    const found = orOnPath && onPath(name)
    if (found) return found
    throw new Unavailable(`\`${name}\` is not ${orOnPath ? 'on PATH' : 'installed'}`, { hint: `install the package \`${carrier}\`; docs/packages.md says how` })
  }
}

/**
 * Searches the absolute entries of `PATH`. The others, and on Windows a plain spawn, would look in the workspace.
 * @param {string} name
 */
export function onPath(name) {
  const folders = (process.env.PATH ?? '').split(path.delimiter).filter(folder => path.isAbsolute(folder))
  return folders.map(folder => path.join(folder, path.extname(name) ? name : name + ENDING)).find(canRun)
}

/** @param {string} file */
function canRun(file) {
  try {
    accessSync(file, constants.X_OK)
    return true
  } catch {
    return false
  }
}
