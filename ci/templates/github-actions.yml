# A carom gate in four shards. Copy this to .github/workflows/carom.yml, and set the repository variable
# CAROM_GIT_URL. The engine, the seeds and the baseline come from your carom.toml.
name: carom

on: [push, pull_request]

permissions:
  contents: read

jobs:
  package:
    runs-on: ubuntu-24.04
    steps:
      - name: Build carom
        env:
          CAROM_GIT_URL: ${{ vars.CAROM_GIT_URL }}
        run: |
          git clone --depth 1 "$CAROM_GIT_URL" carom
          carom/ci/package
      - uses: actions/upload-artifact@v7
        with:
          name: carom-deb
          path: carom/build/release/carom_*.deb

  shard:
    needs: package
    runs-on: ubuntu-24.04
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v7
      - uses: actions/download-artifact@v8
        with:
          name: carom-deb
      - run: sudo apt-get update && sudo apt-get install -y ./carom_*.deb
      # Build your engine here, if it needs building.
      - name: Play this shard
        # Status 1 means findings, and the merge reports those once for the whole run.
        run: |
          GITHUB_ACTIONS=false carom run --out shard \
            --shard "${{ matrix.shard }}/${{ strategy.job-total }}" || test $? -eq 1
      - uses: actions/upload-artifact@v7
        with:
          name: carom-shard-${{ matrix.shard }}
          path: shard

  merge:
    needs: shard
    # A skipped job would count as a pass, so this runs even if a shard broke, and names it.
    if: ${{ !cancelled() }}
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/download-artifact@v8
      - run: sudo apt-get update && sudo apt-get install -y ./carom-deb/carom_*.deb
      - run: carom merge carom-shard-* --junit carom-out/junit.xml
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          name: carom-out
          path: carom-out
