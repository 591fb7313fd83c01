import js from '@eslint/js'
import globals from 'globals'

export default [
  { ignores: ['client.js', 'src/node-client.js'] },
  js.configs.recommended,
  { rules: { eqeqeq: 'error', 'prefer-const': 'error', 'no-var': 'error' } },
  { ignores: ['client/**'], languageOptions: { globals: globals.node } },
  { files: ['client/**', 'test/page*.test.js', 'test/support/browser.js'], languageOptions: { globals: globals.browser } },
]
