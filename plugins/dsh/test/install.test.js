// Each way to install, and the row's config.

import assert from 'node:assert/strict'
import fs from 'node:fs'
import path from 'node:path'
import { test } from 'node:test'
import { copies } from './support/model.js'
import { BUNDLE, GOVMEM, Stage } from './support/stage.js'

const SOURCES = {
  folder: async () => `file:${BUNDLE}`,
  async tarball(stage) {
    await stage.run('pnpm', ['pack', '--out', stage.path('bundle.tgz')], BUNDLE)
    return stage.path('bundle.tgz')
  },
  async 'git subfolder'(stage) {
    fs.cpSync(BUNDLE, stage.path('repo/plugins/dsh'), { recursive: true, filter: file => !file.includes('node_modules') })
    const who = ['-c', 'user.name=test', '-c', 'user.email=test@example.org']
    for (const args of [['init'], ['add', '.'], [...who, 'commit', '-m', 'first']]) await stage.run('git', args, stage.path('repo'))
    return `git+file://${stage.path('repo')}#path:/plugins/dsh`
  },
}

for (const [source, specOf] of Object.entries(SOURCES)) {
  test(`installed from a ${source}, it serves a one-shot task, and is a row of the web profile`, async t => {
    const stage = await Stage.create(t, { spec: null })
    const spec = await specOf(stage)
    for (const profile of ['headless', 'web']) await stage.dsh('plugin', '--profile', profile, 'add', spec)
    await stage.approve('deploy', 'Deploys go out on Tuesdays')

    assert.deepEqual({ ...(await stage.dsh('--profile', 'headless', 'When do we deploy?')) }, { stdout: 'done\n', stderr: '' })
    assert.equal(copies('on Tuesdays', stage.model.last), 1)
    assert.match((await stage.dsh('--profile', 'web', '--dump-config')).stdout, /name: dsh-governed-memory/)
  })
}

test('the config file decides until a row says otherwise, and a row may read the environment', async t => {
  const stage = await Stage.create(t)
  const served = async () => {
    await stage.dsh('--profile', 'headless', 'When do we deploy?')
    return ['for the project', 'for me', 'kept elsewhere'].map(text => copies(text, stage.model.last))
  }
  await stage.approve('project', 'A deploy note for the project')
  await stage.approve('user', 'A deploy note for me', '--scope', 'user')
  assert.deepEqual(await served(), [1, 1, 0])

  stage.write('home/.dsh/profiles/headless/cordis.patch.yml', `
- id: governed-memory
  name: dsh-governed-memory
  config:
    registryPath: !!js process.env.DSH_GOVERNED_MEMORY_REGISTRY
    scope: project
    allowedPrivacy: [public, internal]
    tokenBudget: 512
    queryTags: []
`)
  assert.deepEqual(await served(), [1, 0, 0])

  stage.env.DSH_GOVERNED_MEMORY_REGISTRY = stage.path('elsewhere/memory.json')
  await stage.govmem('init', '--no-passphrase')
  await stage.approve('elsewhere', 'A deploy note kept elsewhere')
  assert.deepEqual(await served(), [0, 0, 1])
})

test('a packed bundle is the whole install, names its own program, and leaves receipts', async t => {
  const stage = await Stage.create(t, { spec: null })
  await stage.run('node', [`${BUNDLE}/../node/pack.js`, path.dirname(GOVMEM), stage.path('dist'), BUNDLE, 'govmem'])
  await stage.dsh('plugin', '--profile', 'headless', 'add', stage.path('dist/dsh-governed-memory-0.1.0.tgz'))
  fs.rmSync(stage.path('bin/govmem'))
  await stage.approve('deploy', 'Deploys go out on Tuesdays')
  const session = await (await stage.boot()).session()
  for (const prompt of ['When do we deploy?', 'And deploy again?']) assert.equal(copies('on Tuesdays', await session.say(prompt)), 1)
  assert.match((await session.command('/remember Tests need Docker')).text, /node_modules\S*govmem'? /)
  const { deliveries } = await stage.govmem('deliveries', 'deploy')
  assert.deepEqual(deliveries.map(({ host, session, cause }) => [host, session, cause]), [['dsh', session.id, 'prompt']])
})
