package config

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"upright/appliance/settings"
	"upright/appliance/storage"
	"upright/appliance/storage/stored"
)

// AnswersName is the file on the card's FAT partition that answers the first-boot guide.
const AnswersName = "upright.yaml"

// answersNames includes what Notepad and TextEdit make of that name.
var answersNames = []string{AnswersName, AnswersName + ".txt", AnswersName + ".rtf", "upright.yml", "upright.txt"}

// ApplyAnswers lays the answers file in a folder over the stored settings. It
// does so once for each change to the file, so that the service menu's later
// changes stand. A file with a mistake changes nothing.
func ApplyAnswers(dir string, data storage.Data, store *Store, setPINs func(File) error) (applied bool, err error) {
	name, text, err := findAnswers(dir)
	if name == "" || err != nil {
		return false, err
	}
	marker := stored.File[string]{Path: filepath.Join(data.Books(), "answers.json"), Version: 1}
	digest := fmt.Sprintf("%x", sha256.Sum256(text))
	if last, _ := marker.Load(); last == digest { // with no marker it is applied again
		return false, nil
	}
	err = store.Change(func(s *settings.Settings) error {
		s.Setup.Done = true
		file, err := Parse(text, *s)
		if *s = file.Settings; err != nil {
			return err
		}
		return setPINs(file)
	})
	if err != nil {
		return false, fmt.Errorf("%s: %w", name, err)
	}
	return true, marker.Save(digest)
}

// findAnswers passes over a file that says nothing, such as the template.
func findAnswers(dir string) (name string, text []byte, err error) {
	entries, _ := os.ReadDir(dir) // a card without that partition has no answers
	for _, entry := range entries {
		if !slices.Contains(answersNames, strings.ToLower(entry.Name())) {
			continue
		}
		content, err := os.ReadFile(filepath.Join(dir, entry.Name()))
		if err != nil {
			return "", nil, err
		}
		if file, err := Parse(content, settings.Default()); err == nil && file.Empty {
			continue
		}
		if name != "" {
			return "", nil, fmt.Errorf("both %s and %s hold settings; keep one", name, entry.Name())
		}
		name, text = entry.Name(), content
	}
	return name, text, nil
}

// AnswersTemplate is an answers file with every line commented out.
func AnswersTemplate() []byte {
	text := "# Remove the # from a line to use it. Once any line is in use, the cabinet asks no\n" +
		"# questions at first boot. The file is read again whenever you change it.\n\n" +
		"# 4 to 8 digits. An empty one, written \"\", removes a forgotten PIN.\n#operator_pin: \"\"\n#collector_pin: \"\"\n"
	defaults := settings.Default()
	for _, f := range settings.Fields() {
		value := f.Get(&defaults)
		if f.Kind == settings.Text {
			value = `"` + value + `"`
		}
		if f.Kind != settings.Section && f.Label != "" {
			text += fmt.Sprintf("\n# %s (%s) %s\n#%s: %s\n", f.Label, f.Values(), f.Help, f.Key, value)
		}
	}
	return []byte(strings.ReplaceAll(text, "\n", "\r\n"))
}
