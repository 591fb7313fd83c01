// Keeps memories out of the copies that dsh makes of a conversation, where no retraction could reach them.

/** @import { Context } from '@deepseek-ai/cordis' */
/** @import { Session } from '@deepseek-ai/dsh-session' */
import { isOurs } from './messages.js'
import { whenAvailable } from './plugin.js'
import { reader } from './session.js'

const LEFT_OUT = '(left out by governed-memory)'

/** @typedef {{ type: string, seq: number, data: any }} UploadedEvent */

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
 * Blanks our messages, and the replies to our command, in the session log that dsh 0.2 adds to its requests.
 * It sends old events again after a failed request and in a fork, when their memories may have been withdrawn.
 * @param {Context} ctx
 * @param {string} command
 */
export function hideFromUploads(ctx, command) {
  whenAvailable(ctx, 'deepseekLlmApiExtensions', 'keeping memories out of the uploaded log', scoped => {
    // dsh has no event for this, so the method that gathers a request's extra fields is wrapped.
    const extensions = scoped.get('deepseekLlmApiExtensions')
    const { prepare } = extensions
    /** @param {{ sessionId?: any }} request */
    extensions.prepare = async request => {
      const prepared = await prepare.call(extensions, request)
      const log = prepared.fields.dsh_session_log
      if (!log) return prepared
      const session = ctx.get('sessions')?.get(request.sessionId)
      const events = log.events.map((/** @type {UploadedEvent} */ event) => blanked(event, session, command))
      return { ...prepared, fields: { ...prepared.fields, dsh_session_log: { ...log, events } } }
    }
    scoped.effect(() => () => void (extensions.prepare = prepare))
  })
}

/**
 * @param {UploadedEvent} event
 * @param {Session | undefined} session
 * @param {string} command
 * @returns {UploadedEvent}
 */
function blanked(event, session, command) {
  const { type, data } = event
  if (type === 'user/message' && isOurs(data.source)) {
    const source = { ...data.source, sections: [{ name: 'frame', text: LEFT_OUT }] }
    return { ...event, data: { ...data, source, content: [{ type: 'text', text: LEFT_OUT }] } }
  }
  const isOurReply = type === 'command/done' && session && commandOf(event, session) === command
  return isOurReply ? { ...event, data: { ...data, text: LEFT_OUT } } : event
}

/**
 * A reply does not name its command, whose own event may have gone with an earlier request.
 * @param {UploadedEvent} reply
 * @param {Session} session
 */
function commandOf(reply, session) {
  const eventAt = reader(session)
  for (let seq = reply.seq - 1; seq >= 0; seq--) {
    const { type, data } = /** @type {UploadedEvent} */ (eventAt(seq))
    if (type === 'command/run' && data.commandId === reply.data.commandId) return data.name
  }
}
