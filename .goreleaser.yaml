# Builds the archives and the Debian packages into dist/. docs/install.md says how to run it.
version: 2
project_name: nimlab

env:
  # Whoever publishes a package gives their own name and address.
  - NIMLAB_MAINTAINER={{ envOrDefault "NIMLAB_MAINTAINER" "nimlab maintainers <maintainers@nimlab.invalid>" }}

before:
  hooks:
    - go run ./cmd/releasefiles build {{ .Version }} "{{ .Env.NIMLAB_MAINTAINER }}"
    - go run ./cmd/playground -o build/playground

builds:
  - main: ./cmd/nimlab
    env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    flags: [-trimpath, -buildvcs=true]
    # No version is set here: nimlab reads the one that the go command records.
    ldflags: [-s -w]
    mod_timestamp: "{{ .CommitTimestamp }}"

archives:
  - formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    wrap_in_directory: true
    files:
      - README.md
      - docs/*.md
      - docs/pictures
      - {src: build/LICENCES.txt, strip_parent: true}
      - {src: build/completions/*, dst: completions, strip_parent: true}
      - {src: build/man/*, dst: man, strip_parent: true}
  - id: playground
    meta: true
    formats: [zip]
    name_template: "nimlab-playground_{{ .Version }}"
    files:
      - {src: build/playground/*, strip_parent: true}

nfpms:
  - formats: [deb]
    maintainer: "{{ .Env.NIMLAB_MAINTAINER }}"
    section: math
    deb:
      lintian_overrides: [statically-linked-binary] # as every pure Go program is
    description: |-
      Lua playground for Nim-like games
      Play Nim and its relatives, write opponents and rules in Lua, hold
      tournaments, and solve games exactly.
    contents:
      - {src: build/completions/nimlab.bash, dst: /usr/share/bash-completion/completions/nimlab}
      - {src: build/completions/nimlab.zsh, dst: /usr/share/zsh/vendor-completions/_nimlab}
      - {src: build/completions/nimlab.fish, dst: /usr/share/fish/vendor_completions.d/nimlab.fish}
      - {src: build/man/*, dst: /usr/share/man/man1/}
      - {src: build/copyright, dst: /usr/share/doc/nimlab/copyright}
      - {src: build/LICENCES.txt, dst: /usr/share/doc/nimlab/LICENCES.txt}
      - {src: build/changelog.gz, dst: /usr/share/doc/nimlab/changelog.gz}
      - {src: README.md, dst: /usr/share/doc/nimlab/README.md}
      - {src: docs/*.md, dst: /usr/share/doc/nimlab/docs/}
      - {src: docs/pictures, dst: /usr/share/doc/nimlab/docs/pictures, type: tree}

snapshot:
  # Before the first tag, the version is the one that cmd/nimlab/cli/version.go names.
  version_template: '{{ if eq .Version "0.0.0" }}0.3.0{{ else }}{{ incpatch .Version }}{{ end }}-dev.{{ .Now.Format "20060102" }}'

# The project has no public address, so nothing is uploaded.
release:
  disable: true
changelog:
  disable: true
