// The Memory page in Settings, in Chromium.

import assert from 'node:assert/strict'
import fs from 'node:fs'
import { test } from 'node:test'
import { openPage, shows } from './support/browser.js'
import { Stage, until } from './support/stage.js'

const HOSTILE = '<img src=x onerror="window.ran = true"> {{ x }} [link](javascript:alert(1))'

async function opened(t, options) {
  const stage = await Stage.create(t, { profile: 'web' })
  stage.write('shop/app.toml', 'port = 8080\n')
  stage.write('shop/Makefile', 'test-unit:\n')
  await stage.approve('npm', 'Packages are installed with npm', '--key', 'package-manager')
  await stage.approve('pnpm', 'Packages are installed with pnpm', '--key', 'package-manager', '--keep-both')
  await stage.approve('salary', 'The private canary', '--privacy', 'private')
  await stage.approve('tests', 'Run `make test-unit` before each push', '--pin')
  await stage.govmem('add', 'The server listens on port 8080', '--id', 'port', '--cite', 'app.toml:1', '--approve')
  stage.write('shop/app.toml', 'port = 9090\n')
  return { stage, ...(await openPage(t, stage, options)) }
}

test('it says of each memory whether it is served and why, and takes proposals', async t => {
  const { stage, page, shoot, openSettings, card } = await opened(t)
  await openSettings()
  await shows(card('tests'), /Served\s+Checks: passed\s+Fact · Project · Pinned/)
  await shows(page.locator('.gm-note'), /Conflict over package-manager[^]*with npm[^]*with pnpm/)
  await card('port').locator('summary').click()
  await shows(card('port'), /Withheld: stale\s+Checks: violated[^]*no longer holds the cited text[^]*reviewer \(User\)/)
  assert.doesNotMatch(await page.content(), /canary|salary/)
  await shoot('dsh-memory-page')

  const box = page.getByLabel('Something to remember')
  await box.fill(HOSTILE)
  await box.press('Shift+Enter')
  await box.pressSequentially('and more')
  await page.getByLabel('Scope').selectOption('local')
  await box.press('Enter')
  await shows(page.locator('.gm').getByRole('status'), /is in quarantine, in .*governed-memory\.json[^]*govmem promote m\d+/)
  await page.getByRole('button', { name: 'In quarantine 1' }).click()
  await until(async () => (await page.locator('.gm details').count()) === 1)
  assert.equal(await page.locator('.gm-text').innerText(), `${HOSTILE}\nand more`)
  assert.deepEqual([await page.locator('.gm img, .gm a').count(), await page.evaluate(() => window.ran)], [0, undefined])
  assert.equal((await stage.govmem('list', '--status', 'quarantine')).memories[0].scope, 'local')

  await shoot('waiting')

  const command = await page.locator('.gm-command code').innerText()
  await stage.run('sh', ['-c', `${command} --yes`])
  await shows(page.locator('.gm').getByRole('status'), /^m\d+: Served$/)

  await page.getByRole('button', { name: 'Withheld 3' }).click()
  await until(async () => (await page.locator('.gm summary .gm-row code').allInnerTexts()).join() === 'port,pnpm,npm')
  await page.getByRole('button', { name: /^All/ }).click()
  await page.getByRole('searchbox', { name: 'Search' }).fill('PORT 80')
  await shows(page.locator('.gm ul'), /^The server listens[^]*port$/)
  await stage.govmem('revoke', 'port', '--reason', 'It <b>moved</b>')
  await shows(card('port'), /Revoked[^]*Reason: It <b>moved<\/b>/)
})

test('it names the pins that do not fit, and keeps what was typed through a change of workspace, of tab, and a fault', async t => {
  const stage = await Stage.create(t, { profile: 'web' })
  stage.write('other/.git/HEAD', '')
  const rules = Array.from({ length: 70 }, (_, index) => ({ id: `pin${10 + index}`, text: `Service ${10 + index} is restarted by its own team, and never on the last day of a week`, pinned: true }))
  stage.write('pins.json', JSON.stringify(rules))
  await stage.govmem('import', stage.path('pins.json'))
  await stage.govmem('promote', '--all', '--attest', 'read')
  const { page, shoot, openSettings, card, send } = await openPage(t, stage, { workspaces: ['other', 'shop'] })
  await send('Hello')
  await page.getByText('done', { exact: true }).waitFor()
  const left = rules.filter(({ text }) => !stage.model.last.includes(text)).map(({ id }) => id)
  assert.equal(left.length, 7)

  await openSettings()
  await shows(page.locator('.gm .gm-note'), new RegExp(`^The budget leaves out 7: ${left.join(' ')}$`))
  await page.getByRole('button', { name: 'Withheld 7' }).click()
  await shows(card(left[0]), /Withheld: over the budget/)
  await shoot('pins')

  const box = page.getByLabel('Something to remember')
  await box.fill('Half a thought')
  const dialog = page.getByRole('dialog')
  await dialog.getByLabel('Workspace', { exact: true }).selectOption({ label: 'other' })
  await dialog.getByText('No memories here.').waitFor()
  await dialog.getByRole('tab', { name: 'Instruction files' }).click()
  await dialog.getByText(/^General/).first().click()
  await dialog.getByText('Memory', { exact: true }).click()
  await page.getByRole('button', { name: 'Withheld 7' }).waitFor()
  assert.equal(await box.inputValue(), 'Half a thought')

  fs.writeFileSync(stage.registry, '{')
  await shows(page.locator('.gm').getByRole('alert'), /is damaged/)
  assert.deepEqual([await box.inputValue(), await page.locator('.gm details').count()], ['Half a thought', 0])
})

test('in Chinese and in the dark, it lists the instruction files and warns that review is off', async t => {
  const options = { locale: 'zh-CN', colorScheme: 'dark', config: { maxBytes: 2048, rememberWritesFiles: true } }
  const { stage, page, shoot, openSettings, card } = await opened(t, options)
  stage.write('home/.dsh/AGENTS.md', '回答要简短。\n')
  stage.write('shop/AGENTS.md', `# 商店 ${HOSTILE}\n${'提交前先运行测试。\n'.repeat(200)}`)
  await openSettings()
  await shows(card('port'), /暂停：已过时/)
  await shows(page.locator('.gm').getByRole('alert'), /审核已关闭/)
  await shoot('chinese')

  await page.getByRole('tab', { name: '指令文件' }).click()
  await shows(page.locator('.gm ul'), /AGENTS\.md\s+未加载：超出预算\s+19 B\s+AGENTS\.md\s+截断至 1\.\d KiB\s+5\.\d KiB/)
  await card('AGENTS.md').locator('summary').click()
  await shows(page.locator('.gm pre'), /^# 商店 <img/)
  await shows(page.locator('.gm-cut'), /此线以下/)
  await shoot('files')
  assert.equal(await page.evaluate(() => window.ran), undefined)
})
