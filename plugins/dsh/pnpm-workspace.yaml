# For the linters and the tests only. dsh's own packages are installed for their types, which its wheel lacks.
nodeLinker: hoisted
ignoreScripts: true
