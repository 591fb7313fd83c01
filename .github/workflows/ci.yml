name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    name: Test on ${{ matrix.os }}, Rust ${{ matrix.rust }}
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        rust: [stable]
        include:
          - { os: ubuntu-latest, rust: "1.89" }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install ${{ matrix.rust }} --profile minimal && rustup default ${{ matrix.rust }}
      - run: cargo test --locked
      - run: cargo test --locked --manifest-path plugins/powershell-fix/Cargo.toml

  everything:
    name: Linters and outside programs
    runs-on: ubuntu-latest
    # The script installs Debian's packages, as root.
    container:
      image: rust:1.95-bookworm
      # dsh's sandbox, and the tests that have only loopback, make namespaces.
      options: --privileged
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
      - uses: mamba-org/setup-micromamba@v2
      - run: rustup component add clippy rustfmt
      - run: git config --global --add safe.directory '*'
      - run: .ci/run
      - run: .ci/dsh
      - run: .ci/package --debug

  api:
    name: The API is kept
    if: github.event_name == 'pull_request'
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
      - run: cargo install --locked cargo-semver-checks
      - run: cargo semver-checks --all-features --release-type minor --baseline-rev "$BASE"
        env:
          BASE: ${{ github.event.pull_request.base.sha }}

  binaries:
    name: Binaries and packages for ${{ matrix.os }}
    if: github.event_name == 'push'
    needs: [test, everything]
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
      - run: cargo install --locked --all-features --path . --root dist
      - run: cargo install --locked --all-features --path plugins/powershell-fix --root dist
      - run: dist/bin/govmem --version
      # An artifact would lose the permission to run them.
      - run: tar -czf govmem.tar.gz LICENSE -C dist bin
      - uses: actions/upload-artifact@v4
        with:
          name: govmem-${{ runner.os }}-${{ runner.arch }}
          path: govmem.tar.gz
          if-no-files-found: error
      - uses: actions/setup-node@v5
        with:
          node-version: 24
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: plugins/python/build
      - run: plugins/node/build
      - run: plugins/dsh/pack
      - uses: actions/upload-artifact@v4
        with:
          name: packages-${{ runner.os }}-${{ runner.arch }}
          path: plugins/*/dist/*
          if-no-files-found: error
