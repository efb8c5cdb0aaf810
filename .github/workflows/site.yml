# Publishes the browser edition to GitHub Pages. It is linted by .ci/run, but has never been run on GitHub.
# In the repository's Settings > Pages, choose GitHub Actions as the source. Then run it from the Actions tab.
name: Publish the site

on:
  workflow_dispatch:
    inputs:
      language:
        description: Language of the course
        type: choice
        options: [en, fr]
      answers:
        description: Let help go as far as the model answer
        type: boolean
        default: true
      course:
        description: Folder of your own edition in this repository, if any
        type: string

permissions:
  contents: read

concurrency:
  group: pages

jobs:
  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - name: Build
        env:
          SITE_LANGUAGE: ${{ inputs.language }}
          ANSWERS: ${{ inputs.answers }}
          COURSE: ${{ inputs.course }}
        run: |
          options=(--lang "$SITE_LANGUAGE")
          if [ "$ANSWERS" != true ]; then options+=(--no-answers); fi
          if [ -n "$COURSE" ]; then options+=(--course "$COURSE"); fi
          python start.py site build/site "${options[@]}"
      - uses: actions/upload-pages-artifact@v3
        with:
          path: build/site

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4
