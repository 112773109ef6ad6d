package prepare

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"strconv"

	"upright/runtime/disc"
)

// RunOut is how many copies of its last picture follow each clip that Join
// writes, so that a branch which comes late never shows the next clip.
const RunOut = 6

// The raw sound that Join works in.
const (
	sampleRate  = 48000
	sampleBytes = 4
)

// footage is a video as it came from a camera.
type footage struct {
	// aspect and height are as it is meant to be seen, after any rotation.
	aspect, rate     float64
	height           int
	sound, highRange bool
	matrix           string
}

func look(ctx context.Context, path string) (f footage, err error) {
	var out bytes.Buffer
	if err := (input{path: path}).run(ctx, &out, "ffprobe", []string{"-of", "json", "-show_streams"}); err != nil {
		return f, err
	}
	var report struct{ Streams []stream }
	if err := json.Unmarshal(out.Bytes(), &report); err != nil {
		return f, fmt.Errorf("reading ffprobe's report: %w", err)
	}
	for _, s := range report.Streams {
		if f.sound = f.sound || s.Kind == "audio"; s.Kind != "video" || f.height != 0 || s.Height == 0 {
			continue
		}
		shown := s.format()
		f.aspect, f.height, f.rate = shown.Aspect, shown.Height, shown.Rate
		f.highRange, f.matrix = s.Transfer == "smpte2084" || s.Transfer == "arib-std-b67", s.Matrix
	}
	if f.height == 0 {
		return f, errors.New("holds no pictures")
	}
	return f, nil
}

// Suit gives a size and a steady rate for a disc that begins with this footage: its own shape, within 1280 by 720 either way up.
func Suit(ctx context.Context, path string) (disc.Format, error) {
	f, err := look(ctx, path)
	if err != nil {
		return disc.Format{}, err
	}
	width, height := f.aspect*float64(f.height), float64(f.height)
	shrink := min(1, 1280/max(width, height), 720/min(width, height))
	even := func(side float64) int { return max(16, 2*int(math.Round(side*shrink/2))) }
	format := disc.Format{Width: even(width), Height: even(height), Rate: 30}
	for _, rate := range []float64{24, 25} {
		if math.Abs(f.rate-rate) < 0.1 || math.Abs(f.rate-2*rate) < 0.1 {
			format.Rate = rate
		}
	}
	return format, nil
}

// filters turns any footage into pictures of one size, rate and colour space.
func (f footage) filters(to disc.Format) string {
	width, height := to.Width, int(float64(to.Width)/f.aspect/2+0.5)*2
	if height > to.Height {
		width, height = min(to.Width, int(float64(to.Height)*f.aspect/2+0.5)*2), to.Height
	}
	scale := fmt.Sprintf("scale=%d:%d", max(2, width), max(2, height))
	if f.highRange {
		scale += ",zscale=t=linear:npl=203,format=gbrpf32le,zscale=p=bt709,tonemap=mobius:desat=0,zscale=t=bt709:m=bt709:r=tv"
	} else if scale += ":out_color_matrix=bt709:out_range=tv"; f.matrix == "" && f.height > 576 {
		scale += ":in_color_matrix=bt709" // as players assume
	}
	pace := fmt.Sprintf("fps=%g:start_time=0", to.Rate)
	if !f.sound { // a raw stream's first picture is late, and there is nothing to keep step with
		pace = "setpts=PTS-STARTPTS," + pace
	}
	return fmt.Sprintf("yadif=deint=interlaced,%s,%s,format=yuv420p,pad=%d:%d:-1:-1,setsar=1,tpad=stop=%d:stop_mode=clone",
		pace, scale, to.Width, to.Height, RunOut)
}

var picturesDone = regexp.MustCompile(`(?m)^frame=(\d+)`)

// convert writes raw H.264 and raw sound, and gives the count of pictures with their run-out.
func convert(ctx context.Context, clip string, to disc.Format, base string) (int, error) {
	f, err := look(ctx, clip)
	if err != nil {
		return 0, err
	}
	// A key frame every ten pictures, and none that looks ahead, make any seek short.
	outputs := []string{
		"-map", "0:v:0", "-vf", f.filters(to), "-c:v", "libx264", "-preset", "veryfast", "-tune", "fastdecode", "-crf", "21", "-g", "10", "-bf", "0",
		"-colorspace", "bt709", "-color_primaries", "bt709", "-color_trc", "bt709", "-color_range", "tv", "-f", "h264", "file:" + base + ".h264",
	}
	if f.sound {
		outputs = append(outputs, "-map", "0:a:0", "-af", "aresample=async=1:first_pts=0", "-ac", "2", "-ar", strconv.Itoa(sampleRate), "-f", "s16le", "file:"+base+".pcm")
	}
	var reports bytes.Buffer
	if err := (input{path: clip}).run(ctx, &reports, "ffmpeg", []string{"-nostdin", "-y", "-progress", "pipe:1"}, outputs...); err != nil {
		return 0, err
	}
	pictures := 0
	for _, report := range picturesDone.FindAllSubmatch(reports.Bytes(), -1) {
		pictures, _ = strconv.Atoi(string(report[1]))
	}
	if pictures <= RunOut {
		return 0, errors.New("holds no pictures")
	}
	return pictures, nil
}

// Join encodes clips, end to end, as one MKV that seeks fast. It gives how many pictures each has, without its run-out.
func Join(ctx context.Context, clips []string, to disc.Format, path string, begin func(clip string)) (lengths []int, err error) {
	work, err := os.MkdirTemp(filepath.Dir(path), ".joining-")
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(work)) }()
	part, whole, total := filepath.Join(work, "part"), filepath.Join(work, "whole"), 0
	for _, clip := range clips {
		begin(clip)
		pictures, err := convert(ctx, clip, to, part)
		if err != nil {
			return nil, fmt.Errorf("%s %w", clip, err)
		}
		lengths, total = append(lengths, pictures-RunOut), total+pictures
		// Sound is cut or padded to the pictures, so that it cannot drift from clip to clip.
		soundBytes := int64(float64(total)*sampleRate/to.Rate) * sampleBytes
		if err := errors.Join(moveOnto(whole+".h264", part+".h264"), moveOnto(whole+".pcm", part+".pcm"), os.Truncate(whole+".pcm", soundBytes)); err != nil {
			return nil, err
		}
	}
	err = input{path: whole + ".h264"}.run(ctx, nil, "ffmpeg", []string{"-nostdin", "-fflags", "+genpts", "-r", fmt.Sprint(to.Rate)},
		"-f", "s16le", "-ar", strconv.Itoa(sampleRate), "-ac", "2", "-i", "file:"+whole+".pcm",
		"-c:v", "copy", "-c:a", "libopus", "-b:a", "96k", "-avoid_negative_ts", "disabled", "file:"+whole+".mkv")
	if err != nil {
		return nil, err
	}
	return lengths, os.Rename(whole+".mkv", path)
}

// moveOnto appends one file to another and removes it. A missing one is empty.
func moveOnto(whole, part string) error {
	from, err := os.OpenFile(part, os.O_RDONLY|os.O_CREATE, 0o644)
	if err != nil {
		return err
	}
	defer from.Close()
	to, err := os.OpenFile(whole, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o644)
	if err != nil {
		return err
	}
	_, err = io.Copy(to, from)
	return errors.Join(err, to.Close(), os.Remove(part))
}
