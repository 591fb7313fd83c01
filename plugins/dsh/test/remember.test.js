// `/remember`.

import assert from 'node:assert/strict'
import fs from 'node:fs'
import { test } from 'node:test'
import { copies } from './support/model.js'
import { Stage } from './support/stage.js'

test("a fact waits as a model's proposal until the command in the reply is run", async t => {
  const stage = await Stage.create(t)
  const dsh = await stage.boot()
  const session = await dsh.session()
  const { kind, text } = await session.command('/remember 部署在周二进行 (deploy on Tuesdays)')
  assert.ok(kind === 'success' && text.includes('is in quarantine') && text.endsWith(stage.registry) && !text.includes('Warning'), text)
  assert.match((await session.command('/remember --project 部署在周二进行 (deploy on Tuesdays)')).text, /was already in quarantine/)

  assert.deepEqual((await stage.govmem('promote', '--all', '--attest', 'all')).promoted, [])
  assert.equal(copies('周二', await session.say('When do we deploy?')), 0)
  assert.ok(!fs.existsSync(stage.path('shop/AGENTS.md')) && dsh.servers().every(({ args }) => !args.includes('--host-key')))

  await stage.run('sh', ['-c', `${/govmem promote [^`]*/.exec(text)} --yes`], stage.path('home'))
  assert.equal(copies('周二', await session.say('When do we deploy?')), 1)
  const [{ provenance }] = (await stage.govmem('list')).memories
  assert.deepEqual(provenance, { role: 'agent', name: '/remember', session: session.id })
})

test('it warns of a scope that is not served, and sees a config that is made while it runs', async t => {
  const stage = await Stage.create(t, { init: false })
  const session = await (await stage.boot()).session()
  assert.match((await session.command('/remember --local My port is 9090')).text, /Warning: `local` memories are not served here/)
  assert.match((await session.command('/remember --user I like short answers')).text, /^Not remembered: .*`govmem init`/)

  await stage.govmem('init', '--no-passphrase')
  assert.doesNotMatch((await session.command('/remember --user I like short answers')).text, /Not remembered|Warning/)
  assert.deepEqual((await stage.govmem('list')).memories.map(({ scope }) => scope), ['local', 'user'])
})

test('only a leading flag is a flag, and the reply names the text and the scope', async t => {
  const stage = await Stage.create(t)
  const session = await (await stage.boot()).session()
  const firstLine = async line => (await session.command(line)).text.split('\n')[0]
  assert.equal(await firstLine('/remember Install with pip install --user'), 'For this project: "Install with pip install --user"')
  assert.equal(await firstLine('/remember --user --local is a git flag'), 'For all your projects: "--local is a git flag"')
  assert.deepEqual((await stage.govmem('list')).memories.map(({ scope, text }) => [scope, text]), [
    ['project', 'Install with pip install --user'],
    ['user', '--local is a git flag'],
  ])
})

test('bad input is refused, and a secret reaches neither the reply nor the log', async t => {
  const stage = await Stage.create(t)
  const dsh = await stage.boot()
  const session = await dsh.session()
  const secret = 'q8Zr4Lx0Vb7Nc2Kd9Tf5Hm1Ws6Yg3Pj'
  for (const [input, fault] of [
    ['', ''],
    [' --local', ''],
    [' --team x', 'Unknown flag --team. '],
    [' --approve x', 'Unknown flag --approve. '],
    [' --global x', 'Unknown flag --global. '],
    [` --token=${secret} x`, 'Unknown flag --token=…. '],
    [` --${secret} x`, 'Unknown flag. '],
  ]) {
    assert.deepEqual(await session.command(`/remember${input}`), { kind: 'error', text: `${fault}Usage: /remember [--project|--local|--user] fact` })
  }
  assert.match((await session.command(`/remember export TOKEN=${secret}`)).text, /seems to hold a secret/)
  assert.ok(!JSON.stringify(await dsh.ask('events', session.id)).includes(secret))
  assert.deepEqual(await stage.statuses(), {})
})

test('with rememberWritesFiles it writes to the file of the scope at once, which the host then loads', async t => {
  const stage = await Stage.create(t)
  stage.write('shop/AGENTS.md', '# Shop\n\n## Memories\n\n- One\n\n## Style\nTabs')
  const dsh = await stage.boot({ config: { rememberWritesFiles: true } })
  const session = await dsh.session()
  assert.equal((await session.command('/remember Two')).text, `For this project: "Two"\nWritten to ${stage.path('shop/AGENTS.md')}, line 6, without review.`)
  await session.command('/remember --local Three')
  await session.command('/remember --user Four')

  assert.deepEqual(['shop/AGENTS.md', 'shop/AGENTS.local.md', 'home/.dsh/AGENTS.md'].map(file => stage.read(file)), [
    '# Shop\n\n## Memories\n\n- One\n- Two\n\n## Style\nTabs',
    '## Memories\n\n- Three\n',
    '## Memories\n\n- Four\n',
  ])
  assert.match(await (await dsh.session()).say('Hello'), /- Four[^]*- Two[^]*- Three/)
})
