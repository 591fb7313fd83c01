// Tells the person of a fault once, and remembers it for the page until it is over.

export class Faults {
  /** @type {Map<string | undefined, string>} By folder, since one may fail while another works. */
  #current = new Map()
  #tell

  /** @param {(message: string) => void} tell */
  constructor(tell) {
    this.#tell = tell
  }

  /**
   * @param {string | undefined} folder
   * @param {unknown} error
   */
  begin(folder, error) {
    const message = messageOf(error)
    if (![...this.#current.values()].includes(message)) this.#tell(`no memories are being served: ${message}`)
    this.#current.set(folder, message)
  }

  /** @param {string | undefined} folder */
  end(folder) {
    if (this.#current.delete(folder) && this.#current.size === 0) this.#tell('memories are being served again')
  }

  /** @param {string | undefined} folder */
  of(folder) {
    return this.#current.get(folder)
  }
}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error)
}
