// Takes revoked memories out of what govmem's hooks have sent to Claude Code. `govmem uninstall claude` removes it.

/** @typedef {{ text: string | null }} Attachment */
/** @typedef {{ deny?: string, additionalContext?: string[] }} Verdict */
/**
 * @typedef {object} Engine
 * @property {{ id(): Promise<string>, cwd(): Promise<string> }} session
 * @property {{ invalidate(event: string): unknown }} ui
 * @property {{ run(command: string[], options: { stdin: string }): Promise<{ stdout: string }> }} process
 */
/**
 * @template Result
 * @typedef {($: Engine, event: object, next: (event: object) => Promise<Result>) => Promise<Result>} Handler
 */

/** @type {{ hook: string[] }} */
const { hook } = JSON.parse('SETUP')
const OPENING = /\[(Reviewed|Pinned) notes from memory, for reference\]/

/** @type {Handler<Attachment>} */
async function rewrite($, event, next) {
  const attachment = await next(event)
  if (!attachment.text || !OPENING.test(attachment.text)) return attachment
  const asked = { hook_event_name: 'Rewrite', session_id: await $.session.id(), cwd: await $.session.cwd(), texts: [attachment.text] }
  const { stdout } = await $.process.run(hook, { stdin: JSON.stringify(asked) })
  return { text: JSON.parse(stdout).texts?.[0] ?? attachment.text }
}

/**
 * Claude Code keeps each answer of `rewrite` until it is told not to.
 * @type {Handler<unknown>}
 */
async function askAgain($, event, next) {
  await $.ui.invalidate('prompt.attachment')
  return next(event)
}

/**
 * A denial is a tool's result, which cannot be rewritten later. So its memories go beside it.
 * @type {Handler<Verdict>}
 */
async function moveOutOfDenial(_, event, next) {
  const verdict = await next(event)
  const start = verdict.deny?.search(OPENING) ?? -1
  if (!verdict.deny || start < 0) return verdict
  return { ...verdict, deny: verdict.deny.slice(0, start), additionalContext: [...verdict.additionalContext ?? [], verdict.deny.slice(start)] }
}

/** @param {(event: string, ...rest: (object | Handler<any>)[]) => unknown} on */
export function register(on) {
  on('prompt.attachment', { type: 'hook_additional_context' }, rewrite)
  on('prompt.submit', askAgain)
  on('session.compact', askAgain)
  on('classic.PreToolUse', moveOutOfDenial)
}
