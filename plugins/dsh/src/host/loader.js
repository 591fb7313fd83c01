// Asks dsh about instruction files: which its loader finds, what it would load, and what a chat has been sent.

/** @import { Context } from '@deepseek-ai/cordis' */
/** @import { SessionEvent } from '@deepseek-ai/dsh-session' */
import { deedsOf } from './deeds.js'
import { instructionsIn, isInstructions } from './loaded.js'
import { userMessages, workingDirectory } from './session.js'

/**
 * @typedef {object} Delivery What was sent, or would be. Files go by the names that dsh shows.
 * @property {string} folder
 * @property {Map<string, { truncatedTo?: number }>} sent
 * @property {Set<string>} omitted Those that the budget left out.
 * @property {Chat} [chat] Without one, it is a forecast.
 */

/**
 * @typedef {object} Chat
 * @property {string[]} touched
 * @property {number} answeredAt When the model last answered.
 * @property {boolean} hasNoLoader Whether it got that far without a word from the loader.
 */

const loader = () => import('@deepseek-ai/dsh-agent-instructions')

/**
 * Returns the files from the project's root down to a folder, after the person's own.
 * @param {string} cwd
 */
export async function discover(cwd) {
  return (await loader()).discoverBaselineInstructionFiles({ cwd })
}

/**
 * @param {Context} ctx
 * @param {string} folder
 * @param {number} maxBytes
 * @returns {Promise<Delivery>}
 */
export async function forecast(ctx, folder, maxBytes) {
  // Without dsh's own file system, the loader would accept encodings that it refuses in a chat.
  const loaded = await (await loader()).loadBaselineInstructions({ cwd: folder, maxBytes }, ctx.get('fs'))
  const names = (await discover(folder)).map(file => file.displayPath)
  const omitted = new Set(maxBytes === 0 ? names : loaded?.omitted.map(file => file.displayPath))
  const sent = new Map()
  for (const name of names) {
    const truncatedTo = loaded?.truncated.find(file => file.displayPath === name)?.includedBytes
    if (truncatedTo === 0) omitted.add(name)
    else if (loaded?.text.includes(`Instructions from: ${name}\n`)) sent.set(name, { truncatedTo })
  }
  return { folder, sent, omitted }
}

/**
 * Returns nothing for a chat that has not begun.
 * @param {Context} ctx
 * @param {any} sessionId
 * @returns {Promise<Delivery | undefined>}
 */
export async function deliveryTo(ctx, sessionId) {
  /** @type {{ session: { cwd: string }, events: SessionEvent[] }} A chat may be on the screen and not in memory. */
  const { session: header, events } = await ctx.get('sessionQuery').readSurface(sessionId)
  const messages = userMessages(events)
  if (messages.length === 0) return undefined

  const live = ctx.get('sessions')?.get(sessionId)
  const answeredAt = events.findLast(({ type }) => type === 'assistant/message')?.time ?? 0
  // What a compaction removes is sent again with the next request.
  const isRewritten = events.some(event => event.time > answeredAt && Object(event).surfaceOp !== 'append')
  const hasNoLoader = answeredAt > 0 && !isRewritten && !messages.some(isInstructions)
  return {
    folder: live ? workingDirectory(ctx, live) : header.cwd,
    ...instructionsIn(messages),
    chat: { touched: live ? deedsOf(live).touched : [], answeredAt, hasNoLoader },
  }
}
