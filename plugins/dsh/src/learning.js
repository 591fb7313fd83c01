// Passes on what the person says and what the agent runs, and gives the agent a tool to propose with.

/** @import { Context } from '@deepseek-ai/cordis' */
/** @import { Govmem } from './govmem.js' */
import { messageOf } from './faults.js'
import { addTool, onEachCommand, onEachPrompt } from './host/learning.js'
import { tellPerson } from './host/plugin.js'

export const INVITATION = '[When you learn something lasting about this project that its files do not make plain, such as a ' +
  'pitfall or a decision, suggest it with the tool `memory_propose`. Give triggers and a citation.]\n'

/** @param {string} description */
const texts = description => ({ type: 'array', items: { type: 'string' }, description })

const TOOL = {
  name: 'memory_propose',
  description: 'Suggests a lasting fact about this project. No one can recall it until a person has approved it.',
  parameters: {
    type: 'object',
    required: ['text'],
    properties: {
      text: { type: 'string', description: 'One fact, in a sentence or two that stand alone' },
      paths: texts("Globs of the files that it is about, from the project's root"),
      triggers: texts("A few short phrases for the tasks or errors that it helps with, in a user's words"),
      commands: texts('The first words of shell commands before which it must be read, as in `git commit`'),
      citation: { type: 'string', description: 'The lines that show it to be true, as in `src/db.rs:10-14`' },
    },
  },
}

/**
 * @param {Context} ctx
 * @param {Govmem} govmem A child without a key, for which no step waits.
 * @returns {() => Promise<unknown>} Waits for the lessons that are on their way.
 */
export function learn(ctx, govmem) {
  let [last, lastFault] = [Promise.resolve(), '']
  /** @param {Record<string, unknown>} params */
  const pass = params => {
    last = last.then(() => govmem.call('learn', params)).then(({ message }) => message && tellPerson(message), error => {
      if (messageOf(error) !== lastFault) tellPerson(`nothing is learned: ${messageOf(error)}`)
      lastFault = messageOf(error)
    })
  }
  onEachPrompt(ctx, pass)
  onEachCommand(ctx, pass)
  addTool(ctx, TOOL, async (given, place) => {
    const { text, message } = await govmem.call('suggest', { ...place, arguments: given })
    tellPerson(message)
    return text
  })
  return () => last
}
