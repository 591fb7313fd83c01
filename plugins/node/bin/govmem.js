#!/usr/bin/env node
// Runs the native program. `govmem install` then names that file in hooks, and not this one.

import { spawnSync } from 'node:child_process'
import { findProgram } from '../src/program.js'

try {
  const { status, signal, error } = spawnSync(findProgram(), process.argv.slice(2), { stdio: 'inherit' })
  if (error) throw error
  if (signal) process.kill(process.pid, signal)
  process.exitCode = status ?? 1
} catch (error) {
  console.error(`error: ${error instanceof Error ? error.message : error}`)
  process.exitCode = 1
}
