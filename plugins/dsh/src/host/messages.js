// Our own messages in a session: how they are made, found and replaced.

/** @import { Session, SessionEvent, UserMessage } from '@deepseek-ai/dsh-session' */
import { randomUUID } from 'node:crypto'
import { createRequire } from 'node:module'
import { reader, visibleEvents } from './session.js'

const PLUGIN = 'dsh-governed-memory'

/** @typedef {{ name: string, text: string }} Section */

/**
 * The source has no keys of our own, since later releases refuse to open a log that has any.
 * @param {Section[]} sections
 * @returns {UserMessage}
 */
export function message(sections) {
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

/** @param {{ kind: string, plugin?: string }} source */
export function isOurs(source) {
  return source.kind === `plugin:${PLUGIN}` || (source.kind === 'plugin' && source.plugin === PLUGIN)
}

/** @param {SessionEvent} event */
function ourSections(event) {
  const source = event.type === 'user/message' ? event.data.source : undefined
  return source && isOurs(source) && 'sections' in source ? source.sections : undefined
}

/** @param {Session} session */
export function ourMessages(session) {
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

/** @type {WeakMap<Session, { read: number, names: Set<string> }>} The log only grows, so each event is read once. */
const logs = new WeakMap()

/** @param {Session} session */
export function sectionsEverSent(session) {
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
