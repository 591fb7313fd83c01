// What the model is sent.

import assert from 'node:assert/strict'
import { test } from 'node:test'
import { setTimeout as sleep } from 'node:timers/promises'
import { copies } from './support/model.js'
import { IS_OLD, Stage, until } from './support/stage.js'

const DEPLOY = 'Deploys go out on Tuesdays'
const ROLLBACK = 'A deploy is rolled back with the undo button'
const LONG = 'Some filler for the summary to save. '.repeat(400)
const read = file_path => ({ tool: 'read', args: { file_path } })

async function staged(t, options) {
  const stage = await Stage.create(t)
  stage.write('shop/notes.txt', 'notes')
  await stage.approve('deploy', DEPLOY)
  await stage.approve('rollback', ROLLBACK)
  const dsh = await stage.boot(options)
  return { stage, dsh, model: stage.model, session: await dsh.session() }
}

test('approved text arrives once over fourteen steps, and no other text ever does', async t => {
  const { stage, dsh, model, session } = await staged(t)
  await stage.govmem('add', 'The deploy in quarantine')
  await stage.approve('private', 'The private deploy', '--privacy', 'private')
  await stage.approve('expired', 'The expired deploy', '--expires', '2020-01-01')
  await stage.approve('other', 'Invoices are numbered by year')
  await stage.approve('pinned', 'Answer in plain words, never with {{ braces }}', '--pin')

  await session.say('When do we deploy?', ...Array.from({ length: 13 }, () => read('notes.txt')))
  await session.say('And the next deploy?')
  assert.equal(model.steps.length, 15)
  for (const request of model.steps) {
    assert.deepEqual([DEPLOY, ROLLBACK, '{{ braces }}'].map(text => copies(text, request)), [1, 1, 1])
    assert.doesNotMatch(request, /in quarantine|private deploy|expired deploy|Invoices/)
  }
  const ours = (await dsh.ask('events', session.id)).filter(event => JSON.stringify(event).includes(DEPLOY))
  const kind = IS_OLD ? 'plugin' : 'plugin:dsh-governed-memory'
  assert.deepEqual(ours.map(({ type, data }) => [type, data.source.kind, data.source.form]), [['user/message', kind, 'snapshot']])

  assert.equal(copies('Invoices are numbered', await session.say('How are invoices numbered?')), 1)
})

test('a memory with paths arrives when the agent touches such a file', async t => {
  const { stage, model, session } = await staged(t)
  stage.write('shop/db/001.sql', '')
  await stage.approve('sql', 'Migrations are append-only', '--path', 'db/*.sql')
  await session.say('Look around', read('notes.txt'), read('db/001.sql'), read('db/001.sql'))
  assert.deepEqual(model.steps.map(request => copies('append-only', request)), [0, 0, 1, 1])
})

test('a subagent gets its own memories, and another project gets none', async t => {
  const { stage, dsh, model, session } = await staged(t)
  stage.write('other/.git/HEAD', '')
  const elsewhere = await dsh.session({ cwd: stage.path('other') })
  assert.equal(copies(DEPLOY, await elsewhere.say('When do we deploy?')), 0)

  await session.say('Delegate something', { tool: 'subagent', args: { description: 'ask', prompt: 'Find out when we deploy' } })
  const isParent = request => request.includes('Delegate something')
  const child = await until(() => model.steps.slice(1).find(request => !isParent(request)))
  assert.deepEqual([child, ...model.steps.filter(isParent).slice(0, 2)].map(request => copies(DEPLOY, request)), [1, 0, 0])
})

test('what is revoked, erased, expired or stale is gone from the next request, in mid-turn too', async t => {
  const { stage, model, session } = await staged(t)
  stage.write('shop/deploy.toml', 'region = "north"\n')
  await stage.approve('erased', 'The deploy key is with the night shift')
  await stage.approve('stale', 'We deploy to the north', '--cite', 'deploy.toml:1')
  await stage.approve('expired', 'The deploy freeze is on')
  const expire = async () => {
    const soon = Math.ceil(Date.now() / 1000 + 4) * 1000
    await stage.govmem('renew', 'expired', '--expires', new Date(soon).toISOString())
    await sleep(soon - Date.now())
  }
  const changes = [
    () => stage.govmem('revoke', 'deploy', '--reason', 'wrong'),
    () => stage.govmem('erase', 'erased', '--reason', 'wrong'),
    expire,
    () => stage.write('shop/deploy.toml', 'region = "south"\n'),
    () => stage.write('shop/deploy.toml', 'region = "north"\n'),
  ]
  await session.say('Tell me about the deploy', ...changes.map(before => ({ ...read('notes.txt'), before })))

  const present = request => [DEPLOY, 'night shift', 'freeze is on', 'to the north', ROLLBACK].map(text => copies(text, request)).join('')
  assert.deepEqual(model.steps.map(present), ['11111', '01111', '00111', '00011', '00001', '00011'])
  assert.match(model.last, /^\[deploy\] \(withdrawn\)$/m)
})

test('a resumed session is sent nothing twice, and loses what was revoked while dsh was down', async t => {
  const { stage, dsh, session } = await staged(t)
  await session.say('When do we deploy?')
  await dsh.stop()
  await stage.govmem('revoke', 'deploy', '--reason', 'wrong')

  for (let restarts = 0; restarts < 2; restarts++) {
    const again = await stage.boot()
    const request = await (await again.session({ resume: session.id })).say('And the next deploy?')
    assert.deepEqual([copies(DEPLOY, request), copies(ROLLBACK, request)], [0, 1])
    await again.stop()
  }
})

test('/compact shows the summariser no memory, so one that is revoked before or after is gone', async t => {
  const { stage, model, session } = await staged(t)
  await session.say('When do we deploy?', { text: LONG })
  await session.say('Thanks')
  await stage.govmem('revoke', 'deploy', '--reason', 'wrong')
  assert.match((await session.command('/compact')).text, /^Compacted/)
  assert.ok(model.summaries[0].includes('When do we deploy?'))

  const request = await session.say('Continue')
  assert.deepEqual(['Summary.', DEPLOY, ROLLBACK].map(text => copies(text, request)), [1, 0, 1])
  await stage.govmem('revoke', 'rollback', '--reason', 'wrong')
  assert.equal(copies(ROLLBACK, await session.say('And again')), 0)
})

test('after automatic compaction a memory is sent again, once, unless it was revoked', async t => {
  const compaction = { id: 'compaction-basic', config: { thresholdRatio: 0.03, retainTokens: 10 } }
  const { stage, model, session } = await staged(t, { rows: [compaction] })
  await stage.approve('pinned', 'Answer in plain words', '--pin')
  await session.say('When do we deploy?', { text: LONG.repeat(10) })
  await session.say('Thanks', { ...read('notes.txt'), before: () => stage.govmem('revoke', 'deploy', '--reason', 'wrong') })
  const request = await session.say('Continue')

  assert.ok(model.summaries.length > 0 && !model.summaries.some(summary => summary.includes(DEPLOY)))
  assert.deepEqual(['Summary.', DEPLOY, ROLLBACK, 'plain words'].map(text => copies(text, request)), [1, 0, 1, 1])
})

test('a request that dsh retries has its memories again after an overflow, and none that was revoked meanwhile', async t => {
  const { stage, model, session } = await staged(t)
  await session.say('When do we deploy?', { text: LONG })
  const overflow = { status: 400, text: "This model's maximum context length is 1000 tokens" }
  const outage = { status: 500, text: 'down', before: () => stage.govmem('revoke', 'deploy', '--reason', 'wrong') }
  await session.say('Continue', overflow, outage)
  const present = request => ['Summary.', DEPLOY, ROLLBACK].map(text => copies(text, request)).join('')
  assert.deepEqual(model.steps.map(present), ['011', '011', '111', '101'])
  // dsh 0.2 uploads again the events of a request that failed.
  assert.equal(copies(DEPLOY, model.bodies.at(-1)), 0)
})

test('a fork inherits the memories once, less what was revoked', async t => {
  const { stage, model, session } = await staged(t)
  await session.say('When do we deploy?')
  const before = async () => {
    await stage.govmem('revoke', 'deploy', '--reason', 'wrong')
    model.bodies = []
  }
  await session.say('Delegate', { tool: 'subagent_fork', args: { description: 'ask', prompt: 'Check the deploy' }, before })
  // Only the fork has its prompt as a message, and not as a tool's argument.
  const forked = await until(() => model.steps.find(request => /(?<!")Check the deploy/.test(request)))
  assert.deepEqual(['When do we deploy?', DEPLOY, ROLLBACK].map(text => copies(text, forked)), [1, 0, 1])
  // dsh 0.2 uploads a fork's whole log, the parent's part included.
  assert.equal(copies(DEPLOY, model.bodies.join()), 0)
})

test('the log that dsh uploads has neither a memory nor a reply to /remember, and is otherwise whole', async t => {
  const { model, session } = await staged(t)
  await session.command('/remember The canary waits')
  await session.say('When do we deploy?')
  const uploads = model.bodies.flatMap(body => JSON.parse(body).dsh_session_log?.events ?? [])
  assert.deepEqual([DEPLOY, 'canary'].map(text => copies(text, JSON.stringify(uploads))), [0, 0])
  assert.equal(JSON.stringify(uploads).includes('When do we deploy?'), !IS_OLD)
  assert.equal(uploads.some(({ type }) => type === 'command/done'), !IS_OLD)
  assert.equal(copies(DEPLOY, model.last), 1)
})
