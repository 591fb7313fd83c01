// Every call of the browser half into dsh.

/** @import { ComponentType } from 'react' */
import { STYLES } from './styles.js'
import { WORDS } from './words.js'

const ID = 'governed-memory'
/** Where the routes are: on dsh 0.2, and on 0.1.0. */
const ADDRESSES = [{ channel: '/api', prefix: `${ID}/` }, { channel: `/${ID}`, prefix: '' }]

/** @type {any} dsh's client context. */
let ctx
let addresses = ADDRESSES

/**
 * @param {any} context
 * @param {Record<string, ComponentType<any>>} seats The components, by the slots that they go in.
 */
export function mount(context, seats) {
  ctx = context
  const [en, zh] = [0, 1].map(language => Object.fromEntries(Object.entries(WORDS).map(([key, words]) => [key, words[language]])))
  ctx.effect(() => ctx.locale.register(ID, { en, zh }))
  ctx.effect(() => {
    const style = document.head.appendChild(Object.assign(document.createElement('style'), { textContent: STYLES }))
    return () => style.remove()
  })
  for (const [name, component] of Object.entries(seats)) {
    ctx.slots.inject(name, () => ctx.slots.register({ name, id: ID, order: 50, locale: ID, label: () => t('title') }, component))
  }
}

/** @type {(key: string, values?: Record<string, unknown>) => string} */
export const t = (key, values) => ctx.locale.bind(ID)(key, values)

/**
 * Calls a route of the host half. The first address that answers is kept.
 * @param {string} route
 * @param {object} payload
 * @returns {Promise<any>}
 */
export async function call(route, payload) {
  let failure
  for (const address of addresses) {
    const result = await ctx.connection.rpc.call(address.channel, address.prefix + route, payload)
      .catch((/** @type {unknown} */ error) => void (failure ??= error))
    if (!result) continue
    addresses = [address]
    if (!result.ok) throw new Error(result.error.message)
    return result.value
  }
  throw failure
}

/** @typedef {{ kind: 'success' | 'error', text?: string }} Reply */

/**
 * @param {(sessionId: string, name: string, reply: Reply) => void} listen Hears each command that is typed in this tab.
 * @returns {() => void} Stops listening.
 */
export function onCommand(listen) {
  return ctx.on('command/executed', listen)
}

/**
 * @typedef {{ current?: string, byId: Record<string, { id: string, retainedBy?: { mainView?: number } }> }} Sessions
 * @typedef {(select: (sessions: Sessions) => string | undefined) => string | undefined} UseSessions
 */

/**
 * Picks the chat that is open. Only dsh 0.1.0 has `current`.
 * @param {Sessions} sessions
 */
export function openChat({ current, byId }) {
  return current ?? Object.values(byId).find(({ retainedBy }) => retainedBy?.mainView)?.id
}
