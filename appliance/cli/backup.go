package cli

import (
	"errors"
	"fmt"

	"github.com/google/renameio/v2"
	"github.com/spf13/cobra"

	"upright/appliance/config"
	"upright/appliance/storage"
	"upright/service/backup"
	"upright/service/books"
)

func backupCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "backup FILE",
		Short:   "Write the books, settings, calibration and saves to one file",
		Example: "  upright backup /media/stick/bar" + backup.Extension,
		Args:    cobra.ExactArgs(1),
		RunE: withData(func(_ *cobra.Command, data storage.Data, args []string) error {
			configured, _ := config.Load(data) // settings that cannot be used are still worth keeping
			file, err := renameio.NewPendingFile(args[0])
			if err != nil {
				return err
			}
			defer file.Cleanup() //nolint:errcheck // it does nothing after a success
			if err := backup.Write(file, data, backup.Label{Cabinet: configured.Cabinet.Name, Made: books.StampOf(books.SystemClock())}); err != nil {
				return err
			}
			return file.CloseAtomicallyReplace()
		}),
	}
}

func restoreCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "restore FILE",
		Short: "Replace the settings, calibration, scores and saves with a backup's",
		Long: `Restore a backup, whole or not at all. Its totals are taken only if it has counted
more coins and plays than these books have.`,
		Args: cobra.ExactArgs(1),
		RunE: withData(func(cmd *cobra.Command, data storage.Data, args []string) error {
			if err := backup.Stage(data, args[0]); err != nil {
				return err
			}
			err := backup.Finish(data)
			if errors.Is(err, storage.ErrLocked) {
				_, err = fmt.Fprintln(cmd.OutOrStdout(), "The cabinet is running. The backup takes effect when it next starts.")
			}
			return err
		}),
	}
}
