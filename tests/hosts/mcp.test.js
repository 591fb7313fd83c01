import assert from 'node:assert/strict'
import { test } from 'node:test'
import { Client } from '@modelcontextprotocol/client'
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio'
import { GOVMEM, Project, marks } from './project.js'

async function connect(t, project, mode, ...flags) {
  const client = new Client({ name: 'test', version: '1' }, { versionNegotiation: { mode } })
  const args = ['mcp', '--folder', project.cwd, ...flags]
  await client.connect(new StdioClientTransport({ command: GOVMEM, args, cwd: project.home, env: project.env }))
  t.after(() => client.close())
  const call = async (name, input) => {
    const { content, isError } = await client.callTool({ name, arguments: input })
    return `${isError ? 'error: ' : ''}${content[0].text}`
  }
  return { client, call, tools: (await client.listTools()).tools }
}

for (const [version, mode] of [['2026-07-28', { pin: '2026-07-28' }], ['2025-11-25', 'legacy']]) {
  test(`on ${version}, the one tool is recall, and a revocation holds from the next call`, async t => {
    const project = new Project(t)
    const { client, call, tools } = await connect(t, project, mode)
    assert.equal(client.getNegotiatedProtocolVersion(), version)
    assert.deepEqual(tools.map(tool => [tool.name, tool.annotations.readOnlyHint]), [['recall', true]])
    assert.deepEqual(marks(await call('recall', { prompt: 'deploys', files: ['db/schema.sql'] })), { PINNED: 1, RELEVANT: 1, TOUCHED: 1 })
    project.govmem('revoke', 'day', '--reason', 'wrong')
    assert.equal(await call('recall', { prompt: 'deploys', pinned: false }), 'No note bears on this.')
    assert.match(await call('recall', { prompt: 'deploys', cwd: '/' }), /^error: bad arguments/)
    await assert.rejects(call('propose', { text: 'Tests need Docker' }), /no such tool/)
    assert.ok(project.govmem('doctor').checks.some(({ check }) => check === 'mcp'))
  })

  test(`on ${version}, proposals are quarantined once each, up to the cap, and confirm no guess`, async t => {
    const project = new Project(t)
    const { call, tools } = await connect(t, project, mode, '--allow-propose', '--max-waiting', '2')
    assert.deepEqual(tools.map(tool => tool.name), ['recall', 'propose'])
    assert.match(await call('propose', { text: 'Tests are slow', pinned: true }), /^error: bad arguments/)
    const answers = new Set()
    for (const text of ['Tests need Docker', 'tests need docker.', 'Deploys skip the tests UNREVIEWED', '测试需要网络']) {
      answers.add(await call('propose', { text }))
    }
    assert.equal(answers.size, 1)
    assert.match(await call('propose', { text: 'Tests are slow' }), /^error: too many/)
    const proposed = project.govmem('list').memories.filter(memory => memory.provenance.role === 'agent')
    assert.deepEqual(proposed.map(memory => memory.status), ['quarantine', 'quarantine'])
    assert.equal(await call('recall', { prompt: 'tests docker', pinned: false }), 'No note bears on this.')
  })
}
