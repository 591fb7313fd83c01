// Asks the `powershell-fix` program, which only reads and prints text.

import { execFile } from 'node:child_process'
import { createRequire } from 'node:module'
import { homedir } from 'node:os'

const TIMEOUT_MS = 20_000
const MAX_OUTPUT_BYTES = 32 << 20

/**
 * @typedef {{ original: string, fixed: string, changed: boolean, shell: string, dangerous: boolean,
 *   fixes: { rule: string, notes: string[] }[], warnings: { rule: string, note: string }[] }} Report
 */

/**
 * @param {string} program
 * @param {string} command
 * @param {string} shell
 * @param {AbortSignal} signal
 * @returns {Promise<Report>}
 */
export async function fix(program, command, shell, signal) {
  // Windows looks for a program in the current folder first, and an agent can write the workspace.
  const options = { cwd: homedir(), signal, timeout: TIMEOUT_MS, maxBuffer: MAX_OUTPUT_BYTES, windowsHide: true }
  const output = await new Promise((resolve, reject) => {
    const child = execFile(packed(program) ?? program, ['--json', '--shell', shell], options, (error, stdout, stderr) => {
      if (!error) resolve(stdout)
      else if (error.code === 'ENOENT') reject(new Error(`the program \`${program}\` is not installed; the bundle's README says how to get it`))
      else reject(signal.aborted ? error : new Error(stderr.trim().replace(/^error: /, '') || error.message))
    })
    // It stops reading at its limit, and says so.
    child.stdin?.on('error', () => {}).end(command)
  })
  const report = JSON.parse(output)
  if (typeof report.fixed !== 'string' || typeof report.dangerous !== 'boolean') throw new Error(`\`${program}\` is not powershell-fix`)
  return report
}

/**
 * Returns the program that a packed bundle has inside it, unless the settings name another.
 * @param {string} program
 */
function packed(program) {
  const file = `@governed-memory/powershell-fix-${process.platform}-${process.arch}/powershell-fix${process.platform === 'win32' ? '.exe' : ''}`
  try {
    return program === 'powershell-fix' ? createRequire(import.meta.url).resolve(file) : undefined
  } catch {
    return undefined
  }
}
