package jatos

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// maxText is the largest text of results, in bytes.
const maxText = 1 << 30

// eachText visits the texts in a plain file, in an archive, or in the folder into which one was unpacked.
func eachText(name string, visit func(text []byte) error) error {
	file, err := os.Open(name)
	if err != nil {
		return err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return err
	}
	if info.IsDir() {
		return eachTextIn(os.DirFS(name), visit)
	}
	zipped, err := zip.NewReader(file, info.Size())
	if err == nil {
		return eachTextIn(zipped, visit)
	}
	text, err := readText(file)
	if err != nil {
		return err
	}
	if bytes.HasPrefix(bytes.TrimSpace(text), []byte("PK\x03\x04")) {
		return errors.New("the archive is cut off or damaged; download it again")
	}
	return visit(text)
}

// eachTextIn finds JATOS's study_result_N/comp-result_N/data.txt, and any other text file. It passes over metadata.json.
func eachTextIn(files fs.FS, visit func(text []byte) error) error {
	return fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || !strings.EqualFold(path.Ext(name), ".txt") || strings.HasPrefix(entry.Name(), ".") {
			return err
		}
		file, err := files.Open(name)
		if err != nil {
			return err
		}
		defer file.Close() //nolint:errcheck // it was only read
		text, err := readText(file)
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		return visit(text)
	})
}

func readText(r io.Reader) ([]byte, error) {
	text, err := io.ReadAll(io.LimitReader(transform.NewReader(r, unicode.BOMOverride(transform.Nop)), maxText+1))
	if len(text) > maxText {
		return nil, errors.New("it has more than 1 GB of text; export the results in several parts")
	}
	return text, err
}
