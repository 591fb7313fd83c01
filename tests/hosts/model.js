// A model on loopback that speaks three vendors' streaming formats. It makes the given tool calls, and then answers.

import { once } from 'node:events'
import { createServer } from 'node:http'
import { json } from 'node:stream/consumers'

const usage = { input_tokens: 10, output_tokens: 1, total_tokens: 11 }

const anthropic = (call, id) => [
  { type: 'message_start', message: { id, type: 'message', role: 'assistant', model: 'mock', content: [], usage } },
  { type: 'content_block_start', index: 0, content_block: call ? { type: 'tool_use', id, name: call[0], input: {} } : { type: 'text', text: '' } },
  { type: 'content_block_delta', index: 0, delta: call ? { type: 'input_json_delta', partial_json: JSON.stringify(call[1]) } : { type: 'text_delta', text: 'Done.' } },
  { type: 'content_block_stop', index: 0 },
  { type: 'message_delta', delta: { stop_reason: call ? 'tool_use' : 'end_turn' }, usage },
  { type: 'message_stop' },
]

const openai = (call, id) => [
  { type: 'response.created', response: { id } },
  {
    type: 'response.output_item.done',
    item: call
      ? { type: 'function_call', call_id: id, name: call[0], namespace: call[2], arguments: JSON.stringify(call[1]) }
      : { type: 'message', id, role: 'assistant', content: [{ type: 'output_text', text: 'Done.' }] },
  },
  { type: 'response.completed', response: { id, usage } },
]

const google = call => [{
  candidates: [{ finishReason: 'STOP', content: { role: 'model', parts: [call ? { functionCall: { name: call[0], args: call[1] } } : { text: 'Done.' }] } }],
}]

export async function startModel(t) {
  const model = { requests: [], calls: [] }
  const server = createServer(async (request, response) => {
    const format = [[/\/messages(\?|$)/, anthropic], [/\/responses$/, openai], [/:streamGenerate/, google]].find(([path]) => path.test(request.url))?.[1]
    if (!format || request.method !== 'POST') return response.writeHead(404).end()
    const body = await json(request)
    model.requests.push(JSON.stringify(body))
    const events = format(body.tools?.length > 0 && model.calls.shift(), `id_${model.requests.length}`)
    response.writeHead(200, { 'content-type': 'text/event-stream' })
    response.end(events.map(event => `${event.type ? `event: ${event.type}\n` : ''}data: ${JSON.stringify(event)}\n\n`).join(''))
  }).listen(0, '127.0.0.1')
  await once(server, 'listening')
  t.after(() => server.close())
  return Object.assign(model, { url: `http://127.0.0.1:${server.address().port}` })
}
