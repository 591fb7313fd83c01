// The adapter's branches for releases of dsh later than the tested one, on a session of the reported shape.

import assert from 'node:assert/strict'
import { test } from 'node:test'
import { beforeEachStep } from '../src/host.js'

test('it reads a session by eventAt, knows a plugin by its kind, and replaces by startSeq', async () => {
  const source = { kind: 'plugin:dsh-governed-memory', form: 'snapshot', sections: [{ name: 'a#0', text: 'old' }] }
  const replaced = []
  const session = {
    header: {},
    surface: { nodes: [7] },
    eventAt: seq => ({ seq, type: 'user/message', data: { source } }),
    append(type, { content }, { surfaceOp }) {
      if (!('startSeq' in surfaceOp)) throw new Error('invalid replace surfaceOp')
      replaced.push([content[0].text, surfaceOp])
    },
  }
  const listeners = {}
  beforeEachStep({ on: (event, listener) => (listeners[event] = listener) }, async step => {
    step.ourMessages()[0].replace([{ name: 'withdrawn', text: 'new' }])
    return []
  })

  const decision = { kind: 'enter', messages: [{ source: { kind: 'user' }, content: [] }] }
  const step = { agent: { session }, step: 1, signal: new AbortController().signal }
  assert.equal(await listeners['agent/pre-step'](step, async () => decision), decision)
  assert.deepEqual(replaced, [['new', { op: 'replace', startSeq: 7, endSeq: 7 }]])
})
