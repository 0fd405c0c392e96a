name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: "20"
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: "17"
      - run: npm ci

      # Grading a class needs the sandbox, and so Linux. That is where the whole suite runs.
      - name: Install the toolchains and the sandbox
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install -y --no-install-recommends ant bubblewrap junit5 python3-pandas python3-pytest redis-server ruby
          sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - if: runner.os == 'Linux'
        run: npm run lint && npm run typecheck && npm test

      # What a student runs must work everywhere.
      - uses: actions/setup-python@v6
        if: runner.os != 'Linux'
        with:
          python-version: "3.12"
      - uses: ruby/setup-ruby@v1
        if: runner.os != 'Linux'
        with:
          ruby-version: "3.3"
      - if: runner.os != 'Linux'
        run: npx vitest run test/bundles/student.test.ts
      - name: Each reference passes in its own bundle
        shell: bash
        run: |
          for spec in specs/*.yaml; do
            id=$(basename "$spec" .yaml)
            node bin/goldstar.js bundle "$id" --out "$RUNNER_TEMP/Zoë's work/$id"
            node "$RUNNER_TEMP/Zoë's work/$id/.goldstar/check.js" "reference/$id"
          done
