package cli

import (
	"runtime/debug"
	"strings"
)

// nextRelease names a build whose history has no version tag to go by.
const nextRelease = "0.3.0"

// version spells what the go command recorded when it built this program. That is a tag, or the
// latest tag followed by the time and hash of the commit. With no tag at all it starts
// with v0.0.0, and outside a repository it is "(devel)" or empty.
func version() string {
	var module string
	if build, ok := debug.ReadBuildInfo(); ok {
		module = build.Main.Version
	}
	if commit, untagged := strings.CutPrefix(module, "v0.0.0-"); untagged {
		return nextRelease + "-dev." + commit
	}
	if tagged, ok := strings.CutPrefix(module, "v"); ok {
		return tagged
	}
	return nextRelease + "-dev"
}
