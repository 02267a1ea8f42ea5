- id: mro-check
  name: mro check
  description: Find classes that fail on import, and methods that silently never run.
  # With golang, pre-commit takes any Go on PATH, however old. The wheel's build downloads one if it must.
  language: python
  language_version: python3 # whatever the project's default_language_version is
  entry: mro check --pre-commit # the flag passes over the hook's own, empty environment
  # The whole project is checked, since editing or deleting a base breaks classes in other files.
  # pre-commit leaves deleted files out when it decides whether a hook applies.
  pass_filenames: false
  always_run: true
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: "3.2.0"
