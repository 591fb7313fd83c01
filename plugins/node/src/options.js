// Plain JavaScript has no compiler to catch an argument of the wrong shape, which would be spread or dropped in silence.

/**
 * Returns an object of named arguments as it is, or throws a `TypeError` that says what was expected.
 * @template {object} Named
 * @param {string} what Such as "the options".
 * @param {Named} given
 * @param {string[]} [names] Without them, the program judges the names.
 * @returns {Named}
 */
export function checked(what, given, names) {
  const kind = Object.prototype.toString.call(given).slice('[object '.length, -1)
  const known = names ? ` with any of ${names.map(name => `\`${name}\``).join(', ')}` : ''
  if (kind !== 'Object') throw new TypeError(`${what} must be an object${known}; got ${kind.toLowerCase()}`)
  const unknown = names && Object.keys(given).find(name => !names.includes(name))
  if (unknown !== undefined) throw new TypeError(`${what} must be an object${known}; got \`${unknown}\``)
  return given
}
