// Finds the native program that was installed with this package.

import { createRequire } from 'node:module'
import { Unavailable } from './errors.js'

export const PLATFORM = `${process.platform}-${process.arch}`
const ENDING = process.platform === 'win32' ? '.exe' : ''

/** Returns the native file, from this platform's package. */
export function findProgram() {
  const carrier = `@governed-memory/govmem-${PLATFORM}`
  try {
    return createRequire(import.meta.url).resolve(`${carrier}/govmem${ENDING}`)
  } catch {
    throw new Unavailable('`govmem` is not installed', { hint: `install the package \`${carrier}\`; docs/packages.md says how` })
  }
}
