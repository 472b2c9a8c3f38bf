package cli

import (
	"runtime/debug"
	"strings"
)

// nextRelease names a build whose history has no version tag to go by.
const nextRelease = "0.3.0"

// version returns what the go command recorded when it built this program.
func version() string {
	build, ok := debug.ReadBuildInfo()
	if !ok {
		build = new(debug.BuildInfo)
	}
	return versionOf(build.Main.Version)
}

// versionOf spells a module's version. That is a tag, or the latest tag followed by
// the time and hash of the commit. With no tag at all it starts with v0.0.0, and
// outside a repository it is "(devel)" or empty.
func versionOf(module string) string {
	if commit, untagged := strings.CutPrefix(module, "v0.0.0-"); untagged {
		return nextRelease + "-dev." + commit
	}
	if tagged, ok := strings.CutPrefix(module, "v"); ok {
		return tagged
	}
	return nextRelease + "-dev"
}
