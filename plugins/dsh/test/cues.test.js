// What a command, a failure and dsh's own instruction files change.

import assert from 'node:assert/strict'
import { test } from 'node:test'
import { copies } from './support/model.js'
import { Stage } from './support/stage.js'

const bash = command => ({ tool: 'bash', args: { command, description: 'Run it' } })
const read = file_path => ({ tool: 'read', args: { file_path } })

test('a commit rule arrives before the commit runs, and can still be taken back', async t => {
  const stage = await Stage.create(t)
  await stage.run('git', ['init', '-q'])
  await stage.approve('ticket', 'Name the ticket', '--command', 'git commit')
  await stage.approve('db', 'On ECONNREFUSED at 5432, start the database')
  stage.write('shop/fail.sh', 'echo Error: connect ECONNREFUSED 127.0.0.1:5432; exit 3')
  const session = await (await stage.boot()).session()
  const commit = message => bash(`cd . && git -c user.name=t -c user.email=t@example.invalid commit --allow-empty -m ${message}`)

  await session.say('Hello', commit('first'), commit('second'), bash('sh fail.sh'))
  assert.deepEqual(stage.model.steps.map(request => copies('Name the ticket', request)), [0, 1, 1, 1])
  assert.deepEqual(stage.model.steps.map(request => copies('start the database', request)), [0, 0, 0, 1])
  assert.equal((await stage.run('git', ['log', '--format=%s'])).stdout, 'second\n')

  await stage.govmem('revoke', 'ticket', '--reason', 'wrong')
  assert.equal(copies('Name the ticket', await session.say('Thanks')), 0)
})

test('nothing that dsh has loaded is repeated, and a revoked line is named once', async t => {
  const stage = await Stage.create(t)
  stage.write('shop/AGENTS.md', '# Shop\n\n- Invoices are numbered by year\n- Invoices are paid in cash\n')
  stage.write('shop/GEMINI.md', 'Invoices are sent by post\n')
  stage.write('shop/db/AGENTS.md', 'Tables are plural\n')
  stage.write('shop/db/a.sql', '')
  const { added } = await stage.govmem('import')
  await stage.govmem('promote', '--all', '--attest', 'read')
  await stage.govmem('revoke', added[1].id, '--reason', 'wrong')

  const request = await (await (await stage.boot()).session()).say('invoices', read('db/a.sql'), read('db/a.sql'))
  const texts = ['numbered by year', 'sent by post', 'Tables are plural', 'AGENTS.md:4 (revoked)']
  assert.deepEqual(texts.map(text => copies(text, request)), [1, 1, 1, 1])
})
