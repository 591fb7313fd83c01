// The page keeps a person's work, says when it is busy, and fits their window.

import assert from 'node:assert/strict'
import { test } from 'node:test'
import { Project, until } from './support.js'

function withSections(t) {
  const project = new Project(t)
  const section = name => `## ${name}\n${Array.from({ length: 8 }, (_, n) => `- Never skip step ${n} of ${name}, whatever the hurry\n`).join('')}`
  project.write('AGENTS.md', ['Builds', 'Deploys', 'Tests'].map(section).join('\n'))
  project.govmem('import')
  return project
}

test('a draft, the place and the progress outlive another decision, a reload and a change of language', async t => {
  const { page, shows, press, click, card } = await withSections(t).open()
  await shows('article:focus', /Builds/)
  await press('s')
  await shows('article:focus', /Deploys/)
  await press('e')
  await page.getByRole('textbox').fill('Half a thought')
  await card('step 3').focus()
  await press('v')
  for (const upset of [() => {}, () => page.reload(), () => click('中文')]) {
    await upset()
    await shows('.plan p', /1 (of|\/) 24/)
    await shows('article:focus', /^Deploys: Never skip step 4/)
    assert.deepEqual(await page.locator('textarea').evaluateAll(all => all.map(box => box.value)), ['Half a thought'])
  }
  await press('Shift+V')
  await shows('.toast', /请先保存或取消/)
})

test('work in progress is shown, and its end does not turn typing into keys that decide', async t => {
  const { page, shows, press, card } = await withSections(t).open()
  await shows('article:focus', /Builds/)
  const { promise: released, resolve: release } = Promise.withResolvers()
  await page.route('**/api/decide', route => released.then(() => route.continue()))
  await press('v')
  await page.getByText('Working…').waitFor()
  await card('step 3').press('e')
  await page.getByRole('textbox').fill('Neve')
  release()
  await page.getByText('Working…').waitFor({ state: 'hidden' })
  await shows('.plan p', /1 of 24/)
  await press('r')
  assert.equal(await page.getByRole('textbox').inputValue(), 'Never')
})

// Each request puts off the idle limit, and typing used to make none.
test('typing counts as activity', async t => {
  const { page, shows, press } = await withSections(t).open()
  await shows('article:focus', /Builds/)
  await press('e')
  let answered = false
  page.on('response', response => (answered ||= response.ok()))
  await until(() => page.keyboard.type('x').then(() => answered))
})

test('a new link works in the old tab, and the draft is still there', async t => {
  const project = withSections(t)
  const { server, page, shows, press, click } = await project.open()
  await shows('article:focus', /Builds/)
  await press('e')
  await page.getByRole('textbox').fill('Half a thought')
  await click('Finish')
  await server.exited
  await page.goto((await project.serve('--port', new URL(server.link).port)).link)
  await page.locator('.plan').waitFor()
  await shows('.plan p', /0 of 24/)
  assert.equal(await page.getByRole('textbox').inputValue(), 'Half a thought')
})

test('emphasis is shown, and hides nothing that could be a pattern or a link', async t => {
  const project = new Project(t)
  const plain = 'Lint **/*.js and src/**/a/** and __init__.py, 2*3*4, [a](b) <b>c</b>'
  project.govmem('add', `**Never run \`rm **x**\`** on *shared* disks，**不要**推送. ${plain}`)
  const { page, shows } = await project.open()
  await shows('article', /Never/)
  assert.deepEqual(await page.locator('article :is(strong, em)').allInnerTexts(), ['Never run rm **x**', '*shared*', '不要'])
  assert.ok((await page.locator('article .text').innerText()).endsWith(plain))
})

test('at three widths, the memory in focus is in full view and nothing scrolls sideways', async t => {
  const { page, shows, press, click } = await withSections(t).open()
  await shows('article:focus', /Builds/)
  const overflows = () => page.evaluate(() => [...document.querySelectorAll('html, header, .pane')].some(each => each.scrollWidth > each.clientWidth))
  for (const width of [420, 820, 1240]) {
    await page.setViewportSize({ width, height: 700 })
    for (const key of 'jjjjjjkkkkk') {
      await press(key)
      const isCovered = await page.locator('article:focus .text').first().evaluate(text => {
        const { left, top, bottom } = text.getBoundingClientRect()
        return [top + 2, bottom - 2].some(y => !text.contains(document.elementFromPoint(left + 4, y)))
      })
      assert.ok(!isCovered && !(await overflows()), `at ${width} px`)
    }
    assert.ok((await page.locator('.pane').boundingBox()).y < 140, `the bars are too tall at ${width} px`)
  }
  await page.setViewportSize({ width: 420, height: 700 })
  await click('Groups')
  await click(/^Tests/)
  await shows('article:focus', /of Tests/)
  for (const [tab, sign] of [['Memories', /All 24/], ['Overview', /Waiting\s+24/]]) {
    await click(tab)
    await shows('main', sign)
    assert.ok(!(await overflows()), tab)
  }
})

test('a slash in the empty search box is taken for the key that leads there', async t => {
  const { page, shows, press } = await withSections(t).open()
  await shows('article:focus', /Builds/)
  await press('/')
  await shows('.filters', /All 24/)
  await page.keyboard.type('/src/api')
  assert.equal(await page.getByRole('searchbox').inputValue(), 'src/api')
})

test('the counts agree with the cards after an edit that leaves the search or the filter', async t => {
  const project = new Project(t)
  for (const text of ['Deploys go out on Friday', 'Tests need Docker']) project.approve(text)
  const { page, shows, press, click, card } = await project.open()
  const edit = async (old, text) => {
    await click(/^Edit/, card(old))
    await page.getByRole('textbox').fill(text)
    await press('Control+Enter')
    await shows('article:focus', new RegExp(`^${text}`))
  }
  await shows('main', /Nothing to review/)
  await click('Memories')
  await page.getByRole('searchbox').fill('friday')
  await shows('.filters', /^All 1\s+Promoted 1$/)
  await edit('Friday', 'Deploys go out on Monday')
  assert.equal(await page.locator('article').count(), 2)
  await shows('main', /^All 2\s+Promoted 1\s+In quarantine 1\s+The first is outside this search/)

  await page.getByRole('searchbox').fill('docker')
  await shows('main', /^All 1\s+Promoted 1\s+Tests need Docker/)
  await click('Promoted 1')
  await edit('Docker', 'Builds need Docker')
  await shows('main', /^All 2\s+Promoted 1\s+In quarantine 1\s+The first is outside this search/)
})
