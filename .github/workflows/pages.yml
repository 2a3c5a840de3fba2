# Checks pull requests, and deploys main to GitHub Pages.
# In the repository's settings, under Pages, choose "GitHub Actions" as the source.
name: Pages

on:
  pull_request:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  check:
    if: github.event_name == 'pull_request'
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
        with:
          # The first parent of the merge is the site without this change.
          fetch-depth: 2
      - run: rustup toolchain install stable --profile minimal && rustup default stable
      - uses: actions/cache@v5
        with:
          path: |
            ~/.cargo/registry
            target
          key: cargo-${{ runner.os }}-${{ hashFiles('Cargo.lock') }}
      - run: cargo run --release --locked -- check --strict --message-format github
      - name: Check the manual
        run: .ci/manual "$RUNNER_TEMP/manual"
      - name: Say what this change does to the text
        if: ${{ !cancelled() }}
        # The check above decides whether the pull request passes.
        continue-on-error: true
        run: |
          git worktree add --detach "$RUNNER_TEMP/base" HEAD^1
          test -d "$RUNNER_TEMP/base/content" || exit 0
          echo "## What this change does to the text" >> "$GITHUB_STEP_SUMMARY"
          cargo run --release --locked -- diff "$RUNNER_TEMP/base" --markdown >> "$GITHUB_STEP_SUMMARY"

  deploy:
    if: github.event_name != 'pull_request' && github.ref == 'refs/heads/main'
    runs-on: ubuntu-latest
    concurrency: pages
    permissions:
      contents: read
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - uses: actions/checkout@v7
      - run: rustup toolchain install stable --profile minimal && rustup default stable
      - uses: actions/cache@v5
        with:
          path: |
            ~/.cargo/registry
            target
          key: cargo-${{ runner.os }}-${{ hashFiles('Cargo.lock') }}
      - id: pages
        uses: actions/configure-pages@v6
      - name: Build
        env:
          BASE_URL: ${{ steps.pages.outputs.base_url }}
        run: cargo run --release --locked -- build --strict --base-url "$BASE_URL" --message-format github
      - name: Build the manual, beside the catalogue
        env:
          BASE_URL: ${{ steps.pages.outputs.base_url }}
        run: |
          .ci/manual "$RUNNER_TEMP/manual" --base-url "$BASE_URL/manual/"
          cp -R "$RUNNER_TEMP/manual/public" public/manual
      - uses: actions/upload-pages-artifact@v5
        with:
          path: public
          # Without this, .well-known/ is left out.
          include-hidden-files: true
      - id: deployment
        uses: actions/deploy-pages@v5
