package prepare

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"time"

	headers "upright/games/library/footage"
)

// input is a file, or else a stream.
type input struct {
	path   string
	stream io.Reader
}

// peek gives the first bytes, and leaves them to be read again.
func (in *input) peek() ([]byte, error) {
	const size = 4096
	from := in.stream
	if from == nil {
		file, err := os.Open(in.path)
		if err != nil {
			return nil, err
		}
		defer file.Close()
		from = file
	}
	head, err := io.ReadAll(io.LimitReader(from, size))
	if in.stream != nil {
		in.stream = io.MultiReader(bytes.NewReader(head), in.stream)
	}
	return head, err
}

// run allows only real video formats, since a playlist could name any file or address.
func (in input) run(ctx context.Context, out io.Writer, program string, before []string, after ...string) error {
	head, err := in.peek()
	if err != nil {
		return err
	}
	if rate := headers.RawRate(head); rate > 0 { // or ffmpeg 7 labels every raw stream 25 a second
		before = append(before, "-framerate", strconv.FormatFloat(rate, 'f', -1, 64))
	}
	protocol, address := "file", "file:"+in.path
	if in.stream != nil {
		protocol, address = "pipe", "pipe:0"
	}
	args := slices.Concat([]string{"-v", "error"}, before, []string{
		"-protocol_whitelist", protocol,
		"-format_whitelist", "mpegvideo,mpeg,mpegts,h264,hevc,avi,matroska,mov",
		"-i", address,
	}, after)
	cmd := exec.CommandContext(ctx, program, args...)
	var complaints lastWords
	cmd.Stdin, cmd.Stdout, cmd.Stderr = in.stream, out, &complaints
	err = cmd.Run()
	switch {
	case errors.Is(err, exec.ErrNotFound):
		return fmt.Errorf("%s is needed to prepare video; install the ffmpeg package", program)
	case ctx.Err() != nil:
		return ctx.Err()
	// ffmpeg 5 exits with 0 when only the end of its output was lost.
	case bytes.Contains(complaints, []byte("Error writing trailer")), bytes.Contains(complaints, []byte("Error closing file")):
		return fmt.Errorf("cannot be written (%s: %s)", program, complaints.line(address))
	case err != nil:
		return fmt.Errorf("cannot be read as video (%s: %s)", program, complaints.line(address))
	}
	return nil
}

// lastWords keeps the end of what a program says, since damaged video draws a line for every picture.
type lastWords []byte

func (w *lastWords) Write(said []byte) (int, error) {
	const kept = 4096
	*w = append(*w, said...)
	*w = slices.Delete(*w, 0, max(0, len(*w)-kept))
	return len(said), nil
}

func (w *lastWords) line(address string) string {
	lines := strings.Split(strings.TrimSpace(string(*w)), "\n")
	return strings.TrimPrefix(lines[len(lines)-1], address+": ")
}

// follower reads a file that another process is writing, until written closes.
type follower struct {
	file    *os.File
	written <-chan struct{}
}

func (f follower) Read(into []byte) (int, error) {
	// The writer ends by patching the header, which must be read well before that or after it.
	const headStart = 16 << 20
	for {
		if info, err := f.file.Stat(); err != nil || info.Size() > headStart {
			if n, err := f.file.Read(into); err != io.EOF {
				return n, err
			}
		}
		select {
		case <-f.written:
			return f.file.Read(into)
		case <-time.After(50 * time.Millisecond):
		}
	}
}
