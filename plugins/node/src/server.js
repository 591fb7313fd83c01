// One `govmem serve`: started on demand, and again after it has died or hung. While idle, it lets Node exit.

/** @import { ChildProcessWithoutNullStreams } from 'node:child_process' */
/** @import { Socket } from 'node:net' */
import { spawn } from 'node:child_process'
import { OutcomeUnknown, Refused, Unavailable } from './errors.js'

const GRACE_MS = 1000
const HAS_GROUPS = process.platform !== 'win32'
const MAX_STDERR_CHARS = 4096
const STORAGE_FAULT = -32003
const READS = new Set(['recall', 'update', 'beforeCommand', 'why', 'status', 'overview', 'list', 'show', 'log', 'conflicts'])

/** @typedef {{ method: string, resolve: (result: any) => void, reject: (error: Error) => void }} Call */
/**
 * @typedef {object} Running
 * @property {ChildProcessWithoutNullStreams} child
 * @property {Call[]} waiting In the order that they are answered in.
 * @property {NodeJS.Timeout} timer Runs from the last sign of life, and keeps Node alive while a call waits.
 * @property {Promise<void>} ended
 */

/** @type {Set<Running>} */
const all = new Set()
// One that hangs would not see its input end. One that is writing is left to finish.
process.on('exit', () => {
  for (const { child, waiting } of all) if (waiting.every(({ method }) => READS.has(method))) kill(child)
})

/** The methods of docs/serve.md, as they are. */
export class Server {
  #options
  /** @type {Running | undefined} */
  #running

  /** @param {{ command: () => string[], timeoutMs: number, cwd?: () => string, onHang?: (error: Error) => void }} options */
  constructor(options) {
    this.#options = options
  }

  /**
   * @param {string} method
   * @param {Record<string, unknown>} params
   * @returns {Promise<any>}
   */
  call(method, params) {
    return new Promise((resolve, reject) => {
      const line = `${JSON.stringify({ jsonrpc: '2.0', id: 1, method, params })}\n`
      const { child, waiting, timer } = (this.#running ??= this.#start())
      if (waiting.push({ method, resolve, reject }) === 1) timer.refresh().ref()
      child.stdin.write(line)
    })
  }

  /** Ends the program. If it `waits`, the calls under way are answered first. A later call starts it again. */
  async close({ waits = true } = {}) {
    const running = this.#running
    if (!running) return
    this.#running = undefined
    running.child.ref()
    running.child.stdin.end()
    const timer = setInterval(() => (!waits || running.waiting.length === 0) && kill(running.child), GRACE_MS)
    await running.ended
    clearInterval(timer)
  }

  /** @returns {Running} */
  #start() {
    const { command, timeoutMs, cwd } = this.#options
    const [program, ...args] = command()
    // Its own group keeps Ctrl+C from it. It ends when its input does.
    const child = spawn(program, args, { cwd: cwd?.(), detached: HAS_GROUPS, windowsHide: true })
    let [stderr, rest] = ['', '']
    /** @param {Call | undefined} call */
    const giveUpOn = call => {
      if (!call || running.waiting[0] !== call) return
      const cause = `\`${program}\` gave no answer in ${timeoutMs} ms`
      this.#options.onHang?.(new Unavailable(cause))
      kill(child)
      this.#drop(running, cause)
    }
    // If Node itself was busy, the answer may be waiting to be read.
    const timer = setTimeout(() => setImmediate(giveUpOn, running.waiting[0]), timeoutMs)
    /** @type {Promise<void>} */
    const ended = new Promise(resolve => {
      /** @param {string} cause */
      const end = cause => resolve(this.#drop(running, cause))
      child.on('error', error => end(`cannot start \`${program}\`: ${error.message}`))
      child.on('close', (code, signal) => end(asOneLine(stderr) || `\`${program}\` ended with ${signal ?? code}`))
    })
    /** @type {Running} */
    const running = { child, waiting: [], timer, ended }
    all.add(running)

    child.stderr.setEncoding('utf8').on('data', text => (stderr = (stderr + text).slice(-MAX_STDERR_CHARS)))
    child.stdout.setEncoding('utf8').on('data', text => {
      const lines = text.split('\n')
      lines[0] = rest + lines[0]
      rest = lines.pop()
      for (const line of lines) settle(running, line)
    })
    // A write to a child that has died is reported by its exit.
    child.stdin.on('error', () => {})
    // A wrapper script may leave a child of its own holding the pipes.
    child.on('exit', () => setTimeout(() => [child.stdout, child.stderr].forEach(pipe => pipe.destroy()), 200).unref())
    for (const handle of [child, child.stdin, child.stdout, child.stderr]) /** @type {Socket} */ (handle).unref()
    return running
  }

  /**
   * @param {Running} running
   * @param {string} cause
   */
  #drop(running, cause) {
    if (this.#running === running) this.#running = undefined
    all.delete(running)
    clearTimeout(running.timer)
    const unknown = { code: 'outcome-unknown', hint: 'the write may have landed; look before you repeat it' }
    for (const { method, reject } of running.waiting.splice(0)) {
      reject(READS.has(method) || !running.child.pid ? new Unavailable(cause) : new OutcomeUnknown(cause, unknown))
    }
  }
}

/**
 * Kills its whole group, since the program may be a wrapper script.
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
 * @param {Running} running
 * @param {string} line
 */
function settle({ waiting, timer }, line) {
  let response
  try {
    response = JSON.parse(line)
  } catch {
    // Not an answer, so the call will time out.
    return
  }
  const [call, error] = [response?.jsonrpc && waiting.shift(), response?.error]
  if (!call) return
  if (waiting.length === 0) timer.unref()
  else timer.refresh()
  if (error) call.reject(new (error.code === STORAGE_FAULT ? Unavailable : Refused)(error.message, error.data ?? { code: 'usage' }))
  else call.resolve(response.result)
}

/** @param {string} stderr */
function asOneLine(stderr) {
  return stderr.trim().replace(/^error: /, '').replace(/\s*\n\s*(hint: )?/g, '; ')
}
