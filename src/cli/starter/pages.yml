# Checks pull requests, and deploys main to GitHub Pages.
# In the repository's settings, under Pages, choose "GitHub Actions" as the source.
# Under Secrets and variables > Actions > Variables, say where proofpress comes from:
# - PROOFPRESS_URL is the address of a release's archive for Linux, and PROOFPRESS_SHA256
#   is its line's first word in that release's SHA256SUMS.
# - Without them it is compiled: PROOFPRESS_GIT is its git URL, and PROOFPRESS_REV a commit.
# To publish versions, set the variable PROOFPRESS_VERSIONS to true: the tag v1.2 then becomes 1.2/, and main dev/.
# If a module runs a command or a page has a `run` block, add --allow-commands to the check, diff and build lines.
name: Pages

on:
  pull_request:
  push:
    branches: [main]
    tags: ["v[0-9]*"]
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
      - &download
        name: Download proofpress
        if: env.PROOFPRESS_URL != ''
        working-directory: ${{ runner.temp }}
        run: |
          curl --fail --silent --show-error --location --output proofpress.tar.gz "$PROOFPRESS_URL"
          echo "${PROOFPRESS_SHA256:?Set this repository variable}  proofpress.tar.gz" | sha256sum --check
          mkdir proofpress && tar -xzf proofpress.tar.gz -C proofpress --strip-components 1
          echo "$PWD/proofpress" >> "$GITHUB_PATH"
      - &cache
        id: cache
        if: env.PROOFPRESS_URL == ''
        uses: actions/cache@v5
        with:
          path: ~/.cargo/bin/proofpress
          key: proofpress-${{ runner.os }}-${{ vars.PROOFPRESS_REV }}
      - &compile
        name: Compile proofpress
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

  # The build is as strict as the check, so a push straight to main cannot publish what a pull request could not.
  deploy:
    if: github.event_name != 'pull_request' && github.ref == 'refs/heads/main' && vars.PROOFPRESS_VERSIONS != 'true'
    runs-on: ubuntu-latest
    concurrency: pages
    permissions:
      contents: read
      pages: write
      id-token: write
    environment: &environment
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - &checkout
        uses: actions/checkout@v7
        with:
          # The dates of `last_updated` need the whole history.
          fetch-depth: 0
      - *download
      - *cache
      - *compile
      - &configure
        id: pages
        uses: actions/configure-pages@v6
      - name: Build
        env:
          BASE_URL: ${{ steps.pages.outputs.base_url }}
        run: proofpress build --strict --base-url "$BASE_URL" --message-format github
      - &upload
        uses: actions/upload-pages-artifact@v5
        with:
          path: public
          # Without this, .well-known/ is left out.
          include-hidden-files: true
      - &deploy
        id: deployment
        uses: actions/deploy-pages@v5

  # Each deployment replaces the whole site, so the branch gh-pages keeps the versions, as it does for mike.
  # In the settings of the environment github-pages, allow the tags v* to deploy.
  deploy-version:
    if: (github.ref == 'refs/heads/main' || github.ref_type == 'tag') && vars.PROOFPRESS_VERSIONS == 'true'
    runs-on: ubuntu-latest
    concurrency: pages
    permissions:
      contents: write
      pages: write
      id-token: write
    environment: *environment
    steps:
      - *checkout
      - *download
      - *cache
      - *compile
      - *configure
      - name: Build this version beside the others
        env:
          BASE_URL: ${{ steps.pages.outputs.base_url }}
        run: |
          git worktree add public gh-pages || git worktree add --orphan -b gh-pages public
          version=(--as-version dev)
          if [ "$GITHUB_REF_TYPE" = tag ]; then version=(--as-version "${GITHUB_REF_NAME#v}"); fi
          # A fix to an old version, or a release candidate, does not become `latest`.
          newest=$(git tag --list --sort=version:refname | sed -n '/^v[0-9.]*$/p' | tail -n 1)
          if [ "$GITHUB_REF_NAME" = "$newest" ]; then version+=(--alias latest); fi
          proofpress build --strict "${version[@]}" --base-url "$BASE_URL" --message-format github
          cd public
          git add --all
          git diff --cached --quiet || git -c user.name="$GITHUB_ACTOR" -c user.email="$GITHUB_ACTOR@users.noreply.github.com" \
            commit --quiet --message "Publish $GITHUB_REF_NAME"
          git push origin gh-pages
      - *upload
      - *deploy
