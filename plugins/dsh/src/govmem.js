// One `govmem serve` child: started on demand, and again after it has died or hung.

/** @import { ChildProcessWithoutNullStreams } from 'node:child_process' */
/** @import { Settings } from './settings.js' */
import { spawn } from 'node:child_process'
import { accessSync, constants, existsSync } from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { createInterface } from 'node:readline'

const GRACE_MS = 1000
const HAS_GROUPS = process.platform !== 'win32'
const MAX_STDERR_CHARS = 4096

/** A refusal, or a fault. Its message ends with the next step, where there is one. */
export class GovmemError extends Error {
  /**
   * @param {string} message
   * @param {{ code?: string, hint?: string | null, problems?: { field: string, message: string }[] }} [data]
   */
  constructor(message, { code = 'unavailable', hint, problems = [] } = {}) {
    super(hint ? `${message}; ${hint}` : message)
    this.name = 'GovmemError'
    this.code = code
    this.problems = problems
  }
}

/**
 * @typedef {object} Running
 * @property {ChildProcessWithoutNullStreams} child
 * @property {Map<number, PromiseWithResolvers<any>>} waiting
 * @property {Promise<void>} ended
 */

export class Govmem {
  #settings
  #flags
  #lastId = 0
  /** @type {Running | undefined} */
  #running
  /** After a hang, calls fail at once for a while, so that not every step waits out the time-out. */
  #pause = { until: 0, error: new GovmemError('') }

  /**
   * @param {Settings} settings
   * @param {string[]} flags
   */
  constructor(settings, flags) {
    this.#settings = settings
    this.#flags = flags
  }

  /**
   * @param {string} method
   * @param {Record<string, unknown>} params Without `cwd` or `project`, the place is where dsh was started.
   * @returns {Promise<any>} The result that docs/serve.md describes.
   */
  async call(method, params) {
    if (performance.now() < this.#pause.until) throw this.#pause.error
    const id = ++this.#lastId
    const cwd = params.cwd ?? (params.project === undefined ? this.#settings.folder : undefined)
    const line = `${JSON.stringify({ jsonrpc: '2.0', id, method, params: { ...params, cwd } })}\n`

    const running = (this.#running ??= this.#start())
    const answer = Promise.withResolvers()
    const timer = setTimeout(() => this.#giveUpOn(running), this.#settings.timeoutMs)
    running.waiting.set(id, answer)
    running.child.stdin.write(line)
    try {
      return await answer.promise
    } finally {
      clearTimeout(timer)
      running.waiting.delete(id)
    }
  }

  /** Ends the child, and starts no other. */
  async close() {
    this.#pause = { until: Infinity, error: new GovmemError('the governed-memory plugin was disposed') }
    const running = this.#running
    if (!running) return
    running.child.stdin.end()
    const timer = setTimeout(() => kill(running.child), GRACE_MS)
    await running.ended
    clearTimeout(timer)
  }

  /** @returns {Running} */
  #start() {
    const { command, overrides, folder } = this.#settings
    const args = ['serve', ...this.#flags, '--settings', JSON.stringify(overrides)]
    const cwd = existsSync(folder) ? folder : os.homedir()
    const child = spawn(locate(command), args, { cwd, detached: HAS_GROUPS, windowsHide: true })
    const ended = Promise.withResolvers()
    /** @type {Running} */
    const running = { child, waiting: new Map(), ended: /** @type {Promise<void>} */ (ended.promise) }

    let stderr = ''
    child.stderr.setEncoding('utf8').on('data', text => (stderr = (stderr + text).slice(-MAX_STDERR_CHARS)))
    createInterface({ input: child.stdout }).on('line', line => settle(running, line))
    // A write to a child that has died is reported by its exit.
    child.stdin.on('error', () => {})
    /** @param {string} message */
    const end = message => {
      this.#drop(running, new GovmemError(message))
      ended.resolve(undefined)
    }
    child.on('error', error => end(`cannot start \`${command}\`: ${error.message}`))
    child.on('close', (code, signal) => end(asOneLine(stderr) || `\`${command}\` ended with ${signal ?? code}`))
    // A wrapper script may leave a child of its own holding the pipes.
    child.on('exit', () => setTimeout(() => [child.stdout, child.stderr].forEach(pipe => pipe.destroy()), 200).unref())
    return running
  }

  /** @param {Running} running */
  #giveUpOn(running) {
    const { command, timeoutMs } = this.#settings
    const error = new GovmemError(`\`${command}\` gave no answer in ${timeoutMs} ms`)
    if (this.#pause.until !== Infinity) this.#pause = { until: performance.now() + 2 * timeoutMs, error }
    kill(running.child)
    this.#drop(running, error)
  }

  /**
   * @param {Running} running
   * @param {GovmemError} error
   */
  #drop(running, error) {
    if (this.#running === running) this.#running = undefined
    for (const { reject } of running.waiting.values()) reject(error)
  }
}

/**
 * Kills its whole group, since `command` may be a wrapper script.
 * @param {ChildProcessWithoutNullStreams} child
 */
function kill(child) {
  try {
    if (HAS_GROUPS && child.pid) process.kill(-child.pid, 'SIGKILL')
    else child.kill()
  } catch {
    // It has ended already.
  }
}

/**
 * Searches the absolute entries of `PATH`. The others, and on Windows a plain spawn, would look in the workspace.
 * @param {string} command
 */
function locate(command) {
  if (path.isAbsolute(command)) return command
  const name = process.platform === 'win32' && !path.extname(command) ? `${command}.exe` : command
  for (const folder of (process.env.PATH ?? '').split(path.delimiter).filter(entry => path.isAbsolute(entry))) {
    try {
      accessSync(path.join(folder, name), constants.X_OK)
      return path.join(folder, name)
    } catch {
      continue
    }
  }
  throw new GovmemError(`\`${command}\` is not on PATH`, {
    hint: 'install it with `cargo install --locked --path .` in a checkout of governed-memory, or set `command`',
  })
}

/**
 * @param {Running} running
 * @param {string} line
 */
function settle(running, line) {
  let response
  try {
    response = JSON.parse(line)
  } catch {
    // Not an answer, so the call will time out.
    return
  }
  const call = running.waiting.get(response?.id)
  if (response?.error) call?.reject(new GovmemError(response.error.message, response.error.data ?? { code: 'usage' }))
  else call?.resolve(response.result)
}

/** @param {string} stderr */
function asOneLine(stderr) {
  return stderr.trim().replace(/^error: /, '').replace(/\s*\n\s*(hint: )?/g, '; ')
}
