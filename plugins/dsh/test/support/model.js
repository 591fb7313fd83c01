// A language model on loopback. It follows a script, and keeps each request for the tests to read.

import { randomUUID } from 'node:crypto'
import { once } from 'node:events'
import { createServer } from 'node:http'
import { json } from 'node:stream/consumers'

export class Model {
  /** The next replies: `{ tool, args }`, `{ text }` or `{ status, text }`, each after its `before`. Then "done". */
  script = []
  /** The requests of agents' steps, each as the texts of its messages. */
  steps = []
  summaries = []
  /** The whole body of every request, as JSON. */
  bodies = []
  #server = createServer((request, response) => this.#answer(request, response))

  async start() {
    await once(this.#server.listen(0, '127.0.0.1'), 'listening')
    return `http://127.0.0.1:${this.#server.address().port}`
  }

  stop() {
    this.#server.close()
    this.#server.closeAllConnections()
  }

  get last() {
    return this.steps.at(-1)
  }

  async #answer(request, response) {
    const format = FORMATS.find(({ ending }) => request.url.split('?')[0].endsWith(ending))
    if (!format) return response.writeHead(404).end()
    const body = await json(request)
    this.bodies.push(JSON.stringify(body))
    const { system, messages, tools } = body
    const sent = [system ?? [], ...messages.map(({ content }) => content)].map(textOf).join('\n')
    let reply = { text: 'A title' }
    if (request.headers['x-deepseek-harness-compact']) {
      this.summaries.push(sent)
      // The worst summariser: it keeps every memory that it was shown.
      reply = { text: `Summary. ${sent.match(/^\[[\w-]+\] .*$/gm)?.join(' ') ?? ''}` }
    } else if (tools) {
      this.steps.push(sent)
      reply = this.script.shift() ?? { text: 'done' }
      await reply.before?.()
    }
    if (reply.status) return response.writeHead(reply.status).end(JSON.stringify({ error: { message: reply.text } }))
    response.writeHead(200, { 'content-type': 'text/event-stream' })
    response.end(format.stream(reply, `call-${randomUUID()}`))
  }
}

const FORMATS = [{ ending: '/messages', stream: asMessages }, { ending: '/chat/completions', stream: asCompletion }]

function textOf(content) {
  if (Array.isArray(content)) return content.map(block => textOf(block.text ?? block.content ?? block.input)).join('\n')
  return typeof content === 'string' ? content : JSON.stringify(content)
}

/** The stream that dsh 0.2 reads. */
function asMessages({ tool, args, text }, id) {
  const usage = { input_tokens: 0, output_tokens: 0 }
  const [block, delta] = tool
    ? [{ type: 'tool_use', id, name: tool, input: {} }, { type: 'input_json_delta', partial_json: JSON.stringify(args) }]
    : [{ type: 'text', text: '' }, { type: 'text_delta', text }]
  return [
    { type: 'message_start', message: { id, type: 'message', role: 'assistant', content: [], usage } },
    { type: 'content_block_start', index: 0, content_block: block },
    { type: 'content_block_delta', index: 0, delta },
    { type: 'content_block_stop', index: 0 },
    { type: 'message_delta', delta: { stop_reason: tool ? 'tool_use' : 'end_turn' }, usage },
    { type: 'message_stop' },
  ].map(event => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join('')
}

/** The one that 0.1.0 reads. */
function asCompletion({ tool, args, text }, id) {
  const call = { index: 0, id, function: { name: tool, arguments: JSON.stringify(args) } }
  const choice = tool ? { delta: { tool_calls: [call] }, finish_reason: 'tool_calls' } : { delta: { content: text }, finish_reason: 'stop' }
  return `data: ${JSON.stringify({ choices: [{ index: 0, ...choice }] })}\n\ndata: [DONE]\n\n`
}

export const copies = (text, request) => request.split(text).length - 1
