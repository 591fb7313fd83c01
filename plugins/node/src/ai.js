// Memory for the Vercel AI SDK: `wrapLanguageModel({ model, middleware: memoryMiddleware(reader) })`.

/** @import { LanguageModelMiddleware, Tool } from 'ai' */
/** @import { Reader } from './index.js' */
import { randomUUID } from 'node:crypto'
import { jsonSchema, tool } from 'ai'
import { GovmemError, Unavailable } from './errors.js'
import { checked } from './options.js'

/**
 * Adds memories to each call, below the history. What `prepareStep` adds would last into later steps.
 * @param {Reader} memory
 * @param {{ session?: string, onError?: (error: Unavailable) => void }} [options] A fault costs the memories, and not the call.
 * @returns {LanguageModelMiddleware}
 */
export function memoryMiddleware(memory, options = {}) {
  const { session = randomUUID(), onError = warn } = checked('the options', options, ['session', 'onError'])
  return {
    async transformParams({ params }) {
      const parts = params.prompt.findLast(message => message.role === 'user')?.content ?? []
      const prompt = parts.flatMap(part => (part.type === 'text' ? [part.text] : [])).join('\n')
      const content = await memory.context(prompt, { session }).catch(error => {
        if (!(error instanceof Unavailable)) throw error
        onError(error)
      })
      if (!content) return params
      // Some providers take system messages only at the start.
      const place = params.prompt.findIndex(message => message.role !== 'system')
      return { ...params, prompt: params.prompt.toSpliced(place < 0 ? params.prompt.length : place, 0, { role: 'system', content }) }
    },
  }
}

/**
 * Returns the tool with which the model puts a fact in quarantine.
 * @param {Reader} memory
 * @param {{ session?: string }} [options]
 * @returns {Tool<{ text: string }, string>}
 */
export function proposeTool(memory, options = {}) {
  const { session = randomUUID() } = checked('the options', options, ['session'])
  return tool({
    description: 'Suggests a lasting fact. No one can recall it until a person has approved it.',
    inputSchema: jsonSchema({ type: 'object', properties: { text: { type: 'string' } }, required: ['text'], additionalProperties: false }),
    execute: ({ text }) => memory.suggest(text, { session }).catch(error => {
      if (!(error instanceof GovmemError)) throw error
      return `It was not taken: ${error.reason}`
    }),
  })
}

/** @param {Error} error */
function warn(error) {
  process.emitWarning(`no memories were sent: ${error.message}`, 'GovmemWarning')
}
