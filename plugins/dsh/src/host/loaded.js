// Takes the instruction files out of the messages in which dsh has given them to the model.

/** Each is followed by a blank line and, in the last two, by a paragraph of dsh's own and another. */
const HEADING = /^(Instructions from|Instructions removed|Additional instructions from|Updated instructions from): (.+)\n\n/gm

/**
 * Returns the latest text of each file, as far as the model got it.
 * @param {{ text: string, names: string[] }[]} messages Oldest first, each with the files that it is about.
 */
export function filesIn(messages) {
  /** @type {Map<string, string>} */
  const files = new Map()
  for (const { text, names } of messages) {
    const body = text.replace(/\n*<\/system-reminder>\s*$/, '')
    const headings = [...body.matchAll(HEADING)].filter(([, , name]) => names.includes(name))
    headings.forEach(({ 0: heading, 1: kind, 2: name, index }, at) => {
      const section = body.slice(index + heading.length, headings[at + 1]?.index)
      if (kind === 'Instructions removed') files.delete(name)
      else files.set(name, kind === 'Instructions from' ? section : section.slice(section.indexOf('\n\n') + 2))
    })
  }
  return [...files].map(([file, text]) => ({ file, text }))
}
