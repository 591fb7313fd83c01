// Keeps a component up to date with a route.

import { useEffect, useState } from 'react'
import { messageOf } from '../src/faults.js'
import { call } from './host.js'

const MIN_PAUSE_MS = 2000
const MAX_PAUSE_MS = 20_000
/** A large registry is slow to judge, so the pause is this many times the last call. */
const PAUSE_FACTOR = 10

/**
 * @template T
 * @typedef {{ value?: T, error?: string }} Answer The value is the last that came, even beside an error.
 */

/**
 * Approvals are made in a terminal and nothing announces them, so it asks again for as long as the page is in view.
 * @template T
 * @param {string} route
 * @param {object} payload
 * @param {unknown} [version] A change has it ask at once.
 * @returns {Answer<T>}
 */
export function useRoute(route, payload, version) {
  const [answer, setAnswer] = useState(/** @type {Answer<T>} */ ({}))
  useEffect(() => {
    let isCurrent = true
    let timer = 0
    const ask = async () => {
      const start = performance.now()
      const next = await call(route, payload).then(value => ({ value }), error => ({ error: messageOf(error) }))
      if (!isCurrent) return
      setAnswer(last => ({ value: last.value, ...next }))
      const pause = Math.min(PAUSE_FACTOR * (performance.now() - start), MAX_PAUSE_MS)
      timer = window.setTimeout(askWhenInView, Math.max(pause, MIN_PAUSE_MS))
    }
    // A hidden page gets no frames.
    const askWhenInView = () => requestAnimationFrame(() => isCurrent && ask())
    ask()
    return () => {
      isCurrent = false
      clearTimeout(timer)
    }
  }, [route, JSON.stringify(payload), version])
  return answer
}
