// Package cli is the command line, with one file for each command.
package cli

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"syscall"

	"github.com/spf13/cobra"

	"upright/appliance/storage"
	"upright/appliance/version"
	"upright/appliance/worker"
	"upright/games/builtin"
	"upright/games/library"
	"upright/runtime/kiosk"
)

// These are the arguments with which the core and an install run this program again.
const (
	kioskRole  = "kiosk"
	workerRole = "worker"
)

// again runs this program in a role. The link stays good when the program's file is replaced.
func again(role string) *exec.Cmd {
	return &exec.Cmd{Path: "/proc/self/exe", Args: []string{os.Args[0], role}}
}

// Main runs the command in os.Args, and gives its exit status. It must be
// called on the main goroutine.
func Main() int {
	slog.SetDefault(slog.New(slog.NewTextHandler(os.Stderr, nil)))
	if len(os.Args) == 2 && os.Args[1] == kioskRole {
		signal.Ignore(os.Interrupt) // the terminal sends it to both processes, and the core stops this one
		return kiosk.Main()
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	var err error
	if len(os.Args) == 2 && os.Args[1] == workerRole {
		err = worker.Main(func() *exec.Cmd { return again(kioskRole) })
	} else {
		err = rootCommand().ExecuteContext(ctx)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "upright:", err)
		return 1
	}
	return 0
}

func rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:           "upright",
		Short:         "An arcade cabinet for laserdisc and light-gun games",
		Version:       version.String(),
		SilenceUsage:  true,
		SilenceErrors: true,
	}
	root.PersistentFlags().String("data", "", "the folder `DIR` of books, settings, games and saves (default ~/.local/share/upright)")
	root.InitDefaultHelpFlag() // or "--help --data DIR" takes DIR for a command
	root.AddCommand(runCommand(), playCommand(), gamesCommand(), editCommand(), mcpCommand(), auditCommand(), doctorCommand(), backupCommand(), restoreCommand(), imageCommand(), hwtestCommand())
	explainMistakes(root)
	return root
}

// dataDir is absolute, since it is handed to other processes and stored in manifests.
func dataDir(cmd *cobra.Command) (storage.Data, error) {
	dir := cmp.Or(cmd.Flag("data").Value.String(), os.Getenv("UPRIGHT_DATA"))
	if dir == "" {
		home, err := os.UserHomeDir()
		if err != nil {
			return "", fmt.Errorf("%w; give --data", err)
		}
		dir = filepath.Join(cmp.Or(os.Getenv("XDG_DATA_HOME"), filepath.Join(home, ".local", "share")), "upright")
	}
	dir, err := filepath.Abs(dir)
	return storage.Data(dir), err
}

// withData gives a command's body its data directory.
func withData(run func(cmd *cobra.Command, data storage.Data, args []string) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		data, err := dataDir(cmd)
		if err != nil {
			return err
		}
		return run(cmd, data, args)
	}
}

// builtinDir gives the folder of built-in games, unpacking them the first time.
func builtinDir(ctx context.Context, data storage.Data) (string, error) {
	dir := filepath.Join(data.Cache(), "builtin")
	return dir, builtin.Install(ctx, dir)
}

// listGames passes over a game that cannot be read, with a warning.
func listGames(ctx context.Context, data storage.Data) ([]library.Entry, error) {
	dir, err := builtinDir(ctx, data)
	if err != nil {
		return nil, err
	}
	games, err := library.List(dir, data.Games())
	if err != nil {
		slog.Warn("some games cannot be read", "error", err)
	}
	return games, nil
}
