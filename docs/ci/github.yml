# Golden tests on GitHub Actions: save this as .github/workflows/goldens.yml.
# It expects your scripts in scenes/, and Overfly as a git submodule in overfly/, which pins its version.
name: Goldens
"on": [push, pull_request]
permissions:
  contents: read

jobs:
  goldens:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
        with:
          lfs: true
          submodules: true
      - id: pinned
        run: echo "commit=$(git -C overfly rev-parse HEAD)" >> "$GITHUB_OUTPUT"
      - id: built
        uses: actions/cache@v4
        with:
          path: overfly/build/overfly
          key: overfly-ubuntu-24.04-${{ steps.pinned.outputs.commit }}
      - run: make -C overfly deps-build
      - if: steps.built.outputs.cache-hit != 'true'
        run: make -C overfly -j"$(nproc)" build/overfly
      - run: overfly/build/overfly test scenes --junit results.xml --report report
      - if: failure()
        uses: actions/upload-artifact@v4
        with:
          name: goldens
          path: |
            results.xml
            report/
            failures/
