// The Vercel AI SDK, with its own fake model. A tool revokes a memory between two calls, and the model then proposes.

import assert from 'node:assert/strict'
import { writeFileSync } from 'node:fs'
import { test } from 'node:test'
import { generateText, jsonSchema, simulateStreamingMiddleware, stepCountIs, streamText, tool, wrapLanguageModel } from 'ai'
import { MockLanguageModelV4 } from 'ai/test'
import { memoryMiddleware, proposeTool } from 'governed-memory/ai'
import { approve, govmem, open } from './support.js'

async function converse(host, talk, options) {
  const usage = { inputTokens: { total: 1 }, outputTokens: { total: 1 } }
  const call = (toolName, input) => ({ type: 'tool-call', toolCallId: toolName, toolName, input: JSON.stringify(input) })
  const fake = new MockLanguageModelV4({ doGenerate: [
    { content: [call('revoke', {}), call('propose', { text: 'Tests need Docker' })], finishReason: { unified: 'tool-calls' }, usage, warnings: [] },
    { content: [{ type: 'text', text: 'Done' }], finishReason: { unified: 'stop' }, usage, warnings: [] },
  ] })
  const model = wrapLanguageModel({ model: fake, middleware: [memoryMiddleware(host.reader(), options), simulateStreamingMiddleware()] })
  const revoke = tool({ inputSchema: jsonSchema({ type: 'object' }), execute: () => host.revoke('day', 'wrong').then(({ status }) => status) })
  const tools = { revoke, propose: proposeTool(host.reader()) }
  const result = await talk({ model, tools, instructions: 'Be kind', prompt: 'When do deploys go out?', stopWhen: stepCountIs(2) })
  const stored = JSON.stringify([await result.steps, await result.response])
  return [...fake.doGenerateCalls.map(({ prompt }) => JSON.stringify(prompt)), stored]
}

for (const talk of [generateText, streamText]) {
  test(`with ${talk.name}, a revoked memory is gone from the next call, and was never stored`, async t => {
    const host = open(t)
    await approve(host, 'Deploys go out on Tuesdays', { id: 'day' })
    await approve(host, 'Answer briefly', { pinned: true })
    const [first, second, stored] = await converse(host, talk, { session: 'chat' })
    assert.match(first, /Be kind.*briefly.*Tuesdays.*When do/)
    assert.match(second, /briefly.*Received\./)
    assert.match(stored, /Done/)
    assert.doesNotMatch(second + stored, /Tuesdays/)
    assert.deepEqual((await host.memories('quarantine')).map(({ text }) => text), ['Tests need Docker'])
    assert.deepEqual(govmem('deliveries', 'day').deliveries.map(({ session, host }) => [session, host]), [['chat', 'node']])
  })
}

test('a damaged registry costs the memories, and not the run', async t => {
  const [host, errors] = [open(t), []]
  await approve(host, 'Deploys go out on Tuesdays')
  writeFileSync(`${process.env.HOME}/.dsh/governed-memory.json`, '{"cut')
  const [first, second] = await converse(host, generateText, { onError: error => errors.push(error.code) })
  assert.doesNotMatch(first, /Tuesdays/)
  assert.match(second, /It was not taken/)
  assert.deepEqual(errors, ['storage', 'storage'])
})
