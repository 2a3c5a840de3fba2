# Tests proofpress on Linux, macOS and Windows. When a tag such as v0.2.0 is pushed, an archive and a wheel for each
# become a release on GitHub. Nothing goes to PyPI. Started by hand, it builds them and publishes nothing.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: ubuntu-latest, target: x86_64-unknown-linux-gnu }
          - { runner: macos-latest, target: aarch64-apple-darwin }
          - { runner: windows-latest, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.runner }}
    defaults:
      run:
        shell: bash
    env:
      NAME: proofpress-${{ matrix.target }}
    steps:
      - uses: actions/checkout@v7
      - run: rustup toolchain install stable --profile minimal && rustup default stable
      - run: cargo test --locked
      - uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          # On Linux this builds in a container with glibc 2.17, and fails if the binary needs a newer one.
          manylinux: "2014"
          args: --release --locked --out wheels
      - uses: actions/setup-python@v6
        with:
          python-version: "3.x"
      - name: Install the wheel, and start and build a site with it
        run: |
          python -m pip install --no-index --target "$RUNNER_TEMP/installed" wheels/*.whl
          "$RUNNER_TEMP/installed/bin/proofpress" init "$RUNNER_TEMP/site"
          "$RUNNER_TEMP/installed/bin/proofpress" build --strict --site "$RUNNER_TEMP/site"
      - name: Pack the same binary with its licences
        run: |
          mkdir "$NAME" archives
          cp wheels/*.whl archives
          cp -R "$RUNNER_TEMP"/installed/bin/* README.md LICENSE-* licenses static/assets/math/OFL.txt "$NAME"
          if [ "$RUNNER_OS" = Windows ]; then
            7z a "archives/$NAME.zip" "$NAME"
          else
            tar -czf "archives/$NAME.tar.gz" "$NAME"
          fi
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.target }}
          path: archives
          if-no-files-found: error

  publish:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum proofpress-* > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes proofpress-* SHA256SUMS
