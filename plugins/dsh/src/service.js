// `ctx.governedMemory`, for plugins that a person installed. Each method rejects with a `GovmemError`.

/** @import { Govmem } from './govmem.js' */

/**
 * Any further parameters of the method in docs/serve.md. `cwd` or `project` names the place.
 * @typedef {Record<string, unknown>} Options
 */

/**
 * @param {Govmem} keyless
 * @param {Govmem} trusted Holds the host's key.
 */
export function trustedService(keyless, trusted) {
  return {
    /** @type {(candidate: object, actor: string, options?: Options) => Promise<object>} */
    capture: (candidate, actor, options) => trusted.call('capture', { ...options, candidate, actor }),
    /** @type {(id: string, approved: boolean, actor: string, options?: Options) => Promise<object>} */
    promote: (id, approved, actor, options) => trusted.call('promote', { ...options, id, approved, actor }),
    /** @type {(id: string, actor: string, options?: Options) => Promise<object>} */
    revoke: (id, actor, options) => trusted.call('revoke', { ...options, id, actor }),
    /** @type {(options?: Options) => Promise<object[]>} */
    list: async options => (await trusted.call('list', { ...options })).memories,
    /** @type {(options?: Options) => Promise<object>} */
    verify: options => trusted.call('verify', { ...options }),
    /** @type {(prompt: string, options?: Options) => Promise<object>} */
    recall: (prompt, options) => keyless.call('recall', { ...options, prompt }),
    /** @type {(id: string, prompt?: string, options?: Options) => Promise<object>} */
    why: (id, prompt, options) => keyless.call('why', { ...options, id, prompt }),
  }
}
