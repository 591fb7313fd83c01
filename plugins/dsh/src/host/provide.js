// Offers a service to other plugins.

/** @import { Context, Fiber } from '@deepseek-ai/cordis' */

/**
 * Refuses the plugins that dsh mounts from a conversation, whose code a model has written.
 * @param {Context} ctx
 * @param {string} name
 * @param {Record<string, (...args: any[]) => Promise<unknown>>} methods
 */
export function provide(ctx, name, methods) {
  // With a tracker, Cordis sets `this.ctx` to the context of whoever calls.
  /** @type {Record<string | symbol, unknown>} */
  const service = { ctx, [Symbol.for('cordis.tracker')]: { property: 'ctx' } }
  for (const [method, call] of Object.entries(methods)) {
    /** @type {(this: { ctx?: Context } | undefined, ...args: unknown[]) => Promise<unknown>} */
    service[method] = async function (...args) {
      if (this?.ctx && isMountedByModel(this.ctx.fiber)) throw new Error(`${name} is only for plugins that a person installed`)
      return call(...args)
    }
  }
  ctx.provide(name, service)
}

/**
 * @param {Fiber} fiber
 * @returns {boolean}
 */
function isMountedByModel(fiber) {
  return fiber.name === 'cordis-dynamic' || (fiber.parent.fiber !== fiber && isMountedByModel(fiber.parent.fiber))
}
