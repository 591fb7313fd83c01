// What a call can throw.

/** @typedef {{ code?: string, hint?: string | null, problems?: { field: string, message: string }[] }} Details */

/** Its message ends with the next step, where there is one. */
export class GovmemError extends Error {
  // On the prototype, it is there before the stack is written. As a literal, it outlives a minifier.
  static { this.prototype.name = 'GovmemError' }

  /**
   * @param {string} reason
   * @param {Details} [details]
   */
  constructor(reason, { code = 'unavailable', hint = null, problems = [] } = {}) {
    super(hint ? `${reason}; ${hint}` : reason)
    /** The message without the hint, which is for a person and not for a model. */
    this.reason = reason
    /** One of those in docs/cli.md. */
    this.code = code
    this.hint = hint
    this.problems = problems
  }
}

/** Nothing was changed, and the same call would be refused again. */
export class Refused extends GovmemError {
  static { this.prototype.name = 'Refused' }
}

/** The program or the registry has failed. The next call tries again. */
export class Unavailable extends GovmemError {
  static { this.prototype.name = 'Unavailable' }
}

/** The program ended during a write, which may have landed. It is not repeated for you. */
export class OutcomeUnknown extends Unavailable {
  static { this.prototype.name = 'OutcomeUnknown' }
}
