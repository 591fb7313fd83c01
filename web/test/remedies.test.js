// Whatever is wrong with a memory, the page says so and has a way to settle it.

import assert from 'node:assert/strict'
import { test } from 'node:test'
import { Project } from './support.js'

function withCitation(t, ...flags) {
  const project = new Project(t)
  project.write('app.toml', 'port = 8080\n')
  project.approve('The server listens on port 8080', '--id', 'port', '--cite', 'app.toml:1', ...flags)
  project.write('app.toml', 'port = 9090\n')
  return project
}

test('an edit of a stale memory cites the new line, or warns that it cites none', async t => {
  const project = withCitation(t)
  const { page, shows, press } = await project.open()
  const edit = async text => {
    await press('e')
    await page.getByRole('textbox').fill(text)
    await press('Control+Enter')
  }
  await shows('article:focus', /8080/)
  await edit('The server listens on the usual port')
  await shows('article:focus', /no longer cites app\.toml:1/)
  await press('u')
  await shows('article:focus', /violated/)
  await edit('The server listens on port 9090')
  await shows('article:focus', /A · passed file:app\.toml 1\s+port = 9090/)
  await press('a')
  await shows('main', /Nothing to review/)
  project.write('app.toml', 'port = 1\n')
  assert.deepEqual(project.served('server port'), [])
})

test('revoking asks for the reason, and warns of the file that still has the text', async t => {
  const project = new Project(t)
  project.write('AGENTS.md', '- Deploys go out on Friday\n')
  project.govmem('import')
  project.govmem('promote', '--all', '--attest', 'checked')
  const { page, shows, click, press, shoot } = await project.open()
  await shows('main', /Nothing to review/)
  await click('Memories')
  await click(/^Revoke/, page.locator('article'))
  await page.locator('dialog').getByRole('textbox').pressSequentially('only Mondays')
  await shoot('revoke')
  await press('Enter')
  await shows('footer', /still stands in AGENTS\.md line 1/)
  await press('h')
  await shows('article', /Revoked · reviewer · only Mondays/)
})

test('a revocation is called one, in both languages and in the history', async t => {
  const project = new Project(t)
  project.approve('Deploys go out on Friday', '--id', 'day')
  const { server, page, shows, click, press } = await project.open()
  await shows('main', /Nothing to review/)
  await click('Memories')
  await click(/^Revoke/, page.locator('article'))
  await press('Enter')
  await shows('footer', /^Revoked: 1\s+day Deploys go out on Friday/)
  await press('h')
  await shows('article', /Revoked · reviewer · revoked in review/)
  assert.match(server.output, /^revoke: day$/m)
  await click('中文')
  await shows('footer', /^已撤销 1 条/)
  await press('u')
  await shows('footer', /它重新等待审核/)
})

test('an edit warns of the line that has the old wording, and a pin does not', async t => {
  const project = new Project(t)
  project.write('AGENTS.md', '- Tests need Docker\n- Deploys go out on Friday\n')
  project.govmem('import')
  project.govmem('promote', '--all', '--attest', 'checked')
  const { page, shows, click, press, card } = await project.open()
  await shows('main', /Nothing to review/)
  await click('Memories')
  await click(/^Pin/, card('Docker'))
  await shows('footer', /^Pinned and approved: 1/)
  await click(/^Edit/, card('Friday'))
  await page.getByRole('textbox').fill('Deploys go out on Monday')
  await press('Control+Enter')
  await shows('footer', /^The old wording still stands in AGENTS\.md line 2\..*\s+The edit waits/)
  await shows('article:focus', /^Deploys go out on Monday/)
  await press('v')
  await shows('footer', /^The old wording still stands in AGENTS\.md line 2\..*\s+Approved in your name/)
  await click('中文')
  await shows('footer', /旧的说法仍在 AGENTS\.md 第 2 行/)
})

test('a key that a memory is not open to says why', async t => {
  const project = new Project(t)
  project.govmem('add', 'Deploys go out on Friday')
  const { shows, press, click } = await project.open()
  await shows('article:focus', /Friday/)
  await press('a')
  await shows('.toast', /no checked evidence.*Press v to vouch/)
  await press('x')
  await shows('.toast', /not open here/)
  await click('中文')
  await shows('article:focus', /担保/)
  await press('a')
  await shows('.toast', /按 v 以你的名义担保/)
  assert.deepEqual(project.statuses(), ['quarantine: Deploys go out on Friday'])
})

test('a prompt that misses gets the reason and a remedy, for any memory', async t => {
  const project = new Project(t)
  project.approve('Releases are cut on Tuesdays')
  const { page, shows, click, card } = await project.open()
  await shows('main', /Nothing to review/)
  await click('Try a prompt')
  project.govmem('add', 'We ship from the main branch')
  await page.getByRole('textbox').fill('when do we ship')
  await shows('main', /gets nothing[^]*main branch\s+it waits for review[^]*Tuesdays\s+it shares no word/)

  await click(/^Send it for this prompt/, card('Tuesdays'))
  await click(/^Vouch/, page.locator('dialog'))
  await shows('main pre', /Releases are cut on Tuesdays/)
  await click(/^Vouch/, card('main branch'))
  await shows('main pre', /main branch/)
  assert.equal(project.served('when do we ship').length, 2)
})

test('an expired memory comes up, and can be renewed', async t => {
  const project = new Project(t)
  project.approve('The freeze is on', '--expires', '2020-01-01')
  const { shows, click } = await project.open()
  await shows('main', /It has expired/)
  await click(/^Renew with no expiry/)
  await shows('main', /Nothing to review/)
  assert.deepEqual(project.served('freeze'), ['The freeze is on'])
})

test('a due memory that also conflicts is kept with one click, and one that is also stale offers no renewal', async t => {
  const project = withCitation(t, '--review-by', '2020-01-01')
  project.approve('Install with npm', '--id', 'npm', '--key', 'manager', '--review-by', '2020-01-01')
  project.approve('Install with pnpm', '--id', 'pnpm', '--key', 'manager', '--keep-both')
  const { page, shows, click } = await project.open()
  await shows('article', /npm/)
  await click(/^Keep this one|^Still true/, page.getByRole('article', { name: 'npm', exact: true }))
  await shows('main h1', /Stale/)
  assert.deepEqual(project.served('install'), ['Install with npm'])
  assert.deepEqual(await page.locator('article button').evaluateAll(all => all.map(each => each.firstChild.data)), ['Edit', 'Revoke', 'History'])
})

test('a search finds words in any order, and across a code span', async t => {
  const project = new Project(t)
  for (const text of ['Packages are installed with pnpm', 'Run `make test` before a push', '提交前运行`make`命令']) project.govmem('add', text)
  const { page, shows, click } = await project.open()
  await shows('article', /pnpm/)
  await click('Memories')
  for (const [words, found] of [['install pnpm', /pnpm/], ['run make test before', /a push/], ['运行make命令', /提交前/]]) {
    await page.getByRole('searchbox').fill(words)
    await shows('main', new RegExp(`All 1\\s[^]*${found.source}`))
  }
})

test('reasons, remedies and refusals are in Chinese too', async t => {
  const project = withCitation(t)
  project.approve('周二发布')
  const { page, shows, press, click } = await project.open({ locale: 'zh-CN' })
  await shows('article:focus', /app\.toml 中已没有所引用的文字/)
  await press('e')
  await page.getByRole('textbox').fill('a\u202Eb')
  await press('Control+Enter')
  await shows('.toast', /^文字中有隐藏字符 U\+202E，请删除$/)
  await click('试用提示')
  await page.getByRole('textbox').first().fill('数据库')
  await shows('article', /它与提示没有共同的词或路径\s+可以让它在遇到此提示时发送/)
})
