// Reviewed, checked and revocable memory for AI agents. Every decision is made by `govmem`, which comes with it.

import path from 'node:path'
import { checked } from './options.js'
import { findProgram } from './program.js'
import { Server } from './server.js'

export { GovmemError, OutcomeUnknown, Refused, Unavailable } from './errors.js'
export { findProgram } from './program.js'

/** @typedef {'quarantine' | 'promoted' | 'rejected' | 'revoked' | 'superseded' | 'erased' | 'damaged'} Status */
/** @typedef {'fact' | 'decision' | 'preference' | 'pitfall' | 'rule'} Kind */
/** @typedef {{ uri: string, locator: string, level: 'A' | 'B' | 'C', verified: boolean }} Evidence */
/** @typedef {{ id: string, text: string, score: number, kind: Kind, digest: string, tokens: number }} Served */
/** @typedef {{ text: string, tokens: number, memories: Served[] }} Recall */
/** @typedef {{ id: string, status: Status, digest: string, folded: boolean }} Captured */
/** @typedef {{ id: string, reviewBy: string, superseded: string[] }} Approved */
/** @typedef {{ id: string, status: Status }} Withdrawn */
/** @typedef {{ id: string, status: Status, text: string, digest?: string }} Memory */
/** @typedef {{ reason: string, detail: string, remedy: string | null }} Verdict */
/** @typedef {{ files?: string[], budget?: number, session?: string }} Asking With a `session`, it leaves receipts. */
/** @typedef {{ project: string, folder?: undefined } | { folder: string, project?: undefined }} Place */
/**
 * @typedef {object} Fields Those of docs/model.md.
 * @property {Evidence[]} [evidence]
 * @property {string} [id]
 * @property {Kind} [kind]
 * @property {boolean} [pinned]
 * @property {'local' | 'project' | 'user' | 'team'} [scope]
 * @property {'public' | 'internal' | 'private'} [privacy]
 * @property {string} [canonicalKey]
 * @property {string[]} [tags]
 * @property {string[]} [paths]
 * @property {string[]} [triggers]
 * @property {string[]} [commands]
 * @property {string} [reviewBy]
 * @property {string} [expiresAt]
 * @property {number} [confidence]
 */
/**
 * @typedef {object} Options
 * @property {string} [registry] The file of memories. The default is the one that `govmem` uses.
 * @property {string} [project] The place by name.
 * @property {string} [folder] The place by folder. The default is the current one.
 * @property {Record<string, unknown>} [settings] Keys of the config file.
 * @property {string} [name] Who acts, in the history and in receipts.
 * @property {number} [timeoutMs]
 * @property {string} [program] Another `govmem`.
 */
/** @typedef {{ server: Server, place: { project: string } | { cwd: string }, name: string }} Link */

/**
 * Names a source that the host has checked, and gives its word for.
 * @type {(uri: string, locator?: string) => Evidence}
 */
export const vouched = (uri, locator = '') => ({ uri, locator, level: 'B', verified: true })

/**
 * Cites lines of one of the project's files. They are checked at each recall.
 * @type {(file: string, lines: string | number) => Evidence}
 */
export const cited = (file, lines) => ({ uri: `file:${file}`, locator: String(lines), level: 'A', verified: true })

/**
 * Kept apart from the handles, so that a reader's holder cannot reach a host's program.
 * @type {WeakMap<Reader, Link>}
 */
const links = new WeakMap()

/** Recalls and proposes, and nothing else. Give this to code that a model can drive. */
export class Reader {
  /** @param {Options} [options] */
  constructor(options = {}) {
    const { registry, project, folder, settings, name = 'node', timeoutMs = 30_000, program } =
      checked('the options', options, ['registry', 'project', 'folder', 'settings', 'name', 'timeoutMs', 'program'])
    const args = [
      ...(this instanceof Host ? ['--host-key'] : []),
      ...(registry === undefined ? [] : ['--registry', path.resolve(registry)]),
      ...(settings ? ['--settings', JSON.stringify(checked('`settings`', settings))] : []),
    ]
    const server = new Server({ command: () => [program ?? findProgram(), 'serve', ...args], timeoutMs })
    links.set(this, { server, name, place: placeOf({ project, folder: project === undefined ? (folder ?? '.') : folder }) })
  }

  /**
   * Returns a handle for another place, which shares this one's program.
   * @param {Place} place
   * @returns {this}
   */
  at(place) {
    checked('the place', place, ['project', 'folder'])
    return handleOn(Object.getPrototypeOf(this), { ...linkOf(this), place: placeOf(place) })
  }

  /**
   * Returns what bears on the prompt and the files.
   * @param {string} prompt
   * @param {Asking} [asking]
   * @returns {Promise<Recall>}
   */
  async recall(prompt, asking) {
    return ask(this, 'recall', prompt, asking)
  }

  /**
   * Returns the text for one model call: the pinned memories, and then those of `recall`. Do not store it.
   * @param {string} prompt
   * @param {Asking} [asking]
   * @returns {Promise<string>}
   */
  async context(prompt, asking) {
    /** @type {{ parts: { text: string }[] }} */
    const { parts } = await ask(this, 'update', prompt, asking)
    return parts.map(part => part.text).join('')
  }

  /**
   * Says whether a memory is served and, if not, what to do.
   * @param {string} id
   * @param {string} [prompt]
   * @returns {Promise<Verdict>}
   */
  why(id, prompt) {
    return call(this, 'why', { id, prompt })
  }

  /**
   * Puts a model's proposal in quarantine.
   * @param {string} text
   * @param {{ triggers?: string[], paths?: string[] }} [cues]
   * @returns {Promise<Captured>}
   */
  async propose(text, cues = {}) {
    const { triggers, paths } = checked('the cues', cues, ['triggers', 'paths'])
    return act(this, 'propose', { candidate: { text, triggers, paths } })
  }

  /**
   * Does the same as a model's tool: it is refused while many wait, and its answer gives nothing away.
   * @param {string} text
   * @param {{ session: string }} options
   * @returns {Promise<string>}
   */
  async suggest(text, options) {
    const { session } = checked('the options', options, ['session'])
    return (await call(this, 'suggest', { arguments: { text }, session })).text
  }

  /** Ends the program. A later call starts it again. */
  close() {
    return linkOf(this).server.close()
  }
}

/** Also captures, promotes and revokes, with an unattended key that it makes beside a new registry. */
export class Host extends Reader {
  /**
   * Returns the handle for code that a model can drive.
   * @returns {Reader}
   */
  reader() {
    return handleOn(Reader.prototype, linkOf(this))
  }

  /**
   * Puts a memory in quarantine.
   * @param {string} text
   * @param {Fields} [fields]
   * @returns {Promise<Captured>}
   */
  async capture(text, fields = {}) {
    return act(this, 'capture', { candidate: { ...checked('the fields', fields), text }, partial: true })
  }

  /**
   * Signs a memory. Give the `digest` that a person was shown; `supersede` needs it.
   * @param {string} id
   * @param {{ approved: boolean, digest?: string, supersede?: string[] }} terms
   * @returns {Promise<Approved>}
   */
  async promote(id, terms) {
    return act(this, 'promote', { ...checked('the terms', terms, ['approved', 'digest', 'supersede']), id })
  }

  /**
   * Signs a promoted memory again, with a new review date.
   * @param {string} id
   * @param {{ approved: boolean, digest: string, reviewBy?: string, expiresAt?: string }} terms
   * @returns {Promise<Approved>}
   */
  async renew(id, terms) {
    return act(this, 'renew', { ...checked('the terms', terms, ['approved', 'digest', 'reviewBy', 'expiresAt']), id })
  }

  /**
   * Takes a memory back, from the next recall. One that is still in quarantine is rejected.
   * @param {string} id
   * @param {string} reason
   * @returns {Promise<Withdrawn>}
   */
  revoke(id, reason) {
    return act(this, 'revoke', { id, reason })
  }

  /**
   * Removes a memory's content for good.
   * @param {string} id
   * @param {string} reason
   * @returns {Promise<Withdrawn>}
   */
  erase(id, reason) {
    return act(this, 'erase', { id, reason })
  }

  /**
   * Lists this place's memories. Keep them out of prompts: they are not all approved.
   * @param {Status} [status]
   * @returns {Promise<Memory[]>}
   */
  async memories(status) {
    return (await call(this, 'list', { status })).memories
  }
}

/** @type {(place: { project?: string, folder?: string }) => Link['place']} */
function placeOf({ project, folder }) {
  if (typeof project === 'string' && folder === undefined) return { project }
  if (folder !== undefined && project === undefined) return { cwd: path.resolve(folder) }
  throw new TypeError('give either `project` or `folder`')
}

/** @type {(prototype: object, link: Link) => any} */
function handleOn(prototype, link) {
  const handle = Object.create(prototype)
  links.set(handle, link)
  return handle
}

/** @param {Reader} handle */
const linkOf = handle => /** @type {Link} */ (links.get(handle))

/** @type {(handle: Reader, method: string, params: object) => Promise<any>} */
function call(handle, method, params) {
  const { server, place } = linkOf(handle)
  return server.call(method, { ...params, ...place })
}

/** @type {typeof call} */
const act = (handle, method, params) => call(handle, method, { ...params, actor: linkOf(handle).name })

/** @type {(handle: Reader, method: string, prompt: string, asking?: Asking) => Promise<any>} */
const ask = (handle, method, prompt, asking = {}) =>
  call(handle, method, { ...checked('the options', asking, ['files', 'budget', 'session']), prompt, host: linkOf(handle).name })
