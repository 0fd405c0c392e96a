# Runs the public checks after each push, with the copy of the checker that is in this repository.
# Its score is a guide: staff work out the grade from the source files.
name: Goldstar

on:
  push:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: goldstar-${{ github.ref }}
  cancel-in-progress: true

jobs:
  check:
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: "22"
          package-manager-cache: false
      - uses: ruby/setup-ruby@v1
        with:
          ruby-version: "3.3"
      # Ubuntu 24.04 restricts the user namespaces that the sandbox needs, and this machine serves one job only.
      - name: Check the work
        run: node .goldstar/check.js --no-sandbox --format github
