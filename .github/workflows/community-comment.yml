# Posts the scorecard that community.yml made. It may write, so it checks out nothing and runs none of the project's code.
# A pull request can rewrite community.yml. So the artifact is only ever quoted, and has no say in where it is posted.
name: community-comment

on:
  workflow_run:
    workflows: [community]
    types: [completed]

permissions: {}

jobs:
  comment:
    if: github.event.workflow_run.event == 'pull_request' && github.event.workflow_run.conclusion == 'success'
    runs-on: ubuntu-latest
    timeout-minutes: 5
    permissions:
      actions: read
      pull-requests: write
    steps:
      - name: Post the scorecard
        env:
          GH_TOKEN: ${{ github.token }}
          RUN_ID: ${{ github.event.workflow_run.id }}
          HEAD_SHA: ${{ github.event.workflow_run.head_sha }}
          HEAD_REPOSITORY: ${{ github.event.workflow_run.head_repository.full_name }}
        run: |
          export LC_ALL=C
          work=$(mktemp -d)
          # The event names no pull request that comes from a fork, so it is found by its commit.
          gh api --paginate "repos/$GITHUB_REPOSITORY/pulls?state=open&per_page=100" > "$work/requests"
          is_scored='.head.sha == env.HEAD_SHA and .head.repo.full_name == env.HEAD_REPOSITORY'
          number=$(jq ".[] | select($is_scored) | .number" "$work/requests" | head -n 1)
          if [ -z "$number" ]; then
            echo "The pull request has been closed, or has a newer commit."
            exit 0
          fi
          gh run download "$RUN_ID" --repo "$GITHUB_REPOSITORY" --name scorecard --dir "$work/artifact"
          test -f "$work/artifact/scorecard.txt"
          {
            echo "Self-reported entries at $HEAD_SHA, as this request's own run scored them on the classic world."
            echo "The site scores accepted entries again."
            echo
            # Indented lines are a code block, in which nothing links or mentions. A carriage return could end it.
            tr -d '\000-\011\013-\037\177' < "$work/artifact/scorecard.txt" | sed 's/^/    /' | head -c 60000
          } > "$work/comment"
          gh pr comment "$number" --repo "$GITHUB_REPOSITORY" --body-file - < "$work/comment"
