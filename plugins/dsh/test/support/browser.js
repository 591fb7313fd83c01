// dsh's web page in Chromium. With SCREENSHOTS set to a folder, `shoot` saves what it sees there.

import assert from 'node:assert/strict'
import path from 'node:path'
import { chromium } from 'playwright-core'
import { IS_OLD, until } from './stage.js'

/** Starts dsh with these folders as its workspaces, oldest first, and opens it. An error on the page fails the test. */
export async function openPage(t, stage, { workspaces = ['shop'], locale = 'en-US', colorScheme = 'light', ...options } = {}) {
  const dsh = await stage.boot(options)
  for (const folder of workspaces) await dsh.ask('workspace', stage.path(folder))
  const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? '/usr/bin/chromium', env: stage.env, args: ['--disable-quic'] })
  const page = await browser.newPage({ locale, colorScheme, viewport: { width: 1100, height: 860 } })
  const shoot = name => process.env.SCREENSHOTS && page.screenshot({ path: path.join(process.env.SCREENSHOTS, `${name}.png`) })
  const errors = []
  page.on('pageerror', error => errors.push(error.message))
  t.after(async () => {
    if (!t.passed) await shoot(`failed ${t.name.replace(/\W+/g, ' ')}`)
    await browser.close()
    assert.deepEqual(errors, [])
  })
  // With only loopback, Chromium says that it is offline, and dsh does not connect.
  await page.addInitScript(() => Object.defineProperty(navigator, 'onLine', { get: () => true }))
  await page.goto(await dsh.url())
  await page.getByRole('button', { name: /^(Continue|继续)$/ }).click()

  return {
    dsh,
    page,
    shoot,
    card: id => page.locator('.gm details').filter({ has: page.locator('summary .gm-row code', { hasText: new RegExp(`^${id}$`) }) }),
    async openSettings() {
      if (!IS_OLD) await page.getByRole('button', { name: /^(Account menu|账号菜单)$/ }).click()
      await page.getByRole(IS_OLD ? 'button' : 'menuitem', { name: /^(Settings|设置)/ }).click()
      await page.getByRole('dialog').getByText(/^(Memory|记忆)$/).click()
    },
    async send(text) {
      await page.locator(IS_OLD ? 'textarea' : '[contenteditable=true]').last().fill(text)
      await page.keyboard.press('Enter')
    },
  }
}

export async function shows(locator, pattern) {
  let text
  await until(async () => pattern.test((text = await locator.innerText()))).catch(error => {
    throw new Error(`it shows ${JSON.stringify(text)}, and not ${pattern}`, { cause: error })
  })
}
