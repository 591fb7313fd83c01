#!/usr/bin/env node
// Runs the native program. `govmem install` then names that file in hooks, and not this one.

import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { constants } from 'node:os'
import { findProgram } from '../src/program.js'

try {
  const child = spawn(findProgram(), process.argv.slice(2), { stdio: 'inherit' })
  for (const signal of /** @type {const} */ (['SIGINT', 'SIGTERM', 'SIGHUP'])) process.on(signal, () => child.kill(signal))
  const [code, signal] = /** @type {[number | null, NodeJS.Signals]} */ (await once(child, 'exit'))
  process.exitCode = code ?? 128 + constants.signals[signal]
} catch (error) {
  console.error(`error: ${error instanceof Error ? error.message : error}`)
  process.exitCode = 1
}
