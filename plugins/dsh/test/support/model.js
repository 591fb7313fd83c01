// A language model on loopback. It follows a script, and keeps each request for the tests to read.

import { once } from 'node:events'
import { createServer } from 'node:http'
import { json } from 'node:stream/consumers'

export class Model {
  /** The next replies: `{ tool, args }`, `{ text }` or `{ status, text }`, each after its `before`. Then "done". */
  script = []
  /** The requests of agents' steps, each as the texts of its messages. */
  steps = []
  summaries = []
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
    const { messages, tools } = await json(request)
    const sent = messages.map(({ content }) => (typeof content === 'string' ? content : JSON.stringify(content))).join('\n')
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
    const call = { index: 0, id: `call-${this.steps.length}`, function: { name: reply.tool, arguments: JSON.stringify(reply.args) } }
    const choice = reply.tool
      ? { delta: { tool_calls: [call] }, finish_reason: 'tool_calls' }
      : { delta: { content: reply.text }, finish_reason: 'stop' }
    response.writeHead(200, { 'content-type': 'text/event-stream' })
    response.end(`data: ${JSON.stringify({ choices: [{ index: 0, ...choice }] })}\n\ndata: [DONE]\n\n`)
  }
}

export const copies = (text, request) => request.split(text).length - 1
