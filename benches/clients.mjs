// Times a warm recall through the Node package, in turns with bare `govmem serve`.

import { spawn } from 'node:child_process'
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join, resolve } from 'node:path'
import { createInterface } from 'node:readline'
import { Host, Reader, vouched } from '../plugins/node/src/index.js'

const scratch = mkdtempSync(join(tmpdir(), 'govmem-'))
process.env = { HOME: scratch }
const options = { program: resolve(process.argv[2]), registry: join(scratch, 'memory.json'), project: 'shop' }
const [host, reader] = [new Host(options), new Reader(options)]
for (let number = 0; number < 200; number++) {
  const { id } = await host.capture(`Part ${number} is built with tool${number % 40}`, { evidence: [vouched('wiki:page')] })
  await host.promote(id, { approved: true })
}
const child = spawn(options.program, ['serve', '--registry', options.registry])
const lines = createInterface(child.stdout)
/** @type {(prompt: string) => Promise<unknown>} */
const bare = prompt => new Promise(done => {
  lines.once('line', line => done(JSON.parse(line)))
  child.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'recall', params: { project: 'shop', prompt } })}\n`)
})
/** @type {number[][]} */
const times = [[], []]
for (let turn = 0; turn < 4000; turn++) {
  const [way, prompt, start] = [Math.floor(turn / 20) % 2, `tool${turn % 40}`, performance.now()]
  await (way ? reader.recall(prompt) : bare(prompt))
  times[way].push(performance.now() - start)
}
const [floor, ours] = times.map(samples => samples.sort((a, b) => a - b)[samples.length >> 1])
console.log(`Node, bare: ${floor.toFixed(3)} ms\nNode, client: ${ours.toFixed(3)} ms (${(ours / floor).toFixed(2)})`)
child.stdin.end()
await Promise.all([host.close(), reader.close()])
rmSync(scratch, { recursive: true })
