package library

import (
	"context"
	"fmt"
	"runtime"

	"golang.org/x/sync/errgroup"

	"upright/runtime/disc"
	"upright/runtime/disc/prepare"
)

// prepareAll readies each of a disc's videos once, several at a time. The
// function is given the number of the first entry that names the video.
func prepareAll(ctx context.Context, media disc.Disc, ready func(ctx context.Context, entry int) (prepare.Result, error)) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.NumCPU())
	results := map[string]*prepare.Result{}
	for i, file := range media {
		if results[file.Video] != nil {
			continue
		}
		result := &prepare.Result{}
		results[file.Video] = result
		group.Go(func() (err error) {
			if *result, err = ready(ctx, i); err != nil {
				return fmt.Errorf("%s: %w", file.Origin, err)
			}
			return nil
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	for i := range media {
		result := results[media[i].Video]
		media[i].Video, media[i].Index, media[i].Format = result.Video, result.Index, result.Format
	}
	return nil
}
