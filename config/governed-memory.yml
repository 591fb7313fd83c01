# Settings for governed-memory, with every default shown.
#
# govmem reads $DSH_HOME/governed-memory.yml (or ~/.dsh/governed-memory.yml), or the file named by --config.
# It never looks for settings inside a project, because an agent can write there.
# An unknown key is an error. Relative paths start from this file's folder, and ~ is your home folder.

# The registry. The trust list and the keys are kept beside it, so keep it outside every workspace, on a local disk.
# `!!js process.env.NAME` reads a variable, and no other expression is allowed. While this is unset, the registry
# is governed-memory.json in $DSH_HOME.
registryPath: !!js process.env.DSH_GOVERNED_MEMORY_REGISTRY

# A PostgreSQL database that holds the registry in place of that file. It needs a build with `--features postgres`.
# docs/teams.md has the steps and the URL's parameters.
# databaseUrl: postgres://ROLE:PASSWORD@HOST/DATABASE

# The team to work in, if that role is in several.
# team: core

# The scopes that are served: one, or a list of local, project, user and team. The last needs the database.
# `govmem init` writes the other three.
scope: project

# Whose `user` memories these are. `govmem init` writes your login name, or the database role.
# identity: your-name

# The privacy levels that are served: public, internal, private.
allowedPrivacy: [public, internal]

# The most that one recall's whole text may cost, in o200k tokens.
tokenBudget: 512

# The same for the block of pinned memories.
pinnedBudget: 1536

# The same for what a touched file or a command brings at one step of a conversation. The rest follows at the next.
# While it is unset, they share tokenBudget.
# cueBudget: 2400

# Whether a host may deny a command once, so that the memories which name it are read first.
denyOnce: true

# A memory with one of these tags is relevant whatever the prompt.
queryTags: []

# A model with which recall also goes by meaning, and across languages: a Hugging Face name or a folder. It needs a
# build with `--features semantic`, and `govmem model pull`. While it is unset, recall goes by words.
# embeddingModel: ibm-granite/granite-embedding-107m-multilingual

# Whether an approver may vouch for a memory that has no evidence (--attest).
allowAttestation: true

# Whether /remember in DeepSeek Harness writes straight into AGENTS.md. That bypasses review: an agent can then put
# any text into every later prompt.
rememberWritesFiles: false

# Your SSH key, or the .pub file of one that is in ssh-agent. `govmem init --key FILE` writes this.
# While it is unset, the key is governed-memory.key beside the registry.
# signingKey: ~/.ssh/id_ed25519.pub

# The git ref whose .agents/memory/ `govmem sync` takes in, so that only what was merged arrives. While it is unset,
# it takes the folder as it is checked out.
# syncFrom: origin/HEAD

# For how many days the receipts of what was sent are kept. With 0, none is written.
keepDeliveriesDays: 90

# How long a write waits for another writer before it fails.
lockTimeoutSeconds: 10
