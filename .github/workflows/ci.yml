name: CI

on:
  push:
    branches: [main]
  pull_request:
  schedule:
    - cron: "17 5 * * 1" # advisories appear without any change here

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - run: bash .ci/run

  audit:
    runs-on: ubuntu-latest
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v4
      - run: make .uv/bin/uv
      - run: .uv/bin/uv export --quiet --locked --no-dev --no-emit-project --output-file requirements.txt
      # Without --strict, a package that could not be looked up counts as clean.
      - run: .uv/bin/uv tool run pip-audit --strict --disable-pip --requirement requirements.txt
