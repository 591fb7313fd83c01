// Reads a session: what the model can see of it, and where it works.

/** @import { Context } from '@deepseek-ai/cordis' */
/** @import { Session, SessionEvent, UserMessage } from '@deepseek-ai/dsh-session' */

/**
 * dsh 0.1.0 has `events` in place of `eventAt`.
 * @param {Session} session
 * @returns {(seq: number) => SessionEvent}
 */
export function reader(session) {
  const later = /** @type {{ eventAt?(seq: number): SessionEvent }} */ (session)
  const events = later.eventAt ? [] : session.events
  return seq => later.eventAt?.(seq) ?? events[seq]
}

/** @param {Session} session */
export function visibleEvents(session) {
  return session.surface.nodes.map(reader(session))
}

/** @param {readonly SessionEvent[]} events */
export function userMessages(events) {
  return events.flatMap(event => (event.type === 'user/message' ? [event.data] : []))
}

/** @param {readonly UserMessage['content'][number][]} content */
export function textOf(content) {
  return content.flatMap(block => (block.type === 'text' ? [block.text] : [])).join('\n')
}

/**
 * Where the session's relative paths start. The model can move it anywhere, so it never chooses the project: that is
 * always `header.cwd`, where the person began.
 * @param {Context} ctx
 * @param {Session} session
 * @returns {string}
 */
export function workingDirectory(ctx, session) {
  return ctx.get('workingDirectory')?.get(session) ?? session.header.cwd ?? ''
}
