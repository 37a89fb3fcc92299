// Thaum rolls dice, casts spells and works out their odds at the terminal.
//
// Run "thaum help" for the commands, and "thaum COMMAND -h" for a command's
// flags. Flags may come before or after the arguments, and "-" names standard
// input. A refusal exits with status 1, and bad usage with status 2.
package main

import (
	"os"
	"runtime/debug"

	"github.com/thaumkit/thaumkit/examples/thaum/cli"
	"github.com/thaumkit/thaumkit/systems"
)

func main() {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(300) // most answers live in a few megabytes, so the default spends a fifth of the time collecting
	}
	cli.Main(systems.All()...)
}
