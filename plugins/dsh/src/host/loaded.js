// Takes the instruction files out of the messages in which dsh has given them to the model.

/** @import { UserMessage } from '@deepseek-ai/dsh-session' */
import { textOf } from './session.js'

/** Each is followed by a blank line and, in the last two, by a paragraph of dsh's own and another. */
const HEADING = /^(Instructions from|Instructions removed|Additional instructions from|Updated instructions from): (.+)\n\n/gm
const BUDGET = /^(?:<system-reminder>\n)?Workspace instruction budget \d+ bytes: (?:omitted (.+?)(?:; |$))?(?:truncated (.+) from \d+ to (\d+) bytes)?/

/**
 * Returns the latest text of each file as far as the model got it, and the files that the budget left out.
 * Both go by the names that dsh shows.
 * @param {UserMessage[]} messages Oldest first.
 */
export function instructionsIn(messages) {
  /** @type {Map<string, { text: string, truncatedTo?: number }>} */
  const sent = new Map()
  /** @type {Set<string>} */
  const omitted = new Set()
  for (const { content, source } of messages.filter(isInstructions)) {
    /** @type {{ action: string, path: string }[]} */
    const changes = Object(source).changes ?? []
    for (const { action, path } of changes) if (action === 'remove') sent.delete(path)

    for (const block of content) {
      const body = textOf([block]).replace(/\n*<\/system-reminder>\s*$/, '')
      const [, left, cut, bytes] = BUDGET.exec(body.split('\n', 2).join('\n')) ?? []
      for (const name of [...(left?.split(', ') ?? []), ...(bytes === '0' ? [cut] : [])]) omitted.add(name)

      const headings = [...body.matchAll(HEADING)].filter(([, , name]) => changes.some(({ path }) => path === name))
      headings.forEach(({ 0: heading, 1: kind, 2: name, index }, at) => {
        if (kind === 'Instructions removed') return
        const section = body.slice(index + heading.length, headings[at + 1]?.index)
        const text = kind === 'Instructions from' ? section : section.slice(section.indexOf('\n\n') + 2)
        sent.set(name, { text, truncatedTo: name === cut ? Number(bytes) : undefined })
        omitted.delete(name)
      })
    }
  }
  return { sent, omitted }
}

/** @param {UserMessage} message */
export function isInstructions({ source }) {
  return String(source.kind) === 'agent-instructions'
}
