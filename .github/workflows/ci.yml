name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  native:
    name: ${{ matrix.system }}
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 45
    strategy:
      # Which platforms differ is the first clue to why.
      fail-fast: false
      matrix:
        include:
          - { system: Linux x86-64, runner: ubuntu-24.04 }
          - { system: Linux ARM, runner: ubuntu-24.04-arm }
          - { system: macOS x86-64, runner: macos-15-intel }
          - { system: macOS ARM, runner: macos-15 }
          - { system: Windows x86-64, runner: windows-2025 }
          - { system: Windows ARM, runner: windows-11-arm }
    steps:
      - uses: actions/checkout@v5
      - uses: dtolnay/rust-toolchain@stable
      - uses: Swatinem/rust-cache@v2
      - name: Golden scenes
        run: cargo run --release --locked --package samestep-cli --no-default-features -- verify golden
      - name: Self-test
        run: cargo run --release --locked --package samestep-cli --no-default-features -- selftest
      - name: Tests
        run: cargo test --workspace --locked
      - name: Tests in a window
        if: matrix.system == 'Linux x86-64'
        run: .ci/window
      - name: Tests in C and C++
        if: matrix.system == 'Linux x86-64'
        run: .ci/c

  lints:
    name: Lints, layers and the public API
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v5
      # The listing of the API depends on the version of rustdoc.
      - uses: dtolnay/rust-toolchain@1.95.0
        with: { components: "clippy, rustfmt" }
      - uses: Swatinem/rust-cache@v2
      - run: cargo fmt --all --check
      - run: cargo clippy --workspace --all-targets --locked -- -D warnings
      - run: .ci/layers
      - run: .ci/api

  release:
    name: .ci/${{ matrix.script }}
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    strategy:
      matrix:
        script: [package, sanitizer]
    steps:
      - uses: actions/checkout@v5
      - uses: dtolnay/rust-toolchain@stable
      - run: .ci/${{ matrix.script }}

  bevy:
    name: The Bevy plugin
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: dtolnay/rust-toolchain@stable
        with: { components: "clippy, rustfmt" }
      - run: .ci/bevy

  instructions:
    name: Vector code
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v5
      - uses: dtolnay/rust-toolchain@stable
      - uses: Swatinem/rust-cache@v2
      - run: sudo apt-get update -q && sudo apt-get install -qy --no-install-recommends valgrind
      - run: .ci/instructions

  javascript:
    name: The npm package
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - uses: dtolnay/rust-toolchain@stable
        with: { targets: wasm32-unknown-unknown }
      - uses: Swatinem/rust-cache@v2
      - run: cargo build --locked --package samestep-cli --package samestep-js --no-default-features --bins --examples
      - run: CHROMIUM=$(command -v google-chrome) .ci/js

  emulated:
    name: Emulated platforms
    runs-on: ubuntu-24.04
    # The script is written for Debian's packages.
    container: rust:bookworm
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - run: .ci/platforms
