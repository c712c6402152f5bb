# Makes and tries the packages of each system. For a tag, it puts them in a draft release, which a person publishes.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  package:
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm, macos-15, macos-15-intel, windows-2025]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - name: Check that the tag is the version
        if: github.ref_type == 'tag'
        run: grep --line-regexp --fixed-strings "version = \"${GITHUB_REF_NAME#v}\"" Cargo.toml
      - name: Install Rust and pytest
        run: |
          rust=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)
          rustup toolchain install "$rust" --profile minimal --no-self-update
          rustup override set "$rust"
          python -m pip install pytest==9.2.0
      - name: Make the packages
        run: python packaging/make.py archive ${{ runner.os == 'Linux' && 'deb' || '' }}
      - name: Try the archive
        run: python -m pytest packaging/tests/test_archive.py
      - name: Try the Debian package
        if: runner.os == 'Linux'
        run: |
          sudo apt-get install --yes ./target/packages/*.deb
          curl --fail --silent --show-error --retry 30 --retry-delay 1 --retry-all-errors --output /dev/null http://127.0.0.1:8765/
          umpire knockout --teams 16 --per-match 2 --server 127.0.0.1:8765
      - uses: actions/upload-artifact@v5
        with:
          name: ${{ matrix.runner }}
          path: target/packages/*
          if-no-files-found: error

  draft:
    if: github.ref_type == 'tag'
    needs: package
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v6
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag --title "Umpire ${GITHUB_REF_NAME#v}" --notes "" ./*
        env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}
