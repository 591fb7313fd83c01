// The moments at which we speak: before each request of an agent, and before each of its commands.

/** @import { Context } from '@deepseek-ai/cordis' */
/** @import { Session, SessionEvent, UserMessage } from '@deepseek-ai/dsh-session' */
/** @import {} from '@deepseek-ai/dsh-agent' */
/** @import { Deeds } from './deeds.js' */
/** @import { Section } from './messages.js' */
import { SHELL_TOOLS, takeDeeds, watchDeeds } from './deeds.js'
import { instructionsIn } from './loaded.js'
import { message, ourMessages, sectionsEverSent } from './messages.js'
import { withoutFailing } from './plugin.js'
import { textOf, userMessages, visibleEvents } from './session.js'

/**
 * @typedef {object} Conversation
 * @property {string} id
 * @property {string | undefined} folder Where it began, which decides its project.
 * @property {string} prompt The latest, which may be several steps old.
 * @property {{ file: string, text: string }[]} loaded The instruction files that the model can see.
 * @property {string[]} sentBefore The names of all the sections that we ever sent, the latest last.
 * @property {() => { sections: readonly Section[], replace(sections: Section[]): void }[]} ourMessages
 *   Those that the model can still see.
 */

/** @typedef {Conversation & Deeds} Step A step that is about to call the model. */

/**
 * Calls `prepare` before each request of an agent, and appends what it returns as one message.
 * @param {Context} ctx
 * @param {(step: Step) => Promise<Section[]>} prepare
 */
export function beforeEachStep(ctx, prepare) {
  watchDeeds(ctx)

  /** @type {(session: Session, entering: UserMessage[], signal: AbortSignal) => Promise<UserMessage[]>} */
  const news = async (session, entering, signal) => {
    const done = takeDeeds(session)
    const isAsked = entering.some(({ source }) => source.kind === 'user')
    const step = {
      ...done,
      failure: isAsked ? undefined : done.failure,
      id: session.header.id,
      folder: session.header.cwd,
      prompt: latestPrompt(session, entering),
      loaded: loadedFiles(session, entering),
      sentBefore: sectionsEverSent(session),
      ourMessages: () => ourMessages(session),
    }
    const sections = (await unlessAborted(prepare(step), signal)) ?? []
    return sections.length === 0 ? [] : [message(sections)]
  }

  ctx.on('agent/pre-step', async ({ agent: { session }, step, signal }, next) => {
    const decision = await next()
    const added = await withoutFailing(async () =>
      decision.kind === 'enter' && callsTheModel(session, step, decision.messages) ? news(session, decision.messages, signal) : [],
    )
    return decision.kind === 'enter' && added?.length ? { ...decision, messages: [...decision.messages, ...added] } : decision
    // Outermost, so that the instruction files which enter with this step are seen.
  }, { prepend: true })

  // dsh retries inside the step, perhaps after a long wait, or after a compaction that took our messages away.
  ctx.on('agent/request-error', async ({ agent: { session }, signal }, next) => {
    const action = await next()
    await withoutFailing(async () => {
      if (action?.kind !== 'retry') return
      for (const added of await news(session, [], signal)) session.append('user/message', added, { surfaceOp: 'append' })
    })
    return action
  }, { prepend: true })
}

/**
 * Calls `object` before each shell command, which is denied if that returns a reason. It never allows one.
 * @param {Context} ctx
 * @param {(call: Pick<Step, 'folder' | 'loaded' | 'sentBefore'> & { session: object, command: string }) => Promise<string | undefined>} object
 */
export function beforeEachCommand(ctx, object) {
  ctx.on('tools/pre-execute', async ({ name, arguments: given, agent, signal }, next) => {
    const { command } = Object(given)
    if (!agent || !SHELL_TOOLS.has(name) || typeof command !== 'string') return next()
    const { session } = agent
    const reason = await withoutFailing(async () => {
      const known = { folder: session.header.cwd, loaded: loadedFiles(session, []), sentBefore: sectionsEverSent(session) }
      return unlessAborted(object({ ...known, session, command }), signal)
    })
    return reason ? { kind: 'deny', reason } : next()
  })
}

/**
 * @param {Session} session
 * @param {UserMessage[]} entering
 */
function loadedFiles(session, entering) {
  const { sent } = instructionsIn([...userMessages(visibleEvents(session)), ...entering])
  return [...sent].map(([file, { text }]) => ({ file, text }))
}

/**
 * Without new input, only a tool's result leads to another call. A message of ours must not cause one.
 * @param {Session} session
 * @param {number} step
 * @param {UserMessage[]} entering
 */
function callsTheModel(session, step, entering) {
  const isOwnTurn = (/** @type {SessionEvent} */ event) => event.type !== 'user/message'
  return entering.length > 0 || (step > 1 && visibleEvents(session).findLast(isOwnTurn)?.type !== 'assistant/message')
}

/** @type {WeakMap<Session, string>} Outlives a compaction that removes the prompt. */
const prompts = new WeakMap()

/**
 * @param {Session} session
 * @param {UserMessage[]} entering
 */
function latestPrompt(session, entering) {
  const isPrompt = (/** @type {UserMessage} */ { source }) => source.kind === 'user'
  let typed = entering.filter(isPrompt)
  if (typed.length === 0 && !prompts.has(session)) {
    typed = userMessages(visibleEvents(session)).filter(isPrompt).slice(-1)
  }
  // dsh 0.2 follows a subagent's task with a paragraph on how to report, beside which no memory would seem relevant.
  const blocks = session.header.origin === 'subagent' ? 1 : Infinity
  if (typed.length > 0) prompts.set(session, textOf(typed.flatMap(({ content }) => content.slice(0, blocks))))
  return prompts.get(session) ?? ''
}

/**
 * @template T
 * @param {Promise<T>} work
 * @param {AbortSignal} signal
 * @returns {Promise<T | undefined>}
 */
function unlessAborted(work, signal) {
  return new Promise((resolve, reject) => {
    const stop = () => resolve(undefined)
    if (signal.aborted) stop()
    signal.addEventListener('abort', stop, { once: true })
    work.then(resolve, reject).finally(() => signal.removeEventListener('abort', stop))
  })
}
