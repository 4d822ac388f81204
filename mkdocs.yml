# `make docs` builds the site. Paths are from the repository's root: see docs/theme/hooks.py.
site_name: rpht-bench
strict: true
use_directory_urls: false  # so that the site opens from a disk
hooks: [docs/theme/hooks.py]
watch: [README.md, CHANGELOG.md]

nav:
  - Overview: README.md
  - The report: results/reference/index.html
  - Tutorials:
      - docs/tutorials/first-table.md
      - docs/tutorials/predictions.md
      - docs/tutorials/new-method.md
  - How to:
      - docs/reproducing.md
      - docs/own-data.md
      - docs/own-method.md
      - docs/own-claims.md
      - docs/explain.md
      - docs/python.md
      - docs/long-runs.md
  - Methods and data:
      - docs/setups.md
      - docs/methods/classification.md
      - docs/methods/clustering.md
      - docs/methods/curves.md
      - docs/methods/regression.md
      - Our own learners: docs/rphs-plus.md
      - docs/datasets.md
      - docs/speed.md
  - Reference:
      - docs/glossary.md
      - docs/reference/commands.md
      - docs/reference/api.md
      - docs/reference/specs.md
      - docs/reference/data-files.md
      - docs/reference/splits.md
      - docs/reference/results.md
      - docs/reference/statistics.md
      - docs/reference/verdicts.md
      - docs/reference/printed.md
      - docs/reference/settings.md
  - The project:
      - docs/contributing.md
      - docs/architecture.md
      - docs/reference/published.md
      - datasets/NOTICE.md
      - CHANGELOG.md

theme:
  name: readthedocs
  highlightjs: false  # it needs the network, so Pygments colours the code instead
  navigation_depth: 2
extra_css: [css/code.css, docs/theme/manual.css]
extra_javascript: [docs/theme/manual.js]

validation:
  absolute_links: warn
  anchors: warn
  omitted_files: warn
  unrecognized_links: warn

markdown_extensions:
  - pymdownx.highlight
  - pymdownx.superfences
  - toc: {permalink: true}

plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          options:
            extensions: [docs/theme/docstrings.py]
            docstring_style: numpy
            # A learner's constructor is made when it is imported, so the source does not show it.
            docstring_options: {warn_unknown_params: false, warn_missing_types: false}
            inherited_members: true
            filters: ["^(fit|predict|global_search|refine|finish|frame|mahalanobis)"]
            heading_level: 1
            show_root_heading: true
            show_root_full_path: false
            separate_signature: true
            show_labels: false
            show_bases: false
            show_source: false
