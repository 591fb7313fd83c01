// `ctx.governedMemory`.

import assert from 'node:assert/strict'
import fs from 'node:fs'
import { test } from 'node:test'
import { copies } from './support/model.js'
import { Stage } from './support/stage.js'

const candidate = {
  id: 'deploy',
  text: 'Deploys go out on Tuesdays',
  scope: 'project',
  privacy: 'internal',
  canonicalKey: 'deploy.day',
  tags: ['ops'],
  evidence: [{ uri: 'https://wiki.example.org/ops', locator: 'Schedule', level: 'B', verified: true }],
  createdAt: '2026-01-01T00:00:00.000Z',
  reviewBy: '2099-01-01T00:00:00.000Z',
  expiresAt: '2099-06-01T00:00:00.000Z',
  confidence: 0.9,
  maxTokens: 64,
}

test('on a fresh home a trusted plugin captures, promotes and revokes', async t => {
  const stage = await Stage.create(t, { init: false })
  const dsh = await stage.boot()
  const service = (...args) => dsh.ask('service', ...args)
  const session = await dsh.session()
  const sent = async () => copies(candidate.text, await session.say('When do we deploy?'))
  assert.equal(await sent(), 0)
  assert.ok(!fs.readdirSync(stage.path('home/.dsh')).some(name => name.startsWith('governed-memory')))

  assert.equal((await service('capture', { ...candidate, status: 'promoted' }, 'admin-ui')).status, 'quarantine')
  await assert.rejects(service('promote', 'deploy', false, 'admin-ui'), { code: 'no-consent' })
  await assert.rejects(service('promote', 'deploy', 'true', 'admin-ui'), { code: 'usage' })
  assert.equal(await sent(), 0)

  await service('promote', 'deploy', true, 'admin-ui')
  assert.equal(await sent(), 1)
  assert.deepEqual((await service('list')).map(({ id, project }) => [id, project]), [['deploy', 'shop']])
  assert.equal((await service('recall', 'deploy')).memories[0].id, 'deploy')
  assert.equal((await service('why', 'deploy', 'invoices')).reason, 'irrelevant')
  assert.equal((await service('verify')).uncheckable, 1)
  assert.equal((await service('recall', 'deploy', { cwd: stage.path('home') })).text, '')

  await service('revoke', 'deploy', 'admin-ui')
  assert.deepEqual([await sent(), (await service('why', 'deploy')).reason], [0, 'revoked'])
})

test('a bad candidate, and one without evidence, are refused', async t => {
  const dsh = await (await Stage.create(t, { init: false })).boot()
  await assert.rejects(dsh.ask('service', 'capture', { ...candidate, confidence: 2, tags: undefined }, 'admin-ui'), /`confidence`.*`tags`/)
  await dsh.ask('service', 'capture', { ...candidate, evidence: [] }, 'admin-ui')
  await assert.rejects(dsh.ask('service', 'promote', 'deploy', true, 'admin-ui'), { code: 'no-evidence' })
})

test("where a person's key is trusted, the error names the command that enrols the host's", async t => {
  const stage = await Stage.create(t, { init: false })
  const registryPath = stage.path('my registry/memory.json')
  await stage.govmem('--registry', registryPath, 'init', '--no-passphrase')
  const dsh = await stage.boot({ config: { registryPath } })
  await dsh.ask('service', 'capture', candidate, 'admin-ui')

  const { message } = await dsh.ask('service', 'promote', 'deploy', true, 'admin-ui').catch(error => error)
  await stage.run('sh', ['-c', `${/`(govmem .*trust host)`/.exec(message)[1]} --yes`])
  assert.equal((await dsh.ask('service', 'promote', 'deploy', true, 'admin-ui')).verdict.reason, 'served')
})

test('a plugin that the model mounts cannot use it', async t => {
  const stage = await Stage.create(t, { init: false })
  const dsh = await stage.boot({ rows: [{ insert: [{ id: 'runner', name: '@deepseek-ai/dsh-cordis-host-runner' }] }] })
  await dsh.ask('service', 'capture', candidate, 'admin-ui')

  const host = `return { inject: ['governedMemory'], apply: ctx => ctx.governedMemory.promote('deploy', true, 'model').then(() => {}) }`
  assert.match((await dsh.ask('mount', (await dsh.session()).id, host)).message, /only for plugins that a person installed/)
  assert.deepEqual(await stage.statuses(), { deploy: 'quarantine' })
})
