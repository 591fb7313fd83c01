// Lessons, as they are taught and from the logs.

import assert from 'node:assert/strict'
import { test } from 'node:test'
import { copies } from './support/model.js'
import { Stage, until } from './support/stage.js'

const bash = command => ({ tool: 'bash', args: { command, description: 'Run it' } })
const waiting = async stage => (await stage.govmem('list', '--status', 'quarantine')).memories
const subagent = { tool: 'subagent', args: { description: 'Look', prompt: 'Remember: a subagent was told this' } }

async function teach(stage, dsh) {
  stage.write('shop/build.sh', 'echo built')
  const session = await dsh.session()
  await session.say('no, we use pnpm here, not npm. Remember that.', bash('./build.sh'), bash('bash ./build.sh'), subagent)
  await until(() => stage.model.steps.some(request => copies('a subagent was told', request) && !copies('Remember that', request)))
  // The subagent's end wakes its parent, whose step must not take the next script's reply.
  await session.say('Thanks')
}

const TAUGHT = ['we use pnpm here, not npm.', '`./build.sh` fails in this project: it is not executable. Use `bash ./build.sh`.']

test('a correction is absent until it is approved, and then arrives before its command', async t => {
  const stage = await Stage.create(t)
  const dsh = await stage.boot({ config: { learn: true } })
  await teach(stage, dsh)
  await until(async () => (await waiting(stage)).length >= 2)
  assert.match(dsh.output, /Proposed as a memory: "we use pnpm/)

  const next = async () => (await dsh.session()).say('Add lodash', bash('npm --version; touch ran'))
  assert.equal(copies('we use pnpm', await next()), 0)
  const lessons = await waiting(stage)
  assert.deepEqual(lessons.map(({ text }) => text), TAUGHT)

  await stage.run('rm', ['ran'])
  await stage.govmem('promote', lessons[0].id, '--attest', 'I said so')
  const request = await next()
  assert.deepEqual([copies('we use pnpm', request), copies('suggest it with the tool', request)], [1, 1])
  assert.throws(() => stage.read('shop/ran'), /ENOENT/)
  await dsh.stop()
  assert.deepEqual((await stage.govmem('learn')).added, [])
})

test('the agent proposes with a tool', async t => {
  const stage = await Stage.create(t)
  stage.write('shop/db.ini', 'port = 5433\n')
  const session = await (await stage.boot({ config: { learn: true } })).session()
  const args = { text: 'The test database is on 5433', triggers: ['connection refused'], citation: 'db.ini:1' }
  assert.equal(copies('Received.', await session.say('Hello', { tool: 'memory_propose', args })), 1)
  const [{ triggers, evidence, provenance }] = await waiting(stage)
  assert.deepEqual([triggers, evidence[0].quote, provenance.session], [args.triggers, 'port = 5433', session.id])
})

test('without the setting nothing is learned, until the logs are read', async t => {
  const stage = await Stage.create(t)
  const dsh = await stage.boot()
  await teach(stage, dsh)
  await dsh.stop()
  assert.deepEqual(await waiting(stage), [])
  assert.doesNotMatch(stage.model.steps.join(), /memory_propose/)
  const { added, unparsed } = await stage.govmem('learn')
  assert.deepEqual([added.map(({ text }) => text), unparsed], [TAUGHT, 0])
})
