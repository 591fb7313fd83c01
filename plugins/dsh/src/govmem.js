// The Node client's server, as dsh's settings have it.

/** @import { Settings } from './settings.js' */
import { accessSync, constants, existsSync } from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { Server, Unavailable, findProgram } from './node-client.js'

export class Govmem {
  #folder
  #server
  /** After a hang, calls fail at once for a while, so that not every step waits out the time-out. */
  #pause = { until: 0, error: new Error() }

  /**
   * @param {Settings} settings
   * @param {string[]} flags
   */
  constructor({ command, overrides, folder, timeoutMs }, flags) {
    this.#folder = folder
    this.#server = new Server({
      command: () => [...commandOf(command), ...flags, '--settings', JSON.stringify(overrides)],
      cwd: () => (existsSync(folder) ? folder : os.homedir()),
      timeoutMs,
      onHang: error => (this.#pause = { until: Math.max(this.#pause.until, performance.now() + 2 * timeoutMs), error }),
    })
  }

  /**
   * @param {string} method
   * @param {Record<string, unknown>} params Without `cwd` or `project`, the place is where dsh was started.
   * @returns {Promise<any>} The result that docs/serve.md describes.
   */
  async call(method, params) {
    if (performance.now() < this.#pause.until) throw this.#pause.error
    return this.#server.call(method, { ...params, cwd: params.cwd ?? (params.project === undefined ? this.#folder : undefined) })
  }

  /** Ends the child, and starts no other. */
  close() {
    this.#pause = { until: Infinity, error: new Unavailable('the governed-memory plugin was disposed') }
    return this.#server.close({ waits: false })
  }
}

/**
 * A `govmem` on `PATH` goes before the bundle's own, since the person approves with that.
 * @param {string} command
 */
function commandOf(command) {
  const found = path.isAbsolute(command) ? command : onPath(command)
  if (found) return [found, 'serve']
  try {
    if (command === 'govmem') return [findProgram(), 'serve', '--name-path']
  } catch {
    // It was installed from a folder or from git.
  }
  throw new Unavailable(`\`${command}\` is not on PATH`, { hint: 'install it, or a packed bundle, as docs/dsh.md says; or set `command`' })
}

/**
 * Searches the absolute entries of `PATH`. The others, and on Windows a plain spawn, would look in the workspace.
 * @param {string} name
 */
function onPath(name) {
  const folders = (process.env.PATH ?? '').split(path.delimiter).filter(folder => path.isAbsolute(folder))
  return folders.map(folder => path.join(folder, process.platform === 'win32' && !path.extname(name) ? `${name}.exe` : name)).find(canRun)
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
