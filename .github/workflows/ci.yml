name: CI

on:
  push:
    branches: [main]
    tags: ['v*']
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

jobs:
  check:
    name: ${{ matrix.steps || 'main' }}
    strategy:
      fail-fast: false
      matrix:
        steps: ['', windows, arm64]
    runs-on: ubuntu-latest
    timeout-minutes: 90
    container:
      image: debian:12
      # Chromium and Open MPI use shared memory, and tests kill processes that must be collected.
      options: --init --shm-size 1g
    steps:
      - name: Install git, without which the checkout is no repository
        run: |
          apt-get update -qq
          apt-get install -y -qq --no-install-recommends ca-certificates git
          git config --system --add safe.directory '*'
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0 # a check clones this clone
      - run: .ci/run ${{ matrix.steps }}
      - if: matrix.steps == ''
        uses: actions/upload-pages-artifact@v5
        with:
          path: build/site

  bare:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v7
      - run: sudo .ci/run bare

  # It runs for every change, so that a tag is not the first to find it broken.
  package:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    container: debian:12
    steps:
      - run: apt-get update -qq && apt-get install -y -qq --no-install-recommends ca-certificates
      - uses: actions/checkout@v7
      - run: scripts/release.sh ${TAG:+"$TAG"}
        env:
          TAG: ${{ github.ref_type == 'tag' && github.ref_name || '' }}
      - uses: actions/upload-artifact@v7
        with:
          name: release
          path: build-release
          if-no-files-found: error

  publish-site:
    if: github.ref == 'refs/heads/main'
    needs: [check, bare, package]
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - id: pages
        uses: actions/deploy-pages@v5

  publish-release:
    if: github.ref_type == 'tag'
    needs: [check, bare, package]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          name: release
      - run: |
          gh release create "$GITHUB_REF_NAME" ./* --verify-tag \
            --notes "$GITHUB_SERVER_URL/$GH_REPO/blob/$GITHUB_REF_NAME/CHANGELOG.md says what has changed."
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
