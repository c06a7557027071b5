# Refreshes the reactions dashboard and publishes it to GitHub Pages.
# Under Settings > Pages, the source must be "GitHub Actions". It never replaces a site that it did not make.
#
# In a public repository, GitHub pauses a schedule after 60 days without activity.
# A commit in that time keeps it going, and `gh workflow enable reactions.yml` restarts it.
name: Reactions

on:
  schedule:
    # Daily, because GitHub drops a cache that has not been used for a week.
{%- if or .ToChat .Teams %}
    - cron: "23 5 * * 0,2-6"
    - cron: "23 5 * * 1" # Monday's run also sends digests to chats
{%- else %}
    - cron: "23 5 * * *"
{%- end %}
  workflow_dispatch:
    inputs:
      replace:
        description: Replace this repository's Pages site, although reactions did not make it
        type: boolean
        default: false
  push:
    paths: [reactions.toml, .github/workflows/reactions.yml]

env:
  # Where the tool comes from: "." if this repository is a copy of it, a git address that ends
  # in .git or .git#REF, the https address of a linux-amd64 archive, or a Go package@version.
  REACTIONS_SOURCE: {% printf "%q" .Source %}
  # This branch holds one file of thread ids, from which a lost corpus is fetched again.
  REACTIONS_BRANCH: reactions-threads

permissions: {}

concurrency:
  group: pages
  cancel-in-progress: false

defaults:
  run:
    shell: bash

jobs:
  build:
    if: github.event_name == 'schedule' || github.ref_name == github.event.repository.default_branch
    runs-on: ubuntu-latest
    permissions:
      actions: read
      contents: read
      deployments: read
      discussions: read
      issues: read
      pages: read
      pull-requests: read
{%- if or .To .Teams %}
    outputs:
      base-url: ${{ steps.pages.outputs.base_url }}
{%- end %}
    steps:
      - id: pages
        uses: actions/configure-pages@v6

      - name: Check that the Pages site is ours to replace
        if: ${{ !inputs.replace }}
        env:
          BASE_URL: ${{ steps.pages.outputs.base_url }}
          TOKEN: ${{ github.token }}
        run: |
          api() { curl -fsS --retry 3 -H "Authorization: Bearer $TOKEN" "$GITHUB_API_URL/repos/$GITHUB_REPOSITORY/$1"; }
          refuse() {
            echo "::error::Nothing was deployed, because $1. A repository has one Pages site, and the dashboard would replace it." \
              "Give the dashboard a repository of its own, or build it into a folder of the existing site:" \
              "docs/publishing.md in reactions shows both. If the site may go, run this workflow by hand, and tick its box."
            exit 1
          }

          front="$RUNNER_TEMP/front.html"
          status=$(curl -sSL --retry 3 --max-time 60 --output "$front" --write-out '%{http_code}' "$BASE_URL/") || status=none
          if [ "$status" = 200 ] && grep -qx '<meta name="generator" content="reactions">' "$front"; then
            exit 0
          fi

          pages=$(api pages)
          if [ "$(jq -r .build_type <<< "$pages")" = legacy ]; then
            refuse "Settings > Pages publishes $BASE_URL from a branch"
          fi

          # A site may have no front page, or be behind a login. The last deployment tells whose it is.
          deployments=$(api 'deployments?environment=github-pages&per_page=100' | jq '.[].id')
          for deployment in $deployments; do
            log=$(api "deployments/$deployment/statuses" | jq '.[] | select(.state == "success") | .log_url')
            [ -n "$log" ] || continue
            ours=$(api "actions/runs/$GITHUB_RUN_ID" | jq -e .workflow_id)
            if [[ "$log" =~ actions/runs/[0-9]+ ]] && [ "$(api "${BASH_REMATCH[0]}" | jq .workflow_id)" = "$ours" ]; then
              exit 0
            fi
            refuse "this workflow did not make the site at $BASE_URL"
          done

          if [ "$status" != 404 ] && [ "$(jq .public <<< "$pages")" != false ]; then
            refuse "there may be a site at $BASE_URL, whose answer was: $status"
          fi

      - uses: actions/checkout@v7
        with:
          persist-credentials: false

      - if: ${{ !endsWith(env.REACTIONS_SOURCE, '.tar.gz') }}
        uses: actions/setup-go@v7
        with:
          go-version: stable
          cache: false

      - name: Install reactions
        env:
          GH_TOKEN: ${{ secrets.REACTIONS_TOKEN || github.token }}
          GOBIN: ${{ runner.temp }}/bin
        run: |
          gh auth setup-git
          mkdir -p "$GOBIN"
          case "$REACTIONS_SOURCE" in
            .) make install ;;
            *.git | *.git#*)
              IFS='#' read -r address ref <<< "$REACTIONS_SOURCE"
              git init --quiet "$RUNNER_TEMP/source"
              cd "$RUNNER_TEMP/source"
              if ! { git fetch --quiet --depth 1 "$address" "${ref:-HEAD}" && git checkout --quiet FETCH_HEAD && [ -d cmd/reactions ]; }; then
                echo "::error::No copy of reactions can be read at $REACTIONS_SOURCE. Push one there, or change REACTIONS_SOURCE." \
                  "A private copy needs a secret named REACTIONS_TOKEN."
                exit 1
              fi
              make install ;;
            https://*) curl -fsSL "$REACTIONS_SOURCE" | tar -xz -C "$GOBIN" reactions ;;
            *) go install "$REACTIONS_SOURCE" ;;
          esac
          echo "$GOBIN" >> "$GITHUB_PATH"

      - name: Restore the corpus and the fetch cache
        uses: actions/cache/restore@v6
        with:
          path: .reactions
          key: reactions-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: reactions-

      - name: Restore the list of threads
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          # A branch that cannot be read fails the run, or a shorter list would replace it.
          found=$(git ls-remote origin "refs/heads/$REACTIONS_BRANCH")
          if [ -n "$found" ]; then
            git fetch --quiet --depth 1 origin "refs/heads/$REACTIONS_BRANCH"
            git show FETCH_HEAD:threads.json > "$RUNNER_TEMP/threads.json"
          fi

      - name: Fetch
        id: fetch
        env:
          GH_TOKEN: ${{ secrets.REACTIONS_TOKEN || github.token }}
          TOKEN: ${{ github.token }}
        run: |
          # Anyone can read a public repository's logs, branches and caches, so nothing private may reach them.
          is_public=$(curl -fsS --retry 3 -H "Authorization: Bearer $TOKEN" "$GITHUB_API_URL/repos/$GITHUB_REPOSITORY" |
            jq '.private != true')
          # Exit code 3 is a partial fetch. The site marks what is missing, and the next run carries on.
          reactions fetch --public-only="$is_public" --prune --out .reactions/corpus.json --cache .reactions/cache \
            --thread-list "$RUNNER_TEMP/threads.json" || [ "$?" -eq 3 ]

      - name: Save the corpus and the fetch cache
        if: always() && steps.fetch.conclusion != 'skipped'
        uses: actions/cache/save@v6
        with:
          path: .reactions
          key: reactions-${{ github.run_id }}-${{ github.run_attempt }}

      - uses: actions/upload-artifact@v7
        with:
          name: threads
          path: ${{ runner.temp }}/threads.json
          retention-days: 1
          overwrite: true
{%- if or .To .Teams %}

      - uses: actions/upload-artifact@v7
        with:
          name: program
          path: ${{ runner.temp }}/bin/reactions
          retention-days: 1
          overwrite: true
{%- end %}

      - name: Build
        env:
          BASE_URL: ${{ steps.pages.outputs.base_url }}
        run: |
          reactions build --corpus .reactions/corpus.json --base-url "$BASE_URL" --out "$RUNNER_TEMP/site"
          reactions digest --corpus .reactions/corpus.json --base-url "$BASE_URL" >> "$GITHUB_STEP_SUMMARY"

      - uses: actions/upload-pages-artifact@v5
        with:
          path: ${{ runner.temp }}/site

  deploy:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      id-token: write
      pages: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5

  # The one job that may push or delete. It does not run reactions.
  remember:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      actions: write
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          name: threads

      - name: Save the list of threads
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          gh auth setup-git
          git init --quiet
          git add threads.json
          git -c user.name='github-actions[bot]' -c user.email='41898282+github-actions[bot]@users.noreply.github.com' \
            commit --quiet --message 'List the threads of the dashboard [skip ci]'
          git push --quiet --force "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY" "HEAD:refs/heads/$REACTIONS_BRANCH"

      # They may hold a repository that is private now. If this run saved no cache, they all stay.
      - name: Delete the caches of earlier runs
        if: ${{ !cancelled() }}
        env:
          TOKEN: ${{ github.token }}
        run: |
          api() { curl -fsS --retry 3 -H "Authorization: Bearer $TOKEN" "$@"; }
          caches="$GITHUB_API_URL/repos/$GITHUB_REPOSITORY/actions/caches"
          earlier=$(api "$caches?key=reactions-&per_page=100" | jq --argjson run "$GITHUB_RUN_ID" '
            [.actions_caches[] | {id, order: (.key | scan("^reactions-([0-9]+)-([0-9]+)$") | map(tonumber))}]
            | (map(.order | select(.[0] == $run)) | max) as $saved
            | .[] | select($saved != null and .order < $saved) | .id')
          for cache in $earlier; do
            api --request DELETE "$caches/$cache"
          done
{%- if .To %}

  # Nothing waits for this job, so the site is deployed even if it fails.
  deliver:
    needs: build
{%- if .ToChat %}
    if: github.event.schedule == '23 5 * * 1' || github.event_name == 'workflow_dispatch'
{%- end %}
    runs-on: ubuntu-latest
    permissions:
      contents: read
{%- if not .ToChat %}
      {% .To %}s: write
{%- end %}
    steps:
{%- template "before a delivery" %}

      - name: Deliver
        env:
          BASE_URL: ${{ needs.build.outputs.base-url }}
{%- if .ToChat %}
          REACTIONS_WEBHOOK_URL: ${{ secrets.REACTIONS_WEBHOOK_URL }}
{%- else %}
          GH_TOKEN: ${{ github.token }}
{%- end %}
        run: reactions digest --to {% .To %} --corpus .reactions/corpus.json --base-url "$BASE_URL"
{%- end %}
{%- if .Teams %}

  # After adding a [[team]] to the settings, or taking one out, run `reactions init --force`.
  teams:
    needs: build
    if: github.event.schedule == '23 5 * * 1' || github.event_name == 'workflow_dispatch'
    runs-on: ubuntu-latest
    permissions:
      contents: read
    steps:
{%- template "before a delivery" %}
{%- range .Teams %}

      - name: Deliver to {% . %}
        if: ${{ !cancelled() && steps.corpus.outcome == 'success' }}
        env:
          BASE_URL: ${{ needs.build.outputs.base-url }}
          REACTIONS_WEBHOOK_URL: ${{ secrets.{% .Secret %} }}
          TEAM: "{% . %}"
        run: |
          case "$REACTIONS_WEBHOOK_URL" in
            "") echo "::notice::$TEAM got no digest, since there is no secret {% .Secret %}."; exit 0 ;;
            https://hooks.slack*) chat=slack ;;
            */api/webhooks/*) chat=discord ;;
            https://*.azure.com[:/]* | https://*.powerplatform.com[:/]*) chat=teams ;;
            *) chat={% if $.ToChat %}{% $.To %}{% else %}slack{% end %} ;;
          esac
          reactions digest --team "$TEAM" --to "$chat" --corpus .reactions/corpus.json --base-url "$BASE_URL"
{%- end %}
{%- end %}
{%- define "before a delivery" %}
      - uses: actions/checkout@v7
        with:
          persist-credentials: false

      - uses: actions/download-artifact@v8
        with:
          name: program
          path: ${{ runner.temp }}/bin

      - name: Put reactions on the path
        run: |
          chmod +x "$RUNNER_TEMP/bin/reactions"
          echo "$RUNNER_TEMP/bin" >> "$GITHUB_PATH"

      # The corpus names those who reacted, so it is never an artifact, which anyone might download.
      - name: Restore the corpus
        id: corpus
        uses: actions/cache/restore@v6
        with:
          path: .reactions
          key: reactions-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: reactions-${{ github.run_id }}-
          fail-on-cache-miss: true
{%- end %}
