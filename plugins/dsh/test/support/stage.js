// The real dsh and the real govmem, in a scratch home and a scratch project, with an emptied environment.

import assert from 'node:assert/strict'
import { execFile, spawn } from 'node:child_process'
import { once } from 'node:events'
import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { promisify } from 'node:util'
import { Model } from './model.js'

export const BUNDLE = path.resolve(import.meta.dirname, '../..')
export const GOVMEM = process.env.GOVMEM ?? path.resolve(BUNDLE, '../../target/debug/govmem')
/** Whether the host is 0.1.0-rc.8, and not 0.2.1. */
export const IS_OLD = process.env.DSH_RELEASE === '0.1'
const DSH = path.resolve(BUNDLE, IS_OLD ? 'test/dsh-0.1/node_modules/.bin/dsh' : '../../target/dsh/bin/dsh')

/** Copies of the profiles that this process has installed, by profile and spec. */
const installed = new Map()

export class Stage {
  root = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'govmem-dsh-')))
  project = this.path('shop')
  registry = this.path('home/.dsh/governed-memory.json')
  model = new Model()
  #running = []

  /** `spec: null` installs nothing, and `init: false` leaves the home fresh. */
  static async create(test, { profile = 'headless', spec = `file:${BUNDLE}`, init = true } = {}) {
    assert.ok(fs.existsSync(GOVMEM), `${GOVMEM} is missing; run cargo build`)
    assert.ok(fs.existsSync(DSH), `${DSH} is missing; test/run installs it`)
    const stage = new Stage()
    test.after(() => stage.#clear())
    for (const folder of ['home', 'bin', 'shop/.git']) fs.mkdirSync(stage.path(folder), { recursive: true })
    fs.symlinkSync(GOVMEM, stage.path('bin/govmem'))
    const url = await stage.model.start()
    stage.profile = profile
    stage.env = {
      PATH: [stage.path('bin'), path.dirname(process.execPath), path.join(BUNDLE, 'node_modules/.bin'), '/usr/bin', '/bin'].join(':'),
      HOME: stage.path('home'),
      USER: 'reviewer',
      DSH_HOME: stage.path('home/.dsh'),
      DSH_TELEMETRY_DISABLED: '1',
      DSH_TELEMETRY_OTLP_URL: url,
      DEEPSEEK_API_KEY: 'dummy',
      DEEPSEEK_BASE_URL: url,
      DEEPSEEK_SEARCH_BASE_URL: url,
      // A hard link would share its change time with other tests, and dsh reloads a page's script when that moves.
      pnpm_config_package_import_method: 'copy',
      pnpm_config_update_notifier: 'false',
    }
    if (spec) await stage.#install(spec)
    if (init) await stage.govmem('init', '--no-passphrase')
    return stage
  }

  /** An installation takes longer than most tests, so a file's later tests copy its first. */
  async #install(spec) {
    const [key, profiles] = [`${this.profile} ${spec}`, this.path('home/.dsh/profiles')]
    const options = { recursive: true, verbatimSymlinks: true }
    if (installed.has(key)) return fs.cpSync(installed.get(key), profiles, options)
    await this.dsh('plugin', '--profile', this.profile, 'add', spec)
    const copy = fs.mkdtempSync(path.join(os.tmpdir(), 'govmem-dsh-profiles-'))
    process.once('exit', () => fs.rmSync(copy, { recursive: true }))
    fs.cpSync(profiles, copy, options)
    installed.set(key, copy)
  }

  path(relative) {
    return path.join(this.root, relative)
  }

  write(relative, content) {
    fs.mkdirSync(path.dirname(this.path(relative)), { recursive: true })
    fs.writeFileSync(this.path(relative), content)
  }

  read(relative) {
    return fs.readFileSync(this.path(relative), 'utf8')
  }

  run(program, args, cwd = this.project) {
    return promisify(execFile)(program, args, { cwd, env: this.env })
  }

  dsh(...args) {
    return this.run(DSH, args)
  }

  async govmem(...args) {
    return JSON.parse((await this.run(GOVMEM, [...args, '--json', '--yes'])).stdout)
  }

  approve(id, text, ...flags) {
    return this.govmem('add', text, '--id', id, '--approve', '--attest', 'checked', ...flags)
  }

  async statuses() {
    return Object.fromEntries((await this.govmem('list')).memories.map(({ id, status }) => [id, status]))
  }

  /** Starts dsh with the driver in place of its one-shot runner. `rows` are further patch rows. */
  async boot({ config, rows = [] } = {}) {
    const isWeb = this.profile === 'web'
    const url = this.env.DEEPSEEK_BASE_URL
    // Only inside the profile can the driver import dsh's own packages.
    const driver = this.path(`home/.dsh/profiles/${this.profile}/driver.mjs`)
    fs.copyFileSync(path.join(import.meta.dirname, 'driver.js'), driver)
    this.write('patch.yml', JSON.stringify([
      ...(isWeb ? [] : ['headless-runner', 'headless-startup'].map(id => ({ id, disabled: true }))),
      { insert: [{ id: 'test-driver', name: driver }] },
      ...(IS_OLD ? [] : [
        { id: 'web-deepseek-api', config: { baseURL: url } },
        { id: 'deepseek-account', config: { platformOrigin: url, inferenceOrigin: url } },
      ]),
      ...(config ? [{ id: 'governed-memory', config }] : []),
      ...rows,
    ]))
    const args = ['--profile', this.profile, '--patch', this.path('patch.yml'), ...(isWeb ? ['--no-open', '--port', '0'] : [])]
    const mended = isWeb && !IS_OLD && { NODE_OPTIONS: `--require ${JSON.stringify(path.join(import.meta.dirname, 'wheel.cjs'))}` }
    const child = spawn(DSH, args, { cwd: this.project, env: { ...this.env, ...mended }, stdio: ['ignore', 'pipe', 'pipe', 'ipc'] })
    const dsh = new Dsh(child, this)
    this.#running.push(dsh)
    await dsh.next()
    return dsh
  }

  async #clear() {
    await Promise.all(this.#running.map(dsh => dsh.stop('SIGKILL')))
    this.model.stop()
    fs.rmSync(this.root, { recursive: true, force: true })
  }
}

class Dsh {
  output = ''

  constructor(child, stage) {
    Object.assign(this, { child, stage, exited: once(child, 'exit') })
    for (const stream of [child.stdout, child.stderr]) stream.on('data', text => (this.output += text))
  }

  async next() {
    const died = this.exited.then(() => [{ error: { message: `dsh exited:\n${this.output}` } }])
    const [{ value, error }] = await Promise.race([once(this.child, 'message'), died])
    if (error) throw Object.assign(new Error(error.message), error)
    return value
  }

  ask(action, ...args) {
    this.child.send({ action, args })
    return this.next()
  }

  /** Starts a session, or resumes one. `say` runs a turn, which must complete, and returns its last request. */
  async session({ cwd = this.stage.project, resume } = {}) {
    const id = await (resume ? this.ask('resume', resume) : this.ask('create', cwd))
    const say = async (text, ...script) => {
      this.stage.model.script = script
      assert.deepEqual(await this.ask('say', id, text), { kind: 'completed' }, this.output)
      return this.stage.model.last
    }
    return { id, say, command: line => this.ask('command', id, line) }
  }

  /** From 0.2 it ends in a token. */
  async url() {
    return until(() => /http:\/\/127\.0\.0\.1:\d+\S*(?=\s)/.exec(this.output)?.[0])
  }

  /** Returns the ids and arguments of its `govmem serve` children. */
  servers() {
    const tasks = `/proc/${this.child.pid}/task`
    const ids = fs.readdirSync(tasks).flatMap(task => fs.readFileSync(`${tasks}/${task}/children`, 'utf8').split(' '))
    const children = ids.filter(Boolean).map(pid => ({ pid: Number(pid), args: commandLine(pid) }))
    return children.filter(({ args }) => args.includes('serve'))
  }

  /** Without a signal, it is asked to exit. */
  async stop(signal) {
    if (signal) this.child.kill(signal)
    else await this.ask('exit')
    await this.exited
  }
}

/** That of a process that has ended is empty. */
export function commandLine(pid) {
  try {
    return fs.readFileSync(`/proc/${pid}/cmdline`, 'utf8').split('\0').filter(Boolean)
  } catch {
    return []
  }
}

export async function until(probe) {
  for (let tries = 0; tries < 1200; tries++) {
    const found = await probe()
    if (found) return found
    await sleep(50)
  }
  assert.fail(`it never happened: ${probe}`)
}
