// Calls `govmem`, with the secret that the link's token was traded for.

import { refusal } from './findings.js'
import { t } from './words.js'

/**
 * @typedef {{ id: string, status: string, text: string }} Other
 * @typedef {{ outcome: string, basis: string, expected: string, detail: string }} Check
 * @typedef {{ uri: string, locator: string, level: string, quote?: string }} Evidence
 * @typedef {{ id: string, reason: string, detail: string, related: string[] }} Verdict
 * @typedef {{ role: string, name: string, file?: string, line?: number, section?: string, session?: string }} Provenance
 * @typedef {['same' | 'removed' | 'added', string][]} Diff
 * @typedef {{ since: string | null, conversations: number, last: string | null }} Use
 * @typedef {Other & { shown: string, choice: object, actions: string[], isAlarming: boolean, isPinnableRule: boolean,
 *   concerns: string[], supersedes: Other[], similar: Other[], likelyReplaces: Other | null, uncited: Evidence[],
 *   diffs: Record<string, Diff>, fileDiff: Diff | null, use: Use | null,
 *   verdict: Verdict, digest?: string, kind?: string, pinned?: boolean, scope?: string, privacy?: string,
 *   canonicalKey?: string, paths?: string[], tags?: string[], triggers?: string[], commands?: string[],
 *   tokens?: number, reviewBy?: string, heard?: { count: number, words: string[] },
 *   expiresAt?: string | null, quarantineReason?: string | null, provenance?: Provenance, checks?: Check[],
 *   evidence?: Evidence[] }} Item
 * @typedef {{ concern: string | null, role: string, source: string, sections: string[], heard?: number,
 *   size: number, left: number }} Group
 * @typedef {{ code: string, message: string, hint: string | null }} Failure
 */

const ACTIVE_EVERY_MS = 1000
let [pending, lastActive] = [0, -Infinity]

/**
 * The page is marked as busy until the answer is there.
 * @param {string} name
 * @param {object} [params]
 * @param {string | null} [secret]
 * @returns {Promise<any>}
 */
export async function call(name, params = {}, secret = sessionStorage.getItem('session')) {
  document.body.ariaBusy = String(++pending > 0)
  try {
    const response = await post(name, params, secret).catch(() => Promise.reject(new Error(t('stopped'))))
    if (!response.ok) throw new Error(response.status === 403 ? t('forbidden') : response.statusText)
    const answer = await response.json()
    if (answer.error) throw new Error(refusal(answer.error))
    return answer
  } finally {
    document.body.ariaBusy = String(--pending > 0)
  }
}

/** @type {(name: string, params: object, secret: string | null) => Promise<Response>} */
const post = (name, params, secret) =>
  fetch(`/api/${name}`, { method: 'POST', headers: { authorization: `Bearer ${secret}` }, body: JSON.stringify(params) })

/** Tells `govmem` that someone is at work, so that it does not stop as idle. */
export function noteActivity() {
  if (performance.now() - lastActive < ACTIVE_EVERY_MS) return
  lastActive = performance.now()
  // If it has stopped, the next real call says so.
  post('active', {}, sessionStorage.getItem('session')).catch(() => {})
}

export async function enter() {
  const token = location.hash.slice(1)
  if (!token) return
  history.replaceState(null, '', '/')
  if (token === sessionStorage.getItem('token')) return
  sessionStorage.setItem('session', (await call('enter', {}, token)).session)
  sessionStorage.setItem('token', token)
}
