package library

import (
	"context"
	"fmt"
	"runtime"

	"golang.org/x/sync/errgroup"

	"upright/runtime/disc"
	"upright/runtime/disc/prepare"
)

// prepareAll readies each of a disc's videos once, several at a time.
func prepareAll(ctx context.Context, media disc.Disc, ready func(ctx context.Context, video string) (prepare.Result, error)) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(min(runtime.NumCPU(), 4)) // more would only make a disk seek
	results := map[string]*prepare.Result{}
	for _, file := range media {
		if results[file.Video] != nil {
			continue
		}
		result := &prepare.Result{}
		results[file.Video] = result
		group.Go(func() (err error) {
			if ctx.Err() != nil {
				return ctx.Err()
			}
			if *result, err = ready(ctx, file.Video); err != nil {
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
		if media[i].Start == disc.Follows {
			media[i].Start = media[i-1].Start + media[i-1].Pictures
		}
	}
	return nil
}
