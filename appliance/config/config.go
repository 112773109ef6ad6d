// Package config reads a cabinet's settings: the defaults, then the settings
// file, then the environment.
package config

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"reflect"
	"strings"

	"github.com/go-viper/mapstructure/v2"
	"github.com/spf13/viper"

	"upright/appliance/settings"
	"upright/appliance/storage"
)

// format is the version of the settings file. A file that does not say has this one.
const format = 1

type file struct {
	Format int `json:"format"`
	settings.Settings
}

// Load gives the settings, or every reason why they cannot be used.
func Load(data storage.Data) (settings.Settings, error) {
	v := viper.New()
	defaults, err := json.Marshal(file{format, settings.Default()})
	if err != nil {
		return settings.Settings{}, err
	}
	v.SetConfigType("json")
	if err := v.ReadConfig(bytes.NewReader(defaults)); err != nil {
		return settings.Settings{}, err
	}
	v.SetConfigType("yaml")
	v.SetConfigFile(data.SettingsFile())
	if err := v.MergeInConfig(); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return settings.Settings{}, fmt.Errorf("%s: %w", data.SettingsFile(), err)
	}
	v.SetEnvPrefix("upright")
	v.SetEnvKeyReplacer(strings.NewReplacer(".", "_"))
	v.AutomaticEnv()

	var loaded file
	err = v.UnmarshalExact(&loaded, func(c *mapstructure.DecoderConfig) {
		c.TagName, c.Squash, c.DecodeHook = "json", true, yesOrNo
	})
	if err == nil && loaded.Format != format {
		err = fmt.Errorf("the file has format %d, and this version of Upright reads format %d", loaded.Format, format)
	}
	if err == nil {
		err = loaded.Check()
	}
	if err != nil {
		return settings.Settings{}, fmt.Errorf("the settings (%s and UPRIGHT_ variables): %w", data.SettingsFile(), err)
	}
	return loaded.Settings, nil
}

// yesOrNo reads the other words that people write for true and false.
func yesOrNo(from, to reflect.Value) (any, error) {
	if from.Kind() == reflect.String && to.Kind() == reflect.Bool {
		switch strings.ToLower(from.String()) {
		case "yes", "on":
			return true, nil
		case "no", "off":
			return false, nil
		}
	}
	return from.Interface(), nil
}
