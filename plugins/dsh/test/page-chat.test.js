// What the bundle adds to a chat, in Chromium.

import assert from 'node:assert/strict'
import fs from 'node:fs'
import { test } from 'node:test'
import { openPage, shows } from './support/browser.js'
import { Stage, until } from './support/stage.js'

const read = file_path => ({ tool: 'read', args: { file_path } })

/** Returns each row of the files tab as its name and its state. */
const rowsOf = page => page.locator('.gm summary').evaluateAll(rows =>
  Object.fromEntries(rows.map(row => [row.querySelector('code').textContent, row.querySelector('.gm-state').textContent])))

async function openFiles(page) {
  await page.getByText('done', { exact: true }).waitFor()
  await page.getByRole('tab', { name: 'Memory' }).click()
  await page.getByRole('tab', { name: 'Instruction files' }).click()
  await page.getByText(/^What this chat has been sent/).waitFor()
}

test('a chat answers /remember even as its first input, has a notice during a fault, and is what Settings shows', async t => {
  const stage = await Stage.create(t, { profile: 'web' })
  stage.write('newer/.git/HEAD', '')
  await stage.approve('tests', 'Run the tests before each push', '--pin')
  const { dsh, page, shoot, card, send, openSettings } = await openPage(t, stage)
  await send('/remember The password is q8Zr4Lx0Vb7Nc2Kd9Tf5Hm1Ws6Yg3Pj')
  await shows(page.locator('.gm-dock[role=alert]'), /^Not remembered: .*seems to hold a secret/)
  await send('/remember Install with pip install --user')
  await shows(page.locator('.gm-dock[role=status]'), /^For this project: "Install with pip install --user"\nm\d+ is in quarantine/)
  await shoot('first-input')

  await send('Hello')
  await page.getByText('done', { exact: true }).waitFor()
  assert.match(stage.model.last, /before each push/)
  await page.getByText(/For this project/).first().waitFor()
  await shoot('chat')

  const whole = fs.readFileSync(stage.registry)
  fs.writeFileSync(stage.registry, '{')
  await send('Again')
  const notice = page.locator('.gm-dock')
  await shows(notice, /^No memories are being served: .* is damaged/)
  const alpha = await notice.evaluate(element => {
    const canvas = new OffscreenCanvas(1, 1).getContext('2d')
    canvas.fillStyle = getComputedStyle(element).backgroundColor
    canvas.fillRect(0, 0, 1, 1)
    return canvas.getImageData(0, 0, 1, 1).data[3]
  })
  assert.equal(alpha, 255)
  await shoot('fault')
  fs.writeFileSync(stage.registry, whole)
  await send('Once more')
  await notice.waitFor({ state: 'detached' })

  await page.getByRole('tab', { name: 'Memory' }).click()
  await shows(card('tests'), /Served/)
  await page.getByLabel('Something to remember').fill('Releases are tagged')
  await shoot('tab')
  await page.getByRole('tab', { name: 'Chat' }).click()

  await dsh.ask('workspace', stage.path('newer'))
  await openSettings()
  const chooser = page.getByRole('dialog').getByLabel('Workspace', { exact: true })
  await until(async () => (await chooser.locator('option').allInnerTexts()).join() === 'newer,shop')
  await page.getByRole('button', { name: 'Propose' }).click()
  await shows(page.locator('.gm').getByRole('status'), /is in quarantine/)
  const { text, project } = (await stage.govmem('list')).memories.at(-1)
  assert.deepEqual([text, project], ['Releases are tagged', 'shop'])
})

test('the files tab says of each file what the request shows, in Minimal mode too', async t => {
  const stage = await Stage.create(t, { profile: 'web' })
  const long = Array.from({ length: 9000 }, (_, index) => `规则 ${index}`).join('\n')
  const files = {
    'AGENTS.md': 'The root canary',
    'CLAUDE.md': Buffer.concat([Buffer.from('The GBK canary '), Buffer.from([0xd6, 0xd0, 0xce, 0xc4])]),
    'AGENTS.local.md': Buffer.from('\uFEFFThe UTF-16 canary', 'utf16le'),
    'pkg/api/AGENTS.md': 'The nested canary',
    'docs/AGENTS.md': `The long canary\n${long}`,
    'unvisited/AGENTS.md': 'The unvisited canary',
  }
  for (const [file, content] of Object.entries({ ...files, 'pkg/api/main.py': '', 'docs/a.md': '' })) stage.write(`shop/${file}`, content)
  const sent = () => stage.model.last.match(/(?<=The )\S+(?= canary)/g) ?? []
  const { dsh, page, shoot, card, send } = await openPage(t, stage)
  stage.model.script = [read('pkg/api/main.py'), read('docs/a.md')]
  await send('Look around')
  await openFiles(page)

  assert.deepEqual(sent(), ['root', 'nested', 'long'])
  const refused = { 'CLAUDE.md': 'not loaded: save it as UTF-8', 'AGENTS.local.md': 'not loaded: save it as UTF-8' }
  const { 'docs/AGENTS.md': cut, ...others } = await rowsOf(page)
  assert.deepEqual(others, { 'AGENTS.md': 'loaded', ...refused, 'pkg/api/AGENTS.md': 'loaded' })
  assert.match(cut, /^cut to 6\d(\.\d)? KiB$/)
  await card('docs/AGENTS.md').locator('summary').click()
  const shown = await page.locator('.gm pre > span').first().textContent()
  assert.ok(stage.model.last.includes(`\n\n${shown}\n</system-reminder>`))
  await shoot('chat-files')

  await page.getByRole('button', { name: /^New session$/i }).last().click()
  await page.getByRole('button', { name: /Standard/ }).click()
  await page.getByRole('menuitem', { name: /Minimal/ }).click()
  // The page shows the mode before the host has it.
  await until(async () => (await dsh.ask('chosenModes')).includes('minimal'))
  await send('Hello')
  await openFiles(page)
  assert.deepEqual(sent(), [])
  assert.deepEqual(await rowsOf(page), { 'AGENTS.md': "not loaded: this chat's mode loads none", ...refused })
  await shoot('minimal')
})
