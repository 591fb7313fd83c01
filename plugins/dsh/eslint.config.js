import js from '@eslint/js'
import globals from 'globals'

export default [
  js.configs.recommended,
  { rules: { eqeqeq: 'error', 'prefer-const': 'error', 'no-var': 'error' } },
  { ignores: ['client.js'], languageOptions: { globals: globals.node } },
  { files: ['client.js', 'test/page.test.js'], languageOptions: { globals: globals.browser } },
]
