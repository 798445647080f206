# For .github/workflows/. Sends each change on main to the label staging, and each night brings back the edits that were
# applied in Stet. STET_KEY needs the edit scope.
#
# Keep the last step, or have it open a pull request. If the new stet.lock is not committed, the next change to the same
# words looks like a conflict with your own earlier push.
on:
  push: {branches: [main], paths: [prompt.md]}
  schedule: [{cron: "17 3 * * *"}]
concurrency: stet
permissions: {contents: write}
jobs:
  sync:
    runs-on: ubuntu-latest
    env:
      STET_URL: ${{ vars.STET_URL }}
      STET_KEY: ${{ secrets.STET_KEY }}
    steps:
      - uses: actions/checkout@v4
        with: {ref: main}
      - run: pipx install "git+https://<your copy of Stet>"
      - run: stet push prompt.md --label staging --note "$(git log -1 --format=%s -- prompt.md)"
      - run: |
          git add prompt.md stet.lock
          git diff --cached --quiet && exit 0
          git -c user.name=Stet -c user.email=stet@example.com commit -m "Record the prompt's version in Stet"
          git push
