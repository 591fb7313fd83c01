# The row sets nothing, so that $DSH_HOME/governed-memory.yml decides for dsh as it does for govmem.
- insert:
    - id: governed-memory
      name: dsh-governed-memory
