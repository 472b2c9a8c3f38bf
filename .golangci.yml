version: "2"
linters:
  default: standard
  enable: [depguard, errorlint, gocognit, nilerr, nolintlint, revive, unconvert, wastedassign]
  settings:
    # Each rule names what one layer may not import. docs/architecture.md draws the layers.
    depguard:
      rules:
        base-knows-nothing-of-nimlab:
          files: ["**/builtins/base/**"]
          list-mode: lax
          allow: [nimlab/builtins/base]
          deny:
            - {pkg: nimlab, desc: "base is the lowest layer"}
            - {pkg: github.com/yuin/gopher-lua, desc: "base is free of Lua"}
        engine-is-plain-go:
          files: ["**/builtins/engine/**"]
          list-mode: lax
          allow: [nimlab/builtins/base, nimlab/builtins/engine]
          deny:
            - {pkg: nimlab, desc: "the engine may import only base"}
            - {pkg: github.com/yuin/gopher-lua, desc: "the mathematics is free of Lua"}
        engine-prints-nothing:
          files: ["**/builtins/engine/**", "!$test"]
          deny:
            - {pkg: os, desc: "the engine returns its results, and present prints them"}
            - {pkg: log, desc: "the engine returns its results, and present prints them"}
        rules-know-no-solver:
          files: ["**/builtins/engine/game/**"]
          deny:
            - {pkg: nimlab/builtins/engine/solve, desc: "results belong to an Analyzer"}
        present-is-free-of-lua:
          files: ["**/builtins/present/**"]
          list-mode: lax
          allow: [nimlab/builtins/base, nimlab/builtins/engine, nimlab/builtins/present, nimlab/docs]
          deny:
            - {pkg: nimlab, desc: "present may import only the engine, base and the manual"}
            - {pkg: github.com/yuin/gopher-lua, desc: "present is free of Lua"}
        bind-knows-no-game:
          files: ["**/builtins/bind/**"]
          list-mode: lax
          allow: [nimlab/builtins/base]
          deny:
            - {pkg: nimlab, desc: "bind may import only base"}
        builtins-do-not-know-the-host:
          files: ["**/builtins/**"]
          list-mode: lax
          allow: [nimlab/runtime/vm/native, nimlab/runtime/vm/watch]
          deny:
            - {pkg: nimlab/runtime, desc: "the host calls the builtins, and not the other way"}
        vm-knows-no-game:
          files: ["**/runtime/vm/**"]
          list-mode: lax
          allow: [nimlab/builtins/base, nimlab/runtime/vm]
          deny:
            - {pkg: nimlab, desc: "the VM may import only base"}
        lab-is-free-of-lua:
          files: ["**/builtins/lab/**"]
          list-mode: lax
          allow: [nimlab/builtins/base, nimlab/builtins/engine, nimlab/builtins/present]
          deny:
            - {pkg: nimlab, desc: "lab may import only present, the engine and base"}
            - {pkg: github.com/yuin/gopher-lua, desc: "lab is free of Lua"}
        the-host-is-handed-in:
          files: ["**/builtins/**", "**/runtime/session/**", "**/cmd/nimlab/cli/**", "!**/picturefile/**", "!$test"]
          deny:
            - {pkg: nimlab/runtime/system, desc: "this code also runs in a browser"}
            - {pkg: nimlab/runtime/repl, desc: "this code also runs in a browser"}
            - {pkg: github.com/chzyer/readline, desc: "this code also runs in a browser"}
            - {pkg: nimlab/builtins/present/picturefile, desc: "picture files are the host's"}
            - {pkg: codeberg.org/go-pdf/fpdf, desc: "picture files are the host's"}
        only-the-cli-reads-command-lines:
          files: ["$all", "!**/cmd/**"]
          deny:
            - {pkg: nimlab/cmd, desc: "cmd is the highest layer"}
            - {pkg: github.com/spf13, desc: "cobra and pflag belong to cmd/nimlab/cli"}
    gocognit:
      min-complexity: 30
  exclusions:
    presets: [std-error-handling]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
