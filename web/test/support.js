// A scratch home and project, the real `govmem review --web`, and Chromium.

import assert from 'node:assert/strict'
import { execFileSync, spawn } from 'node:child_process'
import { once } from 'node:events'
import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { after } from 'node:test'
import { setTimeout as sleep } from 'node:timers/promises'
import { chromium } from 'playwright-core'

const GOVMEM = process.env.GOVMEM ?? path.resolve(import.meta.dirname, '../../target/debug/govmem')

/** With PAGE_FROM_DISK set, the browser takes the page's files from here, so that a change to them needs no build. */
const SOURCE = path.resolve(import.meta.dirname, '../src')

/** The tests of a file share one browser, and nothing in it. */
let launched
async function launch() {
  const home = fs.mkdtempSync(path.join(os.tmpdir(), 'govmem-chromium-'))
  const executablePath = process.env.CHROMIUM ?? '/usr/bin/chromium'
  return { home, browser: await chromium.launch({ executablePath, env: { HOME: home, PATH: process.env.PATH }, args: ['--disable-quic'] }) }
}
after(async () => {
  if (!launched) return
  const { home, browser } = await launched
  await browser.close()
  fs.rmSync(home, { recursive: true, force: true })
})

export class Project {
  root = fs.mkdtempSync(path.join(os.tmpdir(), 'govmem-web-'))
  options = { cwd: path.join(this.root, 'shop'), env: { HOME: this.root, USER: 'reviewer' }, maxBuffer: 1 << 28 }

  constructor(test) {
    this.test = test
    test.after(() => fs.rmSync(this.root, { recursive: true, force: true }))
    this.write('.git/HEAD', '')
    this.govmem('init', '--no-passphrase')
  }

  write(file, content) {
    fs.mkdirSync(path.dirname(path.join(this.options.cwd, file)), { recursive: true })
    fs.writeFileSync(path.join(this.options.cwd, file), content)
  }

  govmem(...args) {
    return JSON.parse(execFileSync(GOVMEM, [...args, '--json', '--yes'], { ...this.options, stdio: 'pipe' }))
  }

  approve(text, ...flags) {
    return this.govmem('add', text, '--approve', '--attest', 'checked', ...flags)
  }

  /** Sends a prompt through the real hook, as a host would. */
  ask(session, prompt) {
    const input = JSON.stringify({ hook_event_name: 'UserPromptSubmit', session_id: session, cwd: this.options.cwd, prompt })
    execFileSync(GOVMEM, ['hook', '--host', 'codex'], { ...this.options, input })
  }

  /** Returns the texts that a model would get. */
  served(prompt) {
    return this.govmem('recall', prompt).memories.map(({ text }) => text)
  }

  /** Returns the status of each memory, and whether it is pinned, by its text. */
  statuses() {
    return this.govmem('list').memories.map(({ text, status, pinned }) => `${status}${pinned ? ', pinned' : ''}: ${text}`)
  }

  async serve(...flags) {
    const child = spawn(GOVMEM, ['review', '--web', ...flags], this.options)
    const server = { output: '', exited: once(child, 'close') }
    this.test.after(() => child.kill())
    child.stdout.on('data', text => (server.output += text))
    server.link = await until(() => /http\S+#\w+(?=\n)/.exec(server.output)?.[0])
    return server
  }

  async open(options) {
    const tab = await this.openTab(await this.serve(), options)
    await tab.page.goto(tab.server.link)
    return tab
  }

  /** Fails the test on a script error, a breach of the page's policy or a request to anywhere else. */
  async openTab(server, options) {
    const { browser } = await (launched ??= launch())
    const page = await browser.newPage({ viewport: { width: 1240, height: 800 }, locale: 'en-US', ...options })
    const faults = []
    page.on('pageerror', error => faults.push(error.message))
    page.on('console', message => message.type() === 'error' && faults.push(message.text()))
    page.on('request', request => request.url().startsWith(new URL(server.link).origin) || faults.push(request.url()))
    this.test.after(async () => {
      const found = [...faults]
      await page.close()
      assert.deepEqual(found, [])
    })
    if (process.env.PAGE_FROM_DISK) {
      await page.route(/\.(js|css)$/, route => route.fulfill({ path: SOURCE + new URL(route.request().url()).pathname }))
    }
    return { server, page, ...handsOn(page) }
  }
}

/** What a person does with a page. Like a person, `click` and `press` wait until it has shown the last decision. */
function handsOn(page) {
  const textOf = async selector => (await page.locator(selector).allInnerTexts()).join('\n')
  const shows = (selector, pattern) =>
    until(async () => pattern.test(await textOf(selector)), pattern).catch(async error => assert.fail(`${error.message}\n${await textOf('body')}`))
  const ready = () => until(async () => (await page.locator('[aria-busy=true], [aria-disabled=true]').count()) === 0)
  /** By its own text, and not that of a near-duplicate which it shows. */
  const card = text => page.locator('article', { has: page.locator(':scope > :is(.editor, .text)', { hasText: text }) }).first()
  /** Puts the pointer on a button, where it then stays. */
  const point = async (name, within = page) => {
    await ready()
    const button = within.getByRole('button', { name }).first()
    await button.scrollIntoViewIfNeeded()
    const { x, y, width, height } = await button.boundingBox()
    await page.mouse.move(x + width / 2, y + height / 2)
  }
  const tap = async (clickCount = 1) => {
    await page.mouse.down({ clickCount })
    await page.mouse.up({ clickCount })
  }
  const click = async (name, within) => {
    await point(name, within)
    await tap()
  }
  const press = async key => {
    await ready()
    await page.keyboard.press(key)
  }
  const shoot = async name => {
    if (!process.env.SCREENSHOTS) return
    await ready()
    await page.screenshot({ path: path.join(process.env.SCREENSHOTS, `${name}.png`) })
  }
  return { shows, ready, card, point, tap, click, press, shoot }
}

export async function until(probe, what = probe) {
  for (let tries = 0; tries < 1200; tries++) {
    const found = await probe()
    if (found) return found
    await sleep(50)
  }
  assert.fail(`it never happened: ${what}`)
}
