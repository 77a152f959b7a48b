# The daily job. START-HERE.md sets it up; docs/autopilot.md says what it does.
name: bench-auto

on:
  schedule:
    - cron: "17 9 * * *"
      timezone: America/New_York
  workflow_dispatch:

# A ledger has one writer at a time.
concurrency:
  group: bench-auto
  cancel-in-progress: false

permissions:
  contents: write
  actions: read

jobs:
  bench:
    # This job commits holdout replies, so it never runs in a public copy.
    if: github.event.repository.visibility != 'public'
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
        with:
          ref: ${{ github.ref }}  # The branch as it is now, even if this run had to wait.
      - uses: actions/setup-python@v7
        with:
          python-version: "3.13"
      - uses: actions/setup-node@v6
        with:
          node-version: "24"

      - name: Restore the holdout keys
        env:
          HOLDOUT_KEYS_B64: ${{ secrets.HOLDOUT_KEYS_B64 }}
        run: |
          if [ -z "$HOLDOUT_KEYS_B64" ]; then
            echo "The secret HOLDOUT_KEYS_B64 is not set. 'python3 -m prbench commit' prints the command that sets it."
            exit 0
          fi
          keys=$(mktemp -d)
          printf '%s' "$HOLDOUT_KEYS_B64" | base64 --decode --ignore-garbage | tar -xzf - -C "$keys"
          for meta in data/*/meta.json; do
            split=$(basename "$(dirname "$meta")")
            if [ ! -e "data/$split/key.jsonl" ]; then
              find "$keys" -type f -path "*/$split/key.jsonl" -exec cp {} "data/$split/key.jsonl" \;
            fi
          done
          rm -r "$keys"

      - name: Look for results that were never pushed
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          kept=$(gh api "repos/$GITHUB_REPOSITORY/actions/artifacts?name=unpushed-results" --jq '.artifacts[] | select(.expired | not) | .workflow_run.id')
          if [ -n "$kept" ]; then
            echo "The artifact unpushed-results of run $kept holds paid replies, which this run would buy again. See docs/autopilot.md."
            exit 1
          fi

      - name: Benchmark, verify and build
        timeout-minutes: 330  # Leaves time to save the replies before the host's limit of six hours.
        env:
          ANTHROPIC_API_KEY: ${{ secrets.ANTHROPIC_API_KEY }}
          OPENAI_API_KEY: ${{ secrets.OPENAI_API_KEY }}
          GEMINI_API_KEY: ${{ secrets.GEMINI_API_KEY }}
        run: |
          if git ls-remote --exit-code --heads origin 'unmerged-*'; then
            echo "That branch holds paid replies, which this run would buy again. See docs/autopilot.md."
            exit 1
          fi
          exec python3 -m prbench auto

      - name: Save results, receipts and drafts
        id: save
        if: always()
        run: |
          git config user.name "bench-auto"
          git config user.email "bench-auto@users.noreply.github.com"
          start=$(git rev-parse HEAD)
          for folder in data results receipts drafts; do
            if [ -d "$folder" ]; then git add --all "$folder"; fi
          done
          git diff --cached --quiet || git commit --quiet --message "Record the run of $(date -u +%F)"
          # Only what git tracks goes in, so no key does.
          if [ "$(git rev-parse HEAD)" != "$start" ]; then git bundle create "$RUNNER_TEMP/results.bundle" "$start..HEAD"; fi
          for pause in 0 2 10; do
            sleep "$pause"
            if git push origin "HEAD:$GITHUB_REF_NAME"; then exit 0; fi
            # A push that left the records alone, such as a new config, can be taken in.
            if git fetch --quiet origin "$GITHUB_REF_NAME" && git diff --quiet "$start" FETCH_HEAD -- data results receipts; then
              git merge --quiet --no-edit --strategy-option theirs FETCH_HEAD || git reset --quiet --hard
            fi
          done
          # Two ledgers are never merged. Keep the paid replies, and publish nothing.
          git push origin "HEAD:refs/heads/unmerged-$GITHUB_RUN_ID"
          echo "The ledger was changed elsewhere during this run, which is saved as unmerged-$GITHUB_RUN_ID. See docs/autopilot.md."
          exit 1

      - name: Keep what could not be pushed
        # GitHub can refuse every push. Only those who can read this private repository can download an artifact.
        if: ${{ always() && steps.save.outcome == 'failure' }}
        uses: actions/upload-artifact@v7
        with:
          name: unpushed-results
          path: ${{ runner.temp }}/results.bundle
          if-no-files-found: ignore

      - name: Warn of a large ledger
        # A line in the log of a run that succeeds is never read, so this one goes on the run's front page.
        if: ${{ !cancelled() }}
        run: |
          if [ -n "$(find receipts -name ledger.jsonl -size +80M)" ]; then
            echo "::warning::The ledger nears GitHub's limit of 100 MiB. See 'A full ledger' in docs/autopilot.md."
          fi

      - name: Deploy
        # The site exists only if verification passed, and goes out only once its receipts are pushed.
        if: ${{ !cancelled() && steps.save.outcome == 'success' && hashFiles('site/index.html') != '' }}
        env:
          CLOUDFLARE_ACCOUNT_ID: ${{ secrets.CLOUDFLARE_ACCOUNT_ID }}
          CLOUDFLARE_API_TOKEN: ${{ secrets.CLOUDFLARE_API_TOKEN }}
          PAGES_PROJECT: ${{ vars.PAGES_PROJECT || 'prbench' }}
        run: |
          set -o pipefail
          python3 -m prbench verify
          log=$(mktemp)
          npx --yes wrangler@4.173.1 pages project create "$PAGES_PROJECT" --production-branch=main >/dev/null 2>&1 || true
          npx --yes wrangler@4.173.1 pages deploy site --project-name="$PAGES_PROJECT" --branch=main | tee "$log"
          # Wrangler prints https://DEPLOYMENT.PROJECT.pages.dev, and PROJECT has a suffix if the name was taken.
          deployment=$(grep -o 'https://[A-Za-z0-9.-]*\.pages\.dev' "$log" | head -n 1 || true)
          if [ -n "$deployment" ]; then
            echo "Deployed to $deployment. The site's lasting address is https://${deployment#*.}"
          else
            echo "Deployed to the project $PAGES_PROJECT. Cloudflare's dashboard has its address."
          fi | tee -a "$GITHUB_STEP_SUMMARY"
