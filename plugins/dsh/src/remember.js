// The `/remember` command.

/** @import { Govmem } from './govmem.js' */
/** @import { Command } from './host/commands.js' */
import { messageOf } from './faults.js'

const HINT = '[--project|--local|--user] fact'
const USAGE = `Usage: /remember ${HINT}`
const SCOPES = new Map([['project', 'this project'], ['local', 'this checkout'], ['user', 'all your projects']])

/**
 * @typedef {object} Remembered
 * @property {boolean} bypassedReview
 * @property {string} file
 * @property {string} scope
 * @property {number} [line]
 * @property {string} [id]
 * @property {string} [status]
 * @property {boolean} [folded]
 * @property {string | null} [command]
 * @property {boolean} [scopeIsServed]
 */

/**
 * @param {Govmem} govmem A child without a key: the agent can run commands too.
 * @returns {Command}
 */
export function rememberCommand(govmem) {
  return {
    name: 'remember',
    description: 'Propose a fact to remember in later sessions',
    hint: HINT,
    async run(input, place) {
      const [, scope = 'project', text] = /^(?:--(\S*)\s*)?([^]*)$/.exec(input.trim()) ?? []
      if (!SCOPES.has(scope)) return { ok: false, text: `${unknownFlag(scope)} ${USAGE}` }
      if (!text) return { ok: false, text: USAGE }
      try {
        return { ok: true, text: reply(text, await govmem.call('remember', { ...place, text, scope, actor: '/remember' })) }
      } catch (error) {
        return { ok: false, text: `Not remembered: ${messageOf(error)}` }
      }
    },
  }
}

/**
 * The reply goes into the session's log, so it repeats only what looks like a flag's name, and never a value.
 * @param {string} flag
 */
function unknownFlag(flag) {
  const [name] = flag.split('=')
  return /^[a-z-]{1,20}$/i.test(name) ? `Unknown flag --${name}${name === flag ? '' : '=…'}.` : 'Unknown flag.'
}

/**
 * @param {string} text
 * @param {Remembered} remembered
 */
function reply(text, { bypassedReview, file, line, id, status, folded, command, scope, scopeIsServed }) {
  const fact = `For ${SCOPES.get(scope)}: "${text}"`
  if (bypassedReview) return `${fact}\nWritten to ${file}, line ${line}, without review.`
  // The chat shows only the start until the row is opened, so the path comes last.
  const lines = [
    !scopeIsServed && `Warning: \`${scope}\` memories are not served here. Add \`${scope}\` to \`scope\` in the config.`,
    fact,
    `${id} ${folded ? 'was already' : 'is'} ${command ? `in quarantine. To approve it, run \`${command}\`.` : `${status}.`}`,
    `It is kept in ${file}`,
  ]
  return lines.filter(Boolean).join('\n')
}
