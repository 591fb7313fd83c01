// Adds a slash command.

/** @import { Context } from '@deepseek-ai/cordis' */
/** @import {} from '@deepseek-ai/dsh-commands' */
import { whenAvailable } from './plugin.js'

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
