# Settings for governed-memory. Keys that are left out have their defaults.
scope: [local, project, user]
identity: "lead"
