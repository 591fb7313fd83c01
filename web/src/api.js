// Calls `govmem`, with the secret that the link's token was traded for.

import { t } from './words.js'

/**
 * @typedef {{ id: string, status: string, text: string }} Other
 * @typedef {{ outcome: string, basis: string, expected: string, detail: string }} Check
 * @typedef {{ id: string, reason: string, detail: string, remedy: string | null }} Verdict
 * @typedef {{ role: string, name: string, file?: string, line?: number, section?: string, session?: string }} Provenance
 * @typedef {['same' | 'removed' | 'added', string][]} Diff
 * @typedef {Other & { shown: string, hasEvidence: boolean, concerns: string[], supersedes: Other[], similar: Other[],
 *   likelyReplaces: Other | null, diffs: Record<string, Diff>, fileDiff: Diff | null,
 *   verdict: Verdict, digest?: string, kind?: string, pinned?: boolean, scope?: string, privacy?: string,
 *   canonicalKey?: string, paths?: string[], tags?: string[], triggers?: string[], commands?: string[],
 *   tokens?: number, reviewBy?: string, heard?: { count: number, words: string[] },
 *   expiresAt?: string | null, quarantineReason?: string | null, provenance?: Provenance, checks?: Check[],
 *   evidence?: { uri: string, locator: string, level: string, quote?: string }[] }} Item
 * @typedef {{ concern: string | null, role: string, source: string, sections: string[], heard?: number, count: number }} Group
 */

/**
 * @param {string} name
 * @param {object} [params]
 * @param {string | null} [secret]
 * @returns {Promise<any>}
 */
export async function call(name, params = {}, secret = sessionStorage.getItem('session')) {
  const request = { method: 'POST', headers: { authorization: `Bearer ${secret}` }, body: JSON.stringify(params) }
  const response = await fetch(`/api/${name}`, request).catch(() => Promise.reject(new Error(t('stopped'))))
  if (!response.ok) throw new Error(response.status === 403 ? t('forbidden') : response.statusText)
  const answer = await response.json()
  if (answer.error) throw new Error([answer.error.message, answer.error.hint].filter(Boolean).join('; '))
  return answer
}

export async function enter() {
  const token = location.hash.slice(1)
  if (!token) return
  history.replaceState(null, '', '/')
  sessionStorage.setItem('session', (await call('enter', {}, token)).session)
}
