// Splits the row's config into the bundle's own keys and those that govmem reads.

import path from 'node:path'

/**
 * @typedef {object} Settings
 * @property {string} command The program: a name on `PATH`, or an absolute path.
 * @property {number} timeoutMs How long a step waits for an answer.
 * @property {number} maxBytes The budget of the host's instruction loader.
 * @property {boolean} learn Whether lessons are proposed.
 * @property {string} folder Where dsh was started.
 * @property {Record<string, unknown>} overrides Keys of govmem's config, which it checks itself.
 */

/**
 * @param {Record<string, unknown>} config
 * @param {(message: string) => void} warn A bad value must not keep dsh from starting.
 * @returns {Settings}
 */
export function readSettings({ command, timeoutMs, maxBytes, learn, ...overrides }, warn) {
  /** @type {<T>(key: string, value: unknown, usual: T, isSound: boolean) => T} */
  const valueOf = (key, value, usual, isSound) => {
    if (isSound) return /** @type {typeof usual} */ (value)
    if (value !== undefined && value !== null) warn(`\`${key}\` cannot be ${JSON.stringify(value)}; using ${usual}`)
    return usual
  }
  /** @param {unknown} value */
  const isCount = value => Number.isInteger(value) && Number(value) >= 0 && Number(value) < 2 ** 29
  const program = valueOf('command', command, 'govmem', typeof command === 'string' && command !== '')
  return {
    command: path.basename(program) === program ? program : path.resolve(program),
    timeoutMs: valueOf('timeoutMs', timeoutMs, 10_000, isCount(timeoutMs) && timeoutMs !== 0),
    maxBytes: valueOf('maxBytes', maxBytes, 65_536, isCount(maxBytes)),
    learn: valueOf('learn', learn, false, typeof learn === 'boolean'),
    folder: process.cwd(),
    overrides,
  }
}
