export { default } from '../dsh/eslint.config.js'
