// What the bundle takes from plugins/node. `npm run build` joins that into node-client.js.

export { GovmemError, Unavailable } from '../../node/src/errors.js'
export { findProgram } from '../../node/src/program.js'
export { Server } from '../../node/src/server.js'
