// Command urlbot decodes, encodes and edits URLs, as a Slack app and in a terminal.
package main

import (
	"os"

	"urlbot/cmd/internal/cli"
)

// release is the version number. The linker sets it in release builds (see .goreleaser.yaml).
var release string

func main() {
	os.Exit(cli.Run(cli.CurrentProcess(release)))
}
