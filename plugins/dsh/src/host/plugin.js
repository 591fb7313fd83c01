// What any plugin needs of dsh: optional services, disposal, and a way to reach the person.

/** @import { Context } from '@deepseek-ai/cordis' */

/**
 * The headless profile has no web connection, and a refusal by the host must not take the rest down.
 * @param {Context} ctx
 * @param {string} service
 * @param {string} feature
 * @param {(ctx: Context) => unknown} register
 */
export function whenAvailable(ctx, service, feature, register) {
  ctx.inject([service], scoped => {
    try {
      register(scoped)
    } catch (error) {
      tellPerson(`${feature} is not available: ${error}`)
    }
  })
}

/**
 * @param {Context} ctx
 * @param {() => Promise<unknown>} dispose
 */
export function onDisposal(ctx, dispose) {
  ctx.effect(() => async () => void (await dispose()))
}

/**
 * dsh shows its logger to nobody, and a message in the session would go to the model.
 * @param {string} text
 */
export function tellPerson(text) {
  process.stderr.write(`governed-memory: ${text}\n`)
}

const told = new Set()

/**
 * A listener that throws fails the turn.
 * @template T
 * @param {() => Promise<T>} work
 */
export function withoutFailing(work) {
  return work().catch(error => {
    const text = `this release of dsh is not understood: ${error}`
    if (!told.has(text)) tellPerson(text)
    told.add(text)
  })
}
