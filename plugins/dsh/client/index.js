// The bundle's browser half. `npm run build` joins this folder into client.js.

import { Dock } from './dock.js'
import { mount } from './host.js'
import { Page } from './page.js'

export const inject = ['slots', 'connection', 'locale']

/** @param {unknown} ctx */
export function apply(ctx) {
  mount(ctx, { 'settings.section': Page, 'conversation.view': Page, 'conversation.input.dock': Dock })
}
