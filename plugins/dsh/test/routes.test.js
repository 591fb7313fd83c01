// The web routes, as the agent's shell can call them.

import assert from 'node:assert/strict'
import { randomUUID } from 'node:crypto'
import { test } from 'node:test'
import { IS_OLD, Stage } from './support/stage.js'

async function staged(t, config) {
  const stage = await Stage.create(t, { profile: 'web' })
  const dsh = await stage.boot({ config })
  const [url, workspaceId] = [new URL(await dsh.url()), await dsh.ask('workspace', stage.project)]
  // From 0.2 the address that dsh prints is exchanged for a cookie.
  const cookie = (await fetch(url, { redirect: 'manual' })).headers.getSetCookie().map(line => line.split(';')[0]).join('; ')
  const post = (route, payload, headers = { cookie }) => {
    const method = IS_OLD ? route : `governed-memory/${route}`
    const body = JSON.stringify({ type: 'client-request', rpcId: randomUUID(), method, payload: { workspaceId, ...payload } })
    const address = new URL(`${IS_OLD ? '/governed-memory' : '/api'}/${method}`, url)
    return fetch(address, { method: 'POST', headers: { 'content-type': 'application/json', ...headers }, body })
  }
  const call = async (route, payload) => {
    const response = await post(route, payload)
    return response.ok ? (await response.json()).result : { ok: false, error: { message: `HTTP ${response.status}` } }
  }
  return { stage, dsh, post, call }
}

test('no route promotes, revokes or shows what is private, and none is served by a child with a key', async t => {
  const { stage, dsh, post, call } = await staged(t)
  assert.equal((await post('overview', {}, {})).status, IS_OLD ? 200 : 401)
  stage.write('shop/a.md', '')
  await stage.approve('live', 'Deploys go out on Tuesdays')
  await stage.approve('secret', 'The canary', '--privacy', 'private', '--key', 'one')
  await stage.approve('rival', 'A rival', '--key', 'one', '--keep-both')
  await stage.govmem('add', 'the file a.md exists', '--id', 'waiting')
  const before = await stage.statuses()

  const signing = { approved: true, actor: 'admin-ui', status: 'promoted', method: 'promote' }
  for (const route of ['promote', 'renew', 'revoke', 'reject', 'erase', 'capture', 'verify', 'list', 'constructor']) {
    for (const id of ['live', 'waiting']) assert.match((await call(route, { id, ...signing })).error.message, IS_OLD ? /there is no route/ : /HTTP 404/)
  }
  const { value: { id } } = await call('remember', { fact: 'the file a.md is present', id: 'waiting', ...signing })
  assert.deepEqual(await stage.statuses(), { ...before, [id]: 'quarantine' })
  assert.equal((await stage.govmem('show', id)).evidence[0].level, 'C')

  const { value: overview } = await call('overview')
  assert.deepEqual(overview.memories.map(memory => memory.id), [id, 'waiting', 'rival', 'live'])
  assert.doesNotMatch(JSON.stringify([overview, await call('overview', { search: 'canary' })]), /canary|secret/)
  assert.equal((await call('overview', { workspaceId: 'none', cwd: stage.project })).ok, false)
  assert.deepEqual(dsh.servers().map(({ args }) => args[2]), ['--viewer'])
})

test("the instruction files are the loader's, in its order, and no other file can be read", async t => {
  const { stage, dsh, call } = await staged(t, { maxBytes: 2048 })
  const files = { 'home/.dsh/AGENTS.md': 'a'.repeat(3000), 'shop/AGENTS.md': 'Shop rules', 'shop/CLAUDE.md': 'Shop rules' }
  for (const [file, text] of Object.entries({ ...files, 'shop/web/AGENTS.md': 'b'.repeat(5000), 'shop/README.md': '' })) stage.write(file, text)
  const inspect = async payload => (await call('inspect', payload)).value.files
  const outline = ({ absolutePath, bytes, included, overBudget }) => [absolutePath.slice(stage.root.length + 1), bytes, included, overBudget]
  assert.deepEqual((await inspect()).map(outline), [
    ['home/.dsh/AGENTS.md', 3000, false, true],
    ['shop/AGENTS.md', 10, true, false],
    ['shop/CLAUDE.md', 10, false, false],
  ])
  const { truncatedTo, included } = (await inspect({ workspaceId: await dsh.ask('workspace', stage.path('shop/web')) })).at(-1)
  assert.ok(included && truncatedTo > 1000 && truncatedTo < 2048)

  const read = async file => (await call('read', { absolutePath: stage.path(file) })).value?.text
  for (const [file, text] of Object.entries(files)) assert.equal(await read(file), text)
  for (const file of ['shop/README.md', 'shop/web/AGENTS.md', 'home/.dsh/governed-memory.key']) assert.equal(await read(file), undefined)

  stage.write('shop/AGENTS.local.md', Buffer.from([0xd6, 0xd0, 0xce, 0xc4]))
  stage.write('shop/CLAUDE.local.md', 'c'.repeat((1 << 20) + 1))
  assert.deepEqual((await inspect()).map(({ reason }) => reason), ['overBudget', undefined, 'copy', 'notUtf8', 'tooLarge'])
})
