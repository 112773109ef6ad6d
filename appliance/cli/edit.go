package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/sys/unix"

	"upright/appliance/config"
	"upright/appliance/storage"
	"upright/appliance/version"
	"upright/games/builtin"
	"upright/games/described/engine"
	"upright/games/described/project"
	"upright/games/editor/folder"
	"upright/games/editor/host"
	"upright/games/editor/kit"
	"upright/games/editor/screen"
	"upright/games/editor/serve"
	"upright/games/editor/session"
	"upright/games/library"
)

func editCommand() *cobra.Command {
	var headless bool
	var seed uint64
	var port int
	cmd := &cobra.Command{
		Use:   "edit [PATH]",
		Short: "Make or change a game in the editor",
		Long: `Open the described game in the folder PATH, or start one there. A folder that holds games opens
the chooser, and so does no PATH, for the workspace in the data folder. Each change is saved as it is made.`,
		Example: "  upright edit heist\n  echo '{\"cmd\":\"check\"}' | upright edit heist --headless\n  upright edit heist --serve",
		Args:    cobra.MaximumNArgs(1),
		RunE: withData(func(cmd *cobra.Command, data storage.Data, args []string) error {
			o, err := editorOptions(data, append(args, data.Workspace())[0], len(args) == 0, headless)
			if err != nil {
				return err
			}
			if o.Seed = seed; !headless && !cmd.Flags().Changed("seed") {
				o.Seed = uint64(time.Now().UnixNano())
			}
			out, err := takeStandardOutput()
			if err != nil {
				return err
			}
			if cmd.Flags().Changed("serve") {
				server, err := serve.Listen(port)
				if err != nil {
					return err
				}
				fmt.Fprintf(out, "{\"event\":\"serving\",\"url\":%q}\n", server.URL)
				o.Clients = append(o.Clients, server.Serve)
			} else if headless {
				o.Clients = append(o.Clients, func(ctx context.Context, e serve.Editor) error { return serve.Lines(ctx, e, cmd.InOrStdin(), out) })
			}
			return host.Run(cmd.Context(), o)
		}),
	}
	cmd.Flags().BoolVar(&headless, "headless", false, "open no window, and take JSON commands on standard input, or with --serve over HTTP")
	cmd.Flags().Uint64Var(&seed, "seed", 0, "where random numbers start in play (default 0 when headless, and otherwise the clock)")
	cmd.Flags().IntVar(&port, "serve", 0, "take commands over HTTP from this machine, on any free port or with --serve=`PORT` on that, and print the address")
	cmd.Flags().Lookup("serve").NoOptDefVal = "0"
	return cmd
}

func mcpCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "mcp PATH",
		Short:   "Give an assistant the editor's commands, over MCP",
		Long:    "Serve the Model Context Protocol on standard input and output, for the game in the folder PATH. An empty game is started if there is none.",
		Example: "  upright mcp heist",
		Args:    cobra.ExactArgs(1),
		RunE: withData(func(cmd *cobra.Command, data storage.Data, args []string) error {
			o, err := editorOptions(data, args[0], false, true)
			if err != nil {
				return err
			}
			out, err := takeStandardOutput()
			if err != nil {
				return err
			}
			o.Clients = append(o.Clients, func(ctx context.Context, e serve.Editor) error {
				return serve.MCP(ctx, e, version.String(), os.Stdin, out)
			})
			return host.Run(cmd.Context(), o)
		}),
	}
}

// takeStandardOutput keeps it for answers. What a library prints goes to standard error.
func takeStandardOutput() (*os.File, error) {
	own, err := unix.FcntlInt(os.Stdout.Fd(), unix.F_DUPFD_CLOEXEC, 3)
	if err != nil {
		return nil, err
	}
	return os.NewFile(uintptr(own), "standard output"), unix.Dup3(unix.Stderr, unix.Stdout, 0)
}

// holdsGames reports whether a folder is a workspace, and not itself a game.
func holdsGames(dir string) bool {
	entries, _ := os.ReadDir(dir) // there may be no such folder yet
	return !project.Exists(dir) && slices.ContainsFunc(entries, func(entry os.DirEntry) bool { return project.Exists(filepath.Join(dir, entry.Name())) })
}

func editorOptions(data storage.Data, path string, choose, headless bool) (o host.Options, err error) {
	if slices.Contains(engine.FileNames, filepath.Base(path)) {
		path = filepath.Dir(path)
	}
	dir, err := filepath.Abs(path)
	if info, missing := os.Stat(dir); err != nil || missing == nil && !info.IsDir() {
		return o, errors.Join(err, fmt.Errorf("%s is not a game's folder; a pack is a zip of one, and must be unpacked first", path))
	}
	configured, err := config.Open(data)
	if err != nil {
		return o, err
	}
	o = host.Options{Workspace: desktopWorkspace(filepath.Dir(dir)), Settings: configured.Settings(), Headless: headless}
	if choose = choose || holdsGames(dir); choose {
		o.Workspace.Dir = dir
	}
	o.Begin = func(s *screen.Screen, done func(error)) {
		switch {
		case choose:
		case project.Exists(dir):
			s.Edit(dir, done)
		case headless:
			s.Begin(dir, filepath.Base(dir), kit.Starts[0], done)
		default:
			s.Offer(dir)
		}
	}
	return o, nil
}

func desktopWorkspace(dir string) screen.Workspace {
	quiet := func(string) {}
	return screen.Workspace{
		Dir: dir, Samples: slices.DeleteFunc(project.Templates(), func(name string) bool { return name == "gun" || name == "moves" }), // which need footage
		Sample: func(ctx context.Context, dir, name string) error {
			_, err := project.New(ctx, dir, name, nil, quiet)
			return err
		},
		Workshop: session.Workshop{
			Write: folder.Write, Builtin: builtin.File,
			Pack: func(ctx context.Context, dir string) (string, error) {
				_, err := project.Pack(ctx, dir, dir+library.PackExtension)
				return dir + library.PackExtension, err
			},
			Footage: func(ctx context.Context, dir, video string) error {
				_, err := project.AddFootage(ctx, dir, []string{video}, quiet)
				return err
			},
		},
	}
}
