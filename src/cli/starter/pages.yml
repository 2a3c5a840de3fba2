# Checks pull requests, and deploys main to GitHub Pages.
# In the repository's settings, under Pages, choose "GitHub Actions" as the source.
# Under Secrets and variables > Actions > Variables, say where proofpress comes from:
# - PROOFPRESS_URL is the address of a release's archive for Linux, and PROOFPRESS_SHA256
#   is its line's first word in that release's SHA256SUMS.
# - Without them it is compiled: PROOFPRESS_GIT is its git URL, and PROOFPRESS_REV a commit.
# If a module runs a command, add --allow-commands to the check, diff and build lines.
name: Pages

on:
  pull_request:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

env:
  PROOFPRESS_URL: ${{ vars.PROOFPRESS_URL }}
  PROOFPRESS_SHA256: ${{ vars.PROOFPRESS_SHA256 }}
  PROOFPRESS_GIT: ${{ vars.PROOFPRESS_GIT }}
  PROOFPRESS_REV: ${{ vars.PROOFPRESS_REV }}

jobs:
  check:
    if: github.event_name == 'pull_request'
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
        with:
          # The first parent of the merge is the site without this change.
          fetch-depth: 2
      - name: Download proofpress
        if: env.PROOFPRESS_URL != ''
        working-directory: ${{ runner.temp }}
        run: |
          curl --fail --silent --show-error --location --output proofpress.tar.gz "$PROOFPRESS_URL"
          echo "${PROOFPRESS_SHA256:?Set this repository variable}  proofpress.tar.gz" | sha256sum --check
          mkdir proofpress && tar -xzf proofpress.tar.gz -C proofpress --strip-components 1
          echo "$PWD/proofpress" >> "$GITHUB_PATH"
      - id: cache
        if: env.PROOFPRESS_URL == ''
        uses: actions/cache@v5
        with:
          path: ~/.cargo/bin/proofpress
          key: proofpress-${{ runner.os }}-${{ vars.PROOFPRESS_REV }}
      - name: Compile proofpress
        if: env.PROOFPRESS_URL == '' && steps.cache.outputs.cache-hit != 'true'
        run: |
          : "${PROOFPRESS_GIT:?Set this repository variable}" "${PROOFPRESS_REV:?Set this repository variable}"
          rustup toolchain install stable --profile minimal
          cargo +stable install proofpress --locked --git "$PROOFPRESS_GIT" --rev "$PROOFPRESS_REV"
      - run: proofpress check --strict --message-format github
      - name: Say what this change does to the text
        if: ${{ !cancelled() }}
        # The check above decides whether the pull request passes.
        continue-on-error: true
        run: |
          git worktree add --detach "$RUNNER_TEMP/base" HEAD^1
          test -d "$RUNNER_TEMP/base/content" || exit 0
          echo "## What this change does to the text" >> "$GITHUB_STEP_SUMMARY"
          proofpress diff "$RUNNER_TEMP/base" --markdown >> "$GITHUB_STEP_SUMMARY"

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
      - name: Download proofpress
        if: env.PROOFPRESS_URL != ''
        working-directory: ${{ runner.temp }}
        run: |
          curl --fail --silent --show-error --location --output proofpress.tar.gz "$PROOFPRESS_URL"
          echo "${PROOFPRESS_SHA256:?Set this repository variable}  proofpress.tar.gz" | sha256sum --check
          mkdir proofpress && tar -xzf proofpress.tar.gz -C proofpress --strip-components 1
          echo "$PWD/proofpress" >> "$GITHUB_PATH"
      - id: cache
        if: env.PROOFPRESS_URL == ''
        uses: actions/cache@v5
        with:
          path: ~/.cargo/bin/proofpress
          key: proofpress-${{ runner.os }}-${{ vars.PROOFPRESS_REV }}
      - name: Compile proofpress
        if: env.PROOFPRESS_URL == '' && steps.cache.outputs.cache-hit != 'true'
        run: |
          : "${PROOFPRESS_GIT:?Set this repository variable}" "${PROOFPRESS_REV:?Set this repository variable}"
          rustup toolchain install stable --profile minimal
          cargo +stable install proofpress --locked --git "$PROOFPRESS_GIT" --rev "$PROOFPRESS_REV"
      - id: pages
        uses: actions/configure-pages@v6
      - name: Build
        env:
          BASE_URL: ${{ steps.pages.outputs.base_url }}
        run: proofpress build --base-url "$BASE_URL" --message-format github
      - uses: actions/upload-pages-artifact@v5
        with:
          path: public
          # Without this, .well-known/ is left out.
          include-hidden-files: true
      - id: deployment
        uses: actions/deploy-pages@v5
