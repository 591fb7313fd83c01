// Preloaded into dsh 0.2.1. Its wheel has one package only inside another, where the web profile does not find it.

const { registerHooks } = require('node:module')

const MISPLACED = '@deepseek-ai/dsh-host-directory-picker'
const STAND_IN = 'export class DirectoryPickerError extends Error {}'

registerHooks({
  resolve(specifier, context, next) {
    try {
      return next(specifier, context)
    } catch (error) {
      if (specifier !== MISPLACED) throw error
      return { url: `data:text/javascript,${encodeURIComponent(STAND_IN)}`, shortCircuit: true }
    }
  },
})
