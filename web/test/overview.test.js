// What the page shows of the receipts. They come from the real hook.

import assert from 'node:assert/strict'
import { test } from 'node:test'
import { Project } from './support.js'

function inUse(t) {
  const project = new Project(t)
  project.approve('Answer briefly', '--id', 'brief', '--pin')
  project.approve('Deploys go out on Fridays', '--id', 'day')
  project.approve('Tabs are four wide', '--id', 'tabs')
  project.approve('The freeze is on', '--id', 'freeze', '--review-by', '2020-01-01')
  project.govmem('add', 'Tests need Docker')
  for (const [session, prompt] of [['first', 'when do deploys go out'], ['second', 'hello'], ['<i>third', 'deploys?']]) project.ask(session, prompt)
  return project
}

test('the overview counts what is served and used, and pins against the budget', async t => {
  const project = inUse(t)
  const { page, shows, click, press, shoot } = await project.open()
  await shows('article', /The freeze is on\s+Not sent since receipts begin/)
  await click('Overview')
  await shows('.tiles', /Served\s+3\s+2 never sent\s+Waiting\s+1[^]*Withheld\s+1\s+Due for review 1\s+Conversations\s+3/)
  await shows('[aria-label="Most used"]', /Answer briefly\s+3 conversations[^]*Fridays\s+2 conversations/)
  await shows('[aria-label="Least used"]', /Tabs are four wide\s+Never sent/)
  const today = project.govmem('stats').days.at(-1)
  await shows('.pair', new RegExp(`Tokens a conversation\\s.* · ${Math.round(today.tokens / today.conversations)}\\s`))
  assert.equal(await page.locator('.chart canvas').count(), 2)
  await shoot('overview')

  const [start, pinned] = ['[aria-label="What a conversation starts with"]', () => project.govmem('recall', '--pinned')]
  await click(/^Pin/, page.getByRole('article', { name: 'tabs' }))
  await shows(start, /Tabs are four wide/)
  await shows(start, new RegExp(`\\s${pinned().tokens} of [\\d,]+ tokens`))
  await click(/^Unpin/, page.getByRole('article', { name: 'brief' }))
  await shows('footer', /Unpinned/)
  assert.deepEqual(pinned().memories.map(({ text }) => text), ['Tabs are four wide'])
  await press('u')
  await shows(start, /Answer briefly\s+3 conversations/)
})

test('a revoked memory still says which conversations got it', async t => {
  const { page, shows, click, press, shoot } = await inUse(t).open()
  await click('Memories')
  await click(/^Revoke/, page.getByRole('article', { name: 'day' }))
  await click(/^Revoke/, page.locator('dialog'))
  await shows('footer', /2 conversations had day/)
  await press('h')
  await shows('.history', /^2 conversations got it$/m)
  await shows('.timeline', /Promoted[^]*Sent to codex first · for a prompt[^]*Sent to codex <i>third[^]*Revoked/)
  await shoot('timeline')
})
