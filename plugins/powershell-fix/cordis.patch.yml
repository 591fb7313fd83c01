- insert:
    - id: powershell-fix
      name: powershell-fix
