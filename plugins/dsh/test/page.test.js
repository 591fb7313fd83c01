// The Memory page, in Chromium. With SCREENSHOTS set to a folder, it saves what it sees there.

import assert from 'node:assert/strict'
import fs from 'node:fs'
import path from 'node:path'
import { test } from 'node:test'
import { chromium } from 'playwright-core'
import { Stage, until } from './support/stage.js'

const HOSTILE = '<img src=x onerror="window.ran = true"> {{ x }} [link](javascript:alert(1))'

async function opened(t, { locale = 'en-US', colorScheme = 'light', config } = {}) {
  const stage = await Stage.create(t, { profile: 'web' })
  stage.write('shop/app.toml', 'port = 8080\n')
  stage.write('shop/Makefile', 'test-unit:\n')
  await stage.approve('npm', 'Packages are installed with npm', '--key', 'package-manager')
  await stage.approve('pnpm', 'Packages are installed with pnpm', '--key', 'package-manager', '--keep-both')
  await stage.approve('salary', 'The private canary', '--privacy', 'private')
  await stage.approve('tests', 'Run `make test-unit` before each push', '--pin')
  await stage.govmem('add', 'The server listens on port 8080', '--id', 'port', '--cite', 'app.toml:1', '--approve')
  stage.write('shop/app.toml', 'port = 9090\n')

  const dsh = await stage.boot({ config })
  await dsh.ask('workspace', stage.project)
  const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? '/usr/bin/chromium', env: stage.env, args: ['--disable-quic'] })
  t.after(() => browser.close())
  const page = await browser.newPage({ locale, colorScheme, viewport: { width: 1100, height: 860 } })
  const errors = []
  page.on('pageerror', error => errors.push(error.message))
  await page.goto(await dsh.url())
  await page.getByRole('button', { name: /^(Continue|继续)$/ }).click()
  const shoot = name => process.env.SCREENSHOTS && page.screenshot({ path: path.join(process.env.SCREENSHOTS, `${name}.png`) })
  const openSettings = async () => {
    await page.getByRole('button', { name: /^(Settings|设置)$/ }).click()
    await page.getByRole('dialog').getByText(/^(Memory|记忆)$/).click()
  }
  const card = id => page.locator('.gm details').filter({ has: page.locator('summary code', { hasText: new RegExp(`^${id}$`) }) })
  return { stage, page, errors, shoot, openSettings, card }
}

const shows = (locator, pattern) => until(async () => pattern.test(await locator.innerText()))

test('it says of each memory whether it is served and why, and takes proposals', async t => {
  const { stage, page, errors, shoot, openSettings, card } = await opened(t)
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
  await shows(page.getByRole('status'), /is in quarantine, in .*governed-memory\.json[^]*govmem promote m\d+/)
  await page.getByRole('button', { name: 'In quarantine 1' }).click()
  await until(async () => (await page.locator('.gm details').count()) === 1)
  assert.equal(await page.locator('.gm-text').innerText(), `${HOSTILE}\nand more`)
  assert.deepEqual([await page.locator('.gm img, .gm a').count(), await page.evaluate(() => window.ran)], [0, undefined])
  assert.equal((await stage.govmem('list', '--status', 'quarantine')).memories[0].scope, 'local')

  await page.getByRole('button', { name: /^All/ }).click()
  await page.getByRole('searchbox', { name: 'Search' }).fill('PORT 80')
  await shows(page.locator('.gm ul'), /^The server listens[^]*port$/)
  await stage.govmem('revoke', 'port', '--reason', 'wrong')
  await page.getByRole('button', { name: 'Refresh' }).click()
  await shows(card('port'), /Revoked/)
  assert.deepEqual(errors, [])
})

test('in Chinese and in the dark, it lists the instruction files and warns that review is off', async t => {
  const options = { locale: 'zh-CN', colorScheme: 'dark', config: { maxBytes: 2048, rememberWritesFiles: true } }
  const { stage, page, errors, shoot, openSettings, card } = await opened(t, options)
  stage.write('home/.dsh/AGENTS.md', '回答要简短。\n')
  stage.write('shop/AGENTS.md', `# 商店 ${HOSTILE}\n${'提交前先运行测试。\n'.repeat(200)}`)
  await openSettings()
  await shows(card('port'), /暂停：已过时/)
  await shows(page.getByRole('alert'), /审核已关闭/)
  await shoot('chinese')

  await page.getByRole('tab', { name: '指令文件' }).click()
  await shows(page.locator('.gm ul'), /AGENTS\.md\s+未加载：超出预算\s+19 B\s+AGENTS\.md\s+截断至 1\.\d KiB\s+5\.\d KiB/)
  await card('AGENTS.md').locator('summary').click()
  await shows(page.locator('.gm pre'), /^# 商店 <img/)
  await shoot('files')
  assert.deepEqual([errors, await page.evaluate(() => window.ran)], [[], undefined])
})

test('a chat has the command, a Memory tab, and a notice while there is a fault', async t => {
  const { stage, page, errors, shoot, card } = await opened(t)
  const send = async text => {
    await page.locator('textarea').last().fill(text)
    await page.keyboard.press('Enter')
  }
  await send('Hello')
  await page.getByText('done', { exact: true }).waitFor()
  assert.match(stage.model.last, /make test-unit/)
  await send('/remember Releases are tagged')
  await page.getByText(/is in quarantine/).first().waitFor()
  await shoot('chat')

  const whole = fs.readFileSync(stage.registry)
  fs.writeFileSync(stage.registry, '{')
  await send('Again')
  await shows(page.locator('.gm-dock'), /^No memories are being served: .* is damaged/)
  await shoot('fault')
  fs.writeFileSync(stage.registry, whole)
  await send('Once more')
  await page.locator('.gm-dock').waitFor({ state: 'detached' })

  await page.getByRole('tab', { name: 'Memory' }).click()
  await shows(card('tests'), /Served/)
  await shoot('tab')
  assert.deepEqual(errors, [])
})
