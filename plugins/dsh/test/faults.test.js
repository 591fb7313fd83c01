// No fault fails a turn. Nothing is served during one, the person is told once, and it is got over.

import assert from 'node:assert/strict'
import fs from 'node:fs'
import { test } from 'node:test'
import { copies } from './support/model.js'
import { commandLine, GOVMEM, IS_OLD, Stage, until } from './support/stage.js'

const DEPLOY = 'Deploys go out on Tuesdays'

async function staged(t, config, rows) {
  const stage = await Stage.create(t)
  await stage.approve('deploy', DEPLOY)
  const dsh = await stage.boot({ config, rows })
  const session = await dsh.session()
  return { stage, dsh, session, sent: async () => copies(DEPLOY, await session.say('When do we deploy?')) }
}

const told = dsh => dsh.output.match(/^governed-memory: .*/gm) ?? []

test('a missing binary, even with one of that name in the workspace', async t => {
  const stage = await Stage.create(t)
  await stage.approve('deploy', DEPLOY)
  fs.renameSync(stage.path('bin/govmem'), stage.path('shop/govmem'))
  stage.env.PATH += ':.'
  const dsh = await stage.boot()
  const session = await dsh.session()
  const sent = async () => copies(DEPLOY, await session.say('When do we deploy?'))
  assert.deepEqual([await sent(), await sent()], [0, 0])
  assert.match((await session.command('/remember x')).text, /^Not remembered: `govmem` is not on PATH; install it/)

  fs.symlinkSync(GOVMEM, stage.path('bin/govmem'))
  assert.equal(await sent(), 1)
  assert.deepEqual(told(dsh).map(line => /not on PATH|served again/.exec(line)[0]), ['not on PATH', 'served again'])
})

for (const [fault, config, named] of [
  ['a command that does not exist', { command: '/no/such/govmem' }, /cannot start `\/no\/such\/govmem`/],
  ['a command that is another program', { command: '/bin/true' }, /ended with 0/],
  ['an unknown key in the row', { tokenbudge: 5 }, /`tokenbudge`/],
]) {
  test(fault, async t => {
    const { dsh, sent } = await staged(t, config)
    assert.deepEqual([await sent(), await sent(), told(dsh).length], [0, 0, 1])
    assert.match(told(dsh)[0], named)
  })
}

test('a child that has died is started again', async t => {
  const { dsh, sent } = await staged(t, { command: GOVMEM })
  await sent()
  const [{ pid }] = dsh.servers()
  process.kill(pid, 'SIGKILL')
  await until(() => !fs.existsSync(`/proc/${pid}`))
  await until(sent)
  assert.equal(dsh.servers().length, 1)
})

test('a child that hangs is killed, and what it can no longer vouch for is taken out meanwhile', async t => {
  const { dsh, sent } = await staged(t, { timeoutMs: 2000 })
  await until(sent)
  const [{ pid }] = dsh.servers()
  process.kill(pid, 'SIGSTOP')
  assert.equal(await sent(), 0)
  await until(() => commandLine(pid).length === 0)
  assert.equal(await until(sent), 1)
  assert.match(dsh.output, /gave no answer in 2000 ms/)
})

test('a hung child behind a wrapper script is killed too', async t => {
  const stage = await Stage.create(t)
  stage.write('wrapper', `#!/bin/sh\nsh -c 'echo $$ > "${stage.path('pid')}"; kill -STOP $$'\ntrue`)
  fs.chmodSync(stage.path('wrapper'), 0o755)
  const session = await (await stage.boot({ config: { command: stage.path('wrapper'), timeoutMs: 2000 } })).session()
  await session.say('Hello')
  await until(() => commandLine(stage.read('pid').trim()).length === 0)
})

test('a damaged registry is left as it is', async t => {
  const { stage, dsh, session, sent } = await staged(t)
  assert.equal(await sent(), 1)
  const whole = fs.readFileSync(stage.registry)
  fs.writeFileSync(stage.registry, whole.subarray(0, 200))
  assert.deepEqual([await sent(), await sent(), told(dsh).length], [0, 0, 1])
  assert.match(told(dsh)[0], /is damaged: it is cut short/)
  assert.deepEqual(fs.readFileSync(stage.registry), whole.subarray(0, 200))

  fs.writeFileSync(stage.registry, whole)
  assert.equal(copies(DEPLOY, await session.say('Continue')), 1)
})

test("another program's registry at our path is never overwritten, and the commands in the error bring it in", async t => {
  const stage = await Stage.create(t, { init: false })
  const theirs = JSON.stringify({ version: 1, records: [{ id: 'old', text: DEPLOY, status: 'promoted' }] })
  fs.writeFileSync(stage.registry, theirs)
  const dsh = await stage.boot()
  const session = await dsh.session()
  assert.equal(copies(DEPLOY, await session.say('When do we deploy?')), 0)
  assert.equal((await session.command('/remember x')).kind, 'error')
  await assert.rejects(dsh.ask('service', 'list'), /another program's JSON.*`govmem import /)
  assert.equal(fs.readFileSync(stage.registry, 'utf8'), theirs)

  for (const [, command] of told(dsh)[0].matchAll(/`((?:mv|govmem import) .*?)`/g)) await stage.run('sh', ['-c', command])
  assert.deepEqual((await dsh.ask('service', 'list')).map(({ id, status }) => [id, status]), [['old', 'quarantine']])
})

for (const [how, end] of Object.entries({
  'dsh exits': ({ dsh }) => dsh.stop(),
  'dsh is terminated': ({ dsh }) => dsh.stop('SIGTERM'),
  'the row is disabled': async ({ stage, dsh, session }) => {
    stage.write('home/.dsh/profiles/headless/cordis.patch.yml', '- id: governed-memory\n  disabled: true\n')
    await until(async () => !(await dsh.ask('hasService')))
    assert.match(await session.say('Still there?'), /Still there/)
  },
})) {
  test(`no process is left when ${how}, not even a hung one`, async t => {
    // The headless profile of 0.2 follows its patch file only with this row.
    const { stage, dsh, session, sent } = await staged(t, undefined, IS_OLD ? [] : [{ id: 'hmr', disabled: false }])
    await sent()
    await session.command('/remember x')
    await dsh.ask('service', 'list')
    const children = dsh.servers()
    assert.equal(children.length, 3)
    process.kill(children[0].pid, 'SIGSTOP')
    await end({ stage, dsh, session })
    await until(() => children.every(({ pid }) => commandLine(pid).length === 0))
  })
}
