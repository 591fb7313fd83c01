// What changes when the model works in another folder than the one in which its session began.

import assert from 'node:assert/strict'
import fs from 'node:fs'
import { test } from 'node:test'
import { copies } from './support/model.js'
import { GOVMEM, IS_OLD, Stage, until } from './support/stage.js'

const bash = (command, workdir) => ({ tool: 'bash', args: { command, workdir, description: 'Run it' } })
const read = file_path => ({ tool: 'read', args: { file_path } })
const cd = folder => ({ tool: 'working_directory', args: { cd: folder } })

test("a relative path starts where the model is, and no folder opens another project's memories", async t => {
  const stage = await Stage.create(t)
  for (const file of ['shop/db/001.sql', 'other/.git/HEAD', 'other/db/001.sql']) stage.write(file, '')
  await stage.approve('sql', 'Migrations are append-only', '--path', 'db/*.sql')
  const theirs = ['add', 'The canary of the other project', '--pin', '--path', 'db/*.sql', '--approve', '--attest', 'read', '--yes']
  await stage.run(GOVMEM, theirs, stage.path('other'))
  const session = await (await stage.boot()).session()

  // dsh 0.1.0 has no such tool, so there the paths are whole.
  const readIn = (folder, file) => (IS_OLD ? [read(stage.path(`${folder}/${file}`))] : [cd(stage.path(folder)), read(file)])
  assert.equal(copies('append-only', await session.say('Look there', ...readIn('other', 'db/001.sql'))), 0)
  await session.say('Tell me of the canary')
  await session.command('/remember This is about the shop')
  assert.equal(copies('append-only', await session.say('Look here', ...readIn('shop/db', '001.sql'))), 1)

  const delegate = { description: 'ask', prompt: 'Find the canary', cwd: IS_OLD ? undefined : stage.path('other') }
  await session.say('Delegate', { tool: 'subagent', args: delegate })
  await until(() => stage.model.steps.some(request => request.includes('Find the canary') && !request.includes('Look there')))
  assert.equal(copies('of the other project', stage.model.bodies.join()), 0)
  assert.equal((await stage.govmem('list', '--status', 'quarantine')).memories[0].project, 'shop')
})

test('a lesson says in which folder its command worked, and none is drawn from outside the project', async t => {
  const stage = await Stage.create(t)
  stage.write('shop/web/Makefile', '')
  for (const [name, script] of Object.entries({ make: 'test -f Makefile || { echo No makefile found; exit 2; }', uv: 'true' })) {
    stage.write(`shop/bin/${name}`, `#!/bin/sh\n${script}`)
    fs.chmodSync(stage.path(`shop/bin/${name}`), 0o755)
  }
  stage.env.PATH = `${stage.path('shop/bin')}:${stage.env.PATH}`
  const dsh = await stage.boot({ config: { learn: true } })
  const runIn = (folder, ...commands) =>
    (IS_OLD ? commands.map(command => bash(command, folder)) : [cd(folder), ...commands.map(command => bash(command))])
  const session = await dsh.session()
  await session.say('Check elsewhere', ...runIn('/usr', 'checker -q', 'uv run checker -q'))
  await session.say('Build it', bash('make all', stage.project), ...runIn(stage.path('shop/web'), 'make all'))
  await dsh.stop()
  const { memories } = await stage.govmem('list')
  assert.equal(memories.length, 1, JSON.stringify(memories.map(({ text }) => text)))
  assert.match(memories[0].text, /Use `cd web && make/)
})
