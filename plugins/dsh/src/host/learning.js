// The calls into dsh that only learning makes.

/** @import { Context } from '@deepseek-ai/cordis' */
/** @import { Session } from '@deepseek-ai/dsh-session' */
import path from 'node:path'
import { SHELL_TOOLS } from './deeds.js'
import { whenAvailable } from './plugin.js'
import { textOf, workingDirectory } from './session.js'

/** A cause is at one end or the other. */
const MAX_OUTPUT = 8000

/** @typedef {{ cwd?: string, session: string }} Place */

/** @type {(session: Session) => Place} */
const placeOf = ({ header }) => ({ cwd: header.cwd, session: header.id })

/** @type {(word: string) => string} */
const quoted = word => (/^[\w./-]+$/.test(word) ? word : `'${word.replaceAll("'", String.raw`'\''`)}'`)

/**
 * Tells `listen` of each prompt of a person. A subagent's prompt is a model's.
 * @param {Context} ctx
 * @param {(heard: Place & { prompt: string }) => void} listen
 */
export function onEachPrompt(ctx, listen) {
  ctx.on('agent/pre-step', async ({ agent: { session } }, next) => {
    const decision = await next()
    const entering = decision.kind === 'enter' && session.header.origin !== 'subagent' ? decision.messages : []
    for (const { source, content } of entering) {
      if (source.kind === 'user') listen({ ...placeOf(session), prompt: textOf(content) })
    }
    return decision
  })
}

/**
 * Tells `listen` of each shell command that has run to its end, as it would be typed in the folder where the
 * session began. One that ran outside that folder says nothing of this project.
 * @param {Context} ctx
 * @param {(ran: Place & { command: string, output: string, failed: boolean }) => void} listen
 */
export function onEachCommand(ctx, listen) {
  ctx.on('tools/result', ({ name, arguments: given, agent }, result) => {
    const [{ command, workdir }, { exitCode }] = [Object(given), Object(result.isError ? {} : result.value)]
    if (!agent || !SHELL_TOOLS.has(name) || typeof command !== 'string' || typeof exitCode !== 'number') return
    const folder = path.resolve(workingDirectory(ctx, agent.session), typeof workdir === 'string' ? workdir : '')
    const steps = path.relative(agent.session.header.cwd ?? '', folder).split(path.sep)
    if (steps[0] === '..' || path.isAbsolute(steps.join(path.sep))) return
    const line = steps[0] ? `cd ${quoted(steps.join('/'))} && ${command}` : command
    const whole = textOf(result.content)
    const output = whole.length > 2 * MAX_OUTPUT ? whole.slice(0, MAX_OUTPUT) + whole.slice(-MAX_OUTPUT) : whole
    listen({ ...placeOf(agent.session), command: line, output, failed: exitCode !== 0 })
  })
}

/**
 * @param {Context} ctx
 * @param {{ name: string, description: string, parameters: Record<string, unknown> }} schema
 * @param {(given: unknown, place: Place) => Promise<string>} run
 */
export function addTool(ctx, schema, run) {
  whenAvailable(ctx, 'tools', schema.name, ({ tools }) =>
    tools.register({
      ...schema,
      output: { schema: { type: 'string' }, render: (_, text) => [{ type: 'text', text: String(text) }] },
      execute: (given, { agent }) => (agent ? run(given, placeOf(agent.session)) : Promise.reject(new Error('there is no session'))),
    }),
  )
}
