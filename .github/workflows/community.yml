# Scores the submissions in a pull request, and community-comment.yml posts the scorecard. Both belong in a public copy.
# The base branch's code reads the request's files as data. This job has no secret, and may write nothing.
name: community

on:
  pull_request:
    paths: ["submissions/community/*.json"]

permissions: {}

jobs:
  score:
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@v7
        with:
          ref: ${{ github.base_ref }}
          fetch-depth: 0
      - name: Score the entries
        env:
          NUMBER: ${{ github.event.pull_request.number }}
        run: |
          export LC_ALL=C
          git fetch --quiet origin "refs/pull/$NUMBER/head"
          work=$(mktemp -d)
          git diff --name-only --no-renames --diff-filter=AM HEAD...FETCH_HEAD -- 'submissions/community/*.json' > "$work/names"
          head -n 3 "$work/names" | while read -r name; do
            echo
            if [[ ! "$name" =~ ^submissions/community/[A-Za-z0-9_.]+-[A-Za-z0-9_.-]+\.json$ ]]; then
              echo "Name each file submissions/community/AGENT-MODEL.json, in letters, digits, dots and dashes."
              continue
            fi
            git cat-file blob "FETCH_HEAD:$name" | head -c 17000000 > "$work/entry.json"
            if ! python3 -m strata_bench evaluate "$work/entry.json" --split strata_classic --track sandbox 2>/dev/null; then
              echo "$name can't be read. 'python3 -m strata_bench validate' says why."
            fi
          done > "$RUNNER_TEMP/scorecard.txt"
      - uses: actions/upload-artifact@v7
        with:
          name: scorecard
          path: ${{ runner.temp }}/scorecard.txt
          retention-days: 1
