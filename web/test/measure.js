// Times how long the page takes to open, with many memories and receipts. It is no test.
//
//   GOVMEM=target/release/govmem node web/test/measure.js [MEMORIES] [RECEIPTS]

import fs from 'node:fs'
import path from 'node:path'
import { test } from 'node:test'
import { Project } from './support.js'

const [MEMORIES, RECEIPTS] = [Number(process.argv[2] ?? 10_000), Number(process.argv[3] ?? 1_000_000)]
const [DAYS, EACH_PROMPT, EACH_CONVERSATION] = [80, 4, 20]

/**
 * Repeats one real receipt's form over the last days.
 * @param {Project} project
 * @param {{ id: string, digest: string, tokens: number }[]} memories
 */
function writeReceipts(project, memories) {
  project.ask('real', 'note 7 of the batch')
  const folder = path.join(project.root, '.dsh/governed-memory.deliveries')
  const real = JSON.parse(fs.readFileSync(path.join(folder, fs.readdirSync(folder)[0]), 'utf8'))
  let sent = 0
  for (let day = 1; day <= DAYS; day++) {
    const [at, lines] = [real.at - (DAYS + 1 - day) * 86_400, []]
    for (; sent < (RECEIPTS * day) / DAYS; sent += EACH_PROMPT) {
      // A few memories get most of the use.
      const chosen = Array.from({ length: EACH_PROMPT }, () => memories[Math.floor(Math.random() ** 4 * memories.length)])
      const session = `conversation-${Math.floor(sent / EACH_CONVERSATION)}`
      lines.push(`\n${JSON.stringify({ ...real, at, session, sent: chosen.map(({ id, digest, tokens }) => [id, digest, 'prompt', tokens]) })}`)
    }
    fs.writeFileSync(path.join(folder, `${new Date(at * 1000).toISOString().slice(0, 10)}.jsonl`), lines.join(''))
  }
}

test(`${MEMORIES} memories and ${RECEIPTS} receipts`, async t => {
  const project = new Project(t)
  const notes = Array.from({ length: MEMORIES }, (_, n) => `${n % 25 ? '' : `\n## Part ${n / 25}\n`}- Note ${n} of the batch ${(n * 7919) % 1000}x\n`)
  const waiting = Math.ceil(MEMORIES / 100)
  project.write('notes.md', notes.slice(waiting).join(''))
  project.govmem('import', 'notes.md')
  project.govmem('promote', '--all', '--attest', 'checked')
  writeReceipts(project, project.govmem('list').memories)
  project.write('more.md', notes.slice(0, waiting).join(''))
  project.govmem('import', 'more.md')

  /** @type {(what: string, work: () => Promise<unknown>) => Promise<void>} */
  const time = async (what, work) => {
    const start = performance.now()
    await work()
    t.diagnostic(`${what}: ${Math.round(performance.now() - start)} ms`)
  }
  let server
  await time('the command, until it prints the link', async () => (server = await project.serve()))
  const { page } = await project.openTab(server)
  const until = (/** @type {string} */ selector) => page.locator(selector).first().waitFor({ timeout: 0 })
  await time('the link, until the first group', () => page.goto(server.link).then(() => until('article')))
  await time('a reload', () => page.reload().then(() => until('article')))
  await time('the overview', () => page.keyboard.press('4').then(() => until('.chart canvas')))
  await time('the timeline of the most used memory', async () => {
    await page.locator('[aria-label="Most used"] article').first().press('h')
    await until('.timeline')
  })
  await time('the Memories tab', () => page.keyboard.press('2').then(() => until('.filters button')))
})
