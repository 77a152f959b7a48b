# Scores the submissions in a pull request, and comments with the scorecard. It belongs in a public copy.
# Only the base branch's code runs. The request's files are read as data, and the job that may write runs no code.
name: community

on:
  pull_request_target:
    paths: ["submissions/community/*.json"]

permissions: {}

jobs:
  score:
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      contents: read
    outputs:
      comment: ${{ steps.score.outputs.comment }}
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0
      - name: Score the entries
        id: score
        env:
          NUMBER: ${{ github.event.pull_request.number }}
        run: |
          export LC_ALL=C
          git fetch --quiet origin "refs/pull/$NUMBER/head"
          work=$(mktemp -d)
          git diff --name-only --no-renames --diff-filter=AM HEAD...FETCH_HEAD -- 'submissions/community/*.json' > "$work/names"
          echo "Self-reported entries, scored on the classic world." > "$work/comment"
          head -n 3 "$work/names" | while read -r name; do
            echo
            if [[ ! "$name" =~ ^submissions/community/[A-Za-z0-9_.]+-[A-Za-z0-9_.-]+\.json$ ]]; then
              echo "Name each file submissions/community/AGENT-MODEL.json, in letters, digits, dots and dashes."
              continue
            fi
            git cat-file blob "FETCH_HEAD:$name" | head -c 17000000 > "$work/entry.json"
            if ! python3 -m strata_bench evaluate "$work/entry.json" --split strata_classic --track sandbox --format markdown 2>/dev/null; then
              echo "\`$name\` can't be read. \`python3 -m strata_bench validate\` says why."
            fi
          done >> "$work/comment"
          echo "comment=$(head -c 60000 "$work/comment" | base64 --wrap=0)" >> "$GITHUB_OUTPUT"

  comment:
    needs: score
    runs-on: ubuntu-latest
    permissions:
      pull-requests: write
    steps:
      - name: Post the scorecard
        env:
          GH_TOKEN: ${{ github.token }}
          NUMBER: ${{ github.event.pull_request.number }}
          COMMENT: ${{ needs.score.outputs.comment }}
        run: printf '%s' "$COMMENT" | base64 --decode | gh pr comment "$NUMBER" --repo "$GITHUB_REPOSITORY" --body-file -
