// The calls into dsh from the host half. Where its releases differ, this file finds out which it has.
// It was run against 0.1.0-rc.8; the branches for later releases follow other plugin authors' reports.

/** @import { Context, Fiber } from '@deepseek-ai/cordis' */
/** @import { Session, SessionEvent, UserMessage } from '@deepseek-ai/dsh-session' */
/** @import {} from '@deepseek-ai/dsh-agent' */
/** @import {} from '@deepseek-ai/dsh-client-connection' */
/** @import {} from '@deepseek-ai/dsh-commands' */
/** @import {} from '@deepseek-ai/dsh-tools' */
/** @import {} from '@deepseek-ai/dsh-workspace' */
import { randomUUID } from 'node:crypto'
import { createRequire } from 'node:module'
import path from 'node:path'
import { filesIn } from './instructions.js'

const PLUGIN = 'dsh-governed-memory'
const CHANNEL = '/governed-memory'
const FILE_TOOLS = new Set(['read', 'write', 'edit', 'str_replace_editor'])
/** A folder may have more memories than one step can bring, so its file is named again at the next. */
const MAX_TOUCHED = 32
export const SHELL_TOOLS = new Set(['bash', 'pwsh'])

/** @typedef {{ name: string, text: string }} Section */

/**
 * A step that is about to call the model.
 * @typedef {object} Step
 * @property {string | undefined} folder
 * @property {string} prompt The latest, which may be several steps old.
 * @property {string[]} touched The latest files that tools have read or written.
 * @property {string[]} commands Those that the shell was asked to run since the last step.
 * @property {string | undefined} failure What the last of them to fail has printed.
 * @property {{ file: string, text: string }[]} loaded The instruction files that the model can see.
 * @property {string[]} sentBefore The names of all the sections that we ever sent, the latest last.
 * @property {() => { sections: readonly Section[], replace(sections: Section[]): void }[]} ourMessages
 *   Those that the model can still see.
 */

/**
 * Calls `prepare` before each request of an agent, and appends what it returns as one message.
 * @param {Context} ctx
 * @param {(step: Step) => Promise<Section[]>} prepare
 */
export function beforeEachStep(ctx, prepare) {
  /** @type {WeakMap<Session, Pick<Step, 'touched' | 'commands' | 'failure'>>} */
  const deeds = new WeakMap()
  /** @param {Session} session */
  const deedsOf = session => deeds.get(session) ?? { touched: [], commands: [], failure: undefined }
  ctx.on('tools/result', ({ name, arguments: given, agent }, result) => {
    if (!agent) return
    const [done, { file_path: named, path: otherwise, command }] = [deedsOf(agent.session), Object(given)]
    if (FILE_TOOLS.has(name) && !result.isError && typeof (named ?? otherwise) === 'string') {
      const file = path.resolve(agent.session.header.cwd ?? '', named ?? otherwise)
      done.touched = [...done.touched.filter(other => other !== file), file].slice(-MAX_TOUCHED)
    } else if (SHELL_TOOLS.has(name) && typeof command === 'string') {
      done.commands.push(command)
      if (!result.isError && Object(result.value).exitCode) done.failure = textOf(result.content)
    }
    deeds.set(agent.session, done)
  })

  /** @type {(session: Session, entering: UserMessage[], signal: AbortSignal) => Promise<UserMessage[]>} */
  const news = async (session, entering, signal) => {
    const done = deedsOf(session)
    deeds.set(session, { touched: done.touched, commands: [], failure: undefined })
    const isAsked = entering.some(({ source }) => source.kind === 'user')
    const step = {
      ...done,
      failure: isAsked ? undefined : done.failure,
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
  const visible = visibleEvents(session).flatMap(event => (event.type === 'user/message' ? [event.data] : []))
  const instructions = [...visible, ...entering].filter(({ source }) => String(source.kind) === 'agent-instructions')
  return filesIn(instructions.flatMap(({ content, source }) => {
    const names = (Object(source).changes ?? []).map((/** @type {{ path: string }} */ change) => change.path)
    return content.map(block => ({ text: textOf([block]), names }))
  }))
}

/** @param {readonly UserMessage['content'][number][]} content */
export function textOf(content) {
  return content.flatMap(block => (block.type === 'text' ? [block.text] : [])).join('\n')
}

/**
 * A listener that throws fails the turn.
 * @template T
 * @param {() => Promise<T>} work
 */
function withoutFailing(work) {
  return work().catch(error => tellPersonOnce(`this release of dsh is not understood: ${error}`))
}

/** @type {WeakMap<Session, { read: number, names: Set<string> }>} The log only grows, so each event is read once. */
const logs = new WeakMap()

/** @param {Session} session */
function sectionsEverSent(session) {
  const [log, eventAt] = [logs.get(session) ?? { read: 0, names: new Set() }, reader(session)]
  for (; log.read < session.seq; log.read++) {
    for (const { name } of ourSections(eventAt(log.read)) ?? []) {
      log.names.delete(name)
      log.names.add(name)
    }
  }
  logs.set(session, log)
  return [...log.names]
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
    typed = visibleEvents(session).flatMap(event => (event.type === 'user/message' ? [event.data] : [])).filter(isPrompt).slice(-1)
  }
  if (typed.length > 0) prompts.set(session, textOf(typed.flatMap(({ content }) => content)))
  return prompts.get(session) ?? ''
}

/**
 * From 0.1.2 a session has `eventAt` in place of `events`.
 * @param {Session} session
 * @returns {(seq: number) => SessionEvent}
 */
function reader(session) {
  const later = /** @type {{ eventAt?(seq: number): SessionEvent }} */ (session)
  const events = later.eventAt ? [] : session.events
  return seq => later.eventAt?.(seq) ?? events[seq]
}

/** @param {Session} session */
function visibleEvents(session) {
  return session.surface.nodes.map(reader(session))
}

/** @param {SessionEvent} event */
function ourSections(event) {
  const source = event.type === 'user/message' ? event.data.source : undefined
  return source && isOurs(source) && 'sections' in source ? source.sections : undefined
}

/** @param {Session} session */
function ourMessages(session) {
  return visibleEvents(session).flatMap(event => {
    const sections = ourSections(event)
    return sections ? [{ sections, replace: (/** @type {Section[]} */ next) => replace(session, event.seq, next) }] : []
  })
}

/**
 * @param {Session} session
 * @param {number} seq
 * @param {Section[]} sections
 */
function replace(session, seq, sections) {
  /** @param {any} range */
  const append = range =>
    session.append('user/message', message(sections), { surfaceOp: { op: 'replace', ...range }, sourceEventSeqs: [seq] })
  try {
    append({ start: seq, end: seq })
  } catch {
    // From 0.1.5. A refused append changes nothing.
    append({ startSeq: seq, endSeq: seq })
  }
}

/** @param {{ kind: string, plugin?: string }} source */
function isOurs(source) {
  return source.kind === `plugin:${PLUGIN}` || (source.kind === 'plugin' && source.plugin === PLUGIN)
}

/**
 * The source has no keys of our own, since later releases refuse to open a log that has any.
 * @param {Section[]} sections
 * @returns {UserMessage}
 */
function message(sections) {
  const origin = namesPluginsInKind() ? { kind: `plugin:${PLUGIN}` } : { kind: 'plugin', plugin: PLUGIN }
  const content = [{ type: 'text', text: sections.map(section => section.text).join('') }]
  return /** @type {any} */ ({ id: randomUUID(), role: 'user', content, source: { ...origin, form: 'snapshot', sections } })
}

/** From 0.1.7 a plain `plugin` kind fails the turn. Nothing shows that beforehand but the version. */
function namesPluginsInKind() {
  try {
    const { version } = createRequire(import.meta.url)('@deepseek-ai/dsh-agent/package.json')
    return version.localeCompare('0.1.7', 'en', { numeric: true }) >= 0
  } catch {
    return false
  }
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

/**
 * Leaves our messages out of the requests that dsh makes for itself: a summary, or a title.
 * @param {Context} ctx
 */
export function hideFromSummaries(ctx) {
  ctx.on('llm/stream', function (request, next) {
    const messages = request.purpose ? request.messages.filter(({ source }) => !(source && isOurs(source))) : request.messages
    // A request may be frozen, so a copy goes the whole way in its place.
    return messages.length === request.messages.length ? next() : this.stream({ ...request, messages })
  }, { prepend: true })
}

/**
 * Offers methods to other plugins, but for those that a model mounts with the `cordis` preset's tools.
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

/**
 * @typedef {object} Command
 * @property {string} name
 * @property {string} description
 * @property {string} hint
 * @property {(input: string, place: { cwd?: string, session: string }) => Promise<{ ok: boolean, text: string }>} run
 */

/**
 * @param {Context} ctx
 * @param {Command} command
 */
export function addCommand(ctx, { name, description, hint, run }) {
  whenAvailable(ctx, 'commands', `/${name}`, ({ commands }) =>
    commands.register({
      name,
      description,
      input: { hint },
      // The input may hold a secret that is about to be refused, and must not reach the session's log either.
      recordInput: false,
      async handler({ agent: { session }, rawInput }) {
        const { ok, text } = await run(rawInput, { cwd: session.header.cwd, session: session.header.id })
        return { kind: ok ? 'success' : 'error', text }
      },
    }),
  )
}

/**
 * Nothing authenticates these routes: the agent's shell can call them.
 * @param {Context} ctx
 * @param {Map<string, (payload: Record<string, unknown>) => Promise<unknown>>} routes
 */
export function addRoutes(ctx, routes) {
  whenAvailable(ctx, 'connection', 'the Memory page', ({ connection }) =>
    connection.rpc.handle(CHANNEL, async (endpoint, payload) => {
      try {
        const route = routes.get(endpoint)
        if (!route) throw new Error(`there is no route \`${endpoint}\``)
        return { ok: true, value: await route(Object(payload)) }
      } catch (error) {
        return { ok: false, error: { code: 'internal', message: error instanceof Error ? error.message : String(error), details: {} } }
      }
    }, { authority: 'loopback' }),
  )
}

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
 * @returns {{ id: string, title: string, path: string, sessionIds: readonly string[] }[]}
 */
export function workspaces(ctx) {
  const known = ctx.get('workspaceRegistry')?.list() ?? []
  return known.map(({ id, title, path, sessionIds }) => ({ id, title, path, sessionIds }))
}

/**
 * Asks the host's own loader which instruction files it finds from a folder, and which of them it keeps.
 * @param {string} cwd
 * @param {number} maxBytes
 */
export async function instructionFiles(cwd, maxBytes) {
  const loader = await import('@deepseek-ai/dsh-agent-instructions')
  const found = await loader.discoverBaselineInstructionFiles({ cwd })
  const { text = '', omitted = [], truncated = [] } = (await loader.loadBaselineInstructions({ cwd, maxBytes })) ?? {}
  return found.map(({ absolutePath, displayPath }) => {
    const truncatedTo = truncated.find(file => file.displayPath === displayPath)?.includedBytes
    const overBudget = omitted.some(file => file.absolutePath === absolutePath) || maxBytes === 0
    // A copy of a sibling, or a file over the loader's own limit, is neither loaded nor among those omitted.
    const included = !overBudget && (truncatedTo === undefined ? text.includes(`Instructions from: ${displayPath}\n`) : truncatedTo > 0)
    return { absolutePath, displayPath, included, overBudget, truncatedTo }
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

/** @param {string} text */
function tellPersonOnce(text) {
  if (!told.has(text)) tellPerson(text)
  told.add(text)
}
