import { execFileSync } from 'node:child_process'
import { mkdirSync, mkdtempSync, realpathSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { Host, vouched } from 'governed-memory'

/** Moves to an empty folder and a scratch home, and returns a host there. */
export function open(t, options) {
  process.env.HOME = realpathSync(mkdtempSync(join(tmpdir(), 'govmem-')))
  const [home, folder] = [process.env.HOME, join(process.env.HOME, 'shop')]
  mkdirSync(folder)
  process.chdir(folder)
  const host = new Host(options)
  t.after(async () => {
    await host.close()
    rmSync(home, { recursive: true })
  })
  return host
}

export async function approve(host, text, fields) {
  const { id } = await host.capture(text, { evidence: [vouched('wiki:page')], ...fields })
  return (await host.promote(id, { approved: true })).id
}

export const govmem = (...args) => JSON.parse(execFileSync('govmem', [...args, '--json'], { stdio: 'pipe' }))
export const ids = ({ memories }) => memories.map(({ id }) => id)
