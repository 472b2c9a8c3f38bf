version: "2"
linters:
  default: standard
  enable: [depguard, errorlint, gocognit, nilerr, nolintlint, revive, unconvert, wastedassign]
  settings:
    depguard:
      rules:
        mathematics-is-free-of-lua:
          files: ["**/builtins/*/*.go"]
          deny:
            - pkg: github.com/yuin/gopher-lua
        builtins-do-not-know-the-host:
          files: ["**/builtins/**"]
          deny:
            - pkg: nimlab/runtime
        vm-knows-no-game:
          files: ["**/runtime/vm/*.go"]
          list-mode: lax
          allow: [nimlab/builtins/words, nimlab/builtins/work]
          deny:
            - pkg: nimlab/builtins
    gocognit:
      min-complexity: 30
  exclusions:
    presets: [std-error-handling]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
