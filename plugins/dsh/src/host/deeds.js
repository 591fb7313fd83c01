// What an agent's tools have done: the files that they touched, and the commands that they ran.

/** @import { Context } from '@deepseek-ai/cordis' */
/** @import { Session } from '@deepseek-ai/dsh-session' */
/** @import {} from '@deepseek-ai/dsh-tools' */
import path from 'node:path'
import { textOf, workingDirectory } from './session.js'

const FILE_TOOLS = new Set(['read', 'write', 'edit', 'str_replace_editor'])
export const SHELL_TOOLS = new Set(['bash', 'pwsh'])
/** A folder may have more memories than one step can bring, so its file is named again at the next. */
const MAX_TOUCHED = 32

/**
 * @typedef {object} Deeds
 * @property {string[]} touched The latest files that tools have read or written, by their absolute paths.
 * @property {string[]} commands Those that the shell was asked to run since the last step.
 * @property {string | undefined} failure What the last of them to fail has printed.
 */

/** @type {WeakMap<Session, Deeds>} */
const deeds = new WeakMap()

/** @param {Context} ctx */
export function watchDeeds(ctx) {
  ctx.on('tools/result', ({ name, arguments: given, agent }, result) => {
    if (!agent) return
    const [done, { file_path: named, path: otherwise, command }] = [deedsOf(agent.session), Object(given)]
    if (FILE_TOOLS.has(name) && !result.isError && typeof (named ?? otherwise) === 'string') {
      const file = path.resolve(workingDirectory(ctx, agent.session), named ?? otherwise)
      done.touched = [...done.touched.filter(other => other !== file), file].slice(-MAX_TOUCHED)
    } else if (SHELL_TOOLS.has(name) && typeof command === 'string') {
      done.commands.push(command)
      if (!result.isError && Object(result.value).exitCode) done.failure = textOf(result.content)
    }
    deeds.set(agent.session, done)
  })
}

/**
 * @param {Session} session
 * @returns {Deeds}
 */
export function deedsOf(session) {
  return deeds.get(session) ?? { touched: [], commands: [], failure: undefined }
}

/**
 * Returns them for a step, after which only the files are kept.
 * @param {Session} session
 */
export function takeDeeds(session) {
  const done = deedsOf(session)
  deeds.set(session, { touched: done.touched, commands: [], failure: undefined })
  return done
}
