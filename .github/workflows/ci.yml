name: CI

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    env:
      # Ubuntu's chromium package is a snap, which cannot read every folder; the runner has Chrome and Firefox.
      CHROMIUM: /usr/bin/google-chrome
      FIREFOX: /usr/bin/firefox
    steps:
      - uses: actions/checkout@v7
      - run: rustup toolchain install 1.95 --profile default && rustup default 1.95
      - uses: actions/setup-node@v7
        with:
          node-version: 22
      # web/check fetches actionlint with micromamba.
      - uses: mamba-org/setup-micromamba@v3
      - run: .ci/run
      - uses: actions/upload-artifact@v7
        with:
          name: page
          path: web/dist/undice.html
          if-no-files-found: error
