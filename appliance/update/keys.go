package update

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"aead.dev/minisign"

	"upright/appliance/storage"
)

// KeyExtension ends the name of a public key.
const KeyExtension = ".pub"

// Keys are those whose updates a cabinet takes: its builder's, and any that its owner has enrolled.
type Keys struct {
	// BuiltIn is the file of the builder's key.
	BuiltIn string
	Data    storage.Data
}

func (k Keys) dir() string { return filepath.Join(k.Data.Books(), "update-keys") }

func (k Keys) file(key minisign.PublicKey) string {
	return filepath.Join(k.dir(), KeyID(key)+KeyExtension)
}

// KeyID names a key as minisign does.
func KeyID(key minisign.PublicKey) string { return fmt.Sprintf("%016X", key.ID()) }

// Trusted gives every key that can be read, the builder's first.
func (k Keys) Trusted() (keys []minisign.PublicKey) {
	files := []string{k.BuiltIn}
	entries, _ := os.ReadDir(k.dir()) // There is no folder until one is enrolled.
	for _, entry := range entries {
		if filepath.Ext(entry.Name()) == KeyExtension {
			files = append(files, filepath.Join(k.dir(), entry.Name()))
		}
	}
	for _, file := range files {
		if key, err := ReadKey(file); err == nil {
			keys = append(keys, key)
		}
	}
	return keys
}

// Enrol trusts a key from now on.
func (k Keys) Enrol(key minisign.PublicKey) error {
	text, err := key.MarshalText()
	if err != nil {
		return err
	}
	return storage.WriteFile(k.file(key), text)
}

// Remove stops trusting an enrolled key.
func (k Keys) Remove(key minisign.PublicKey) error {
	return errors.Join(os.Remove(k.file(key)), storage.Sync(k.dir()))
}

// ReadKey reads a public key's file.
func ReadKey(file string) (key minisign.PublicKey, err error) {
	const most = 4096
	f, err := os.Open(file)
	if err != nil {
		return key, err
	}
	defer f.Close()
	text, err := io.ReadAll(io.LimitReader(f, most))
	if err != nil {
		return key, err
	}
	words := strings.Fields(strings.TrimPrefix(string(text), "\ufeff"))
	if len(words) == 0 || key.UnmarshalText([]byte(words[len(words)-1])) != nil {
		return key, errors.New("it is not a minisign public key")
	}
	return key, nil
}

// SigningKey reads a builder's secret key, making it the first time, and reports whether it did.
func SigningKey(file string) (key minisign.PrivateKey, made bool, err error) {
	lock, err := storage.Lock(filepath.Dir(file), keyPatience)
	if err != nil {
		return key, false, err
	}
	defer lock.Close()
	text, err := os.ReadFile(file)
	if errors.Is(err, fs.ErrNotExist) {
		if _, key, err = minisign.GenerateKey(nil); err == nil {
			text, err = key.MarshalText()
		}
		if err == nil {
			err = os.WriteFile(file, text, 0o600)
		}
		return key, true, err
	}
	if err == nil {
		err = key.UnmarshalText(text)
	}
	if err != nil {
		return key, false, fmt.Errorf("%s must be a minisign secret key with no password: %w", file, err)
	}
	return key, false, nil
}

// keyPatience is for another build that is making the same key.
const keyPatience = 5 * time.Second
