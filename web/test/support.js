// A scratch home and project, the real `govmem review --web`, and Chromium.

import assert from 'node:assert/strict'
import { execFileSync, spawn } from 'node:child_process'
import { once } from 'node:events'
import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { chromium } from 'playwright-core'

const GOVMEM = process.env.GOVMEM ?? path.resolve(import.meta.dirname, '../../target/debug/govmem')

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

  /** Opens the page, and fails the test on a script error, a breach of its policy or a request to anywhere else. */
  async open(options) {
    const server = await this.serve()
    const executablePath = process.env.CHROMIUM ?? '/usr/bin/chromium'
    const browser = await chromium.launch({ executablePath, env: { HOME: this.root, PATH: process.env.PATH }, args: ['--disable-quic'] })
    const page = await browser.newPage({ viewport: { width: 1240, height: 800 }, locale: 'en-US', ...options })
    const faults = []
    page.on('pageerror', error => faults.push(error.message))
    page.on('console', message => message.type() === 'error' && faults.push(message.text()))
    page.on('request', request => request.url().startsWith(new URL(server.link).origin) || faults.push(request.url()))
    this.test.after(async () => {
      await browser.close()
      assert.deepEqual(faults, [])
    })
    await page.goto(server.link)
    const shoot = name => process.env.SCREENSHOTS && page.screenshot({ path: path.join(process.env.SCREENSHOTS, `${name}.png`) })
    const shows = (selector, pattern) => until(async () => pattern.test((await page.locator(selector).allInnerTexts()).join('\n')), pattern)
    return { server, page, shoot, shows }
  }
}

export async function until(probe, what = probe) {
  for (let tries = 0; tries < 1200; tries++) {
    const found = await probe()
    if (found) return found
    await sleep(50)
  }
  assert.fail(`it never happened: ${what}`)
}
