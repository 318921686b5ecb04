// Command pictures draws the manual's pictures of the make commands, by running each on fictional people.
//
//	go run ./tools/pictures
//
// Run it at the top of the repository. It replaces the pictures in docs/images/make.
package main

import (
	"context"
	"fmt"
	"io"
	"log"
	"os"
	"path/filepath"
	"strings"

	"github.com/faceband/faceband/internal/cli"
	"github.com/faceband/faceband/internal/report"
	"github.com/faceband/faceband/photo"
)

const (
	folder = "docs/images/make"
	// shrinking is the same for all pictures, so that their sizes can be compared.
	shrinking = 2.4
	quality   = 80
)

func main() {
	if err := drawAll(); err != nil {
		log.Fatal(err)
	}
}

func drawAll() error {
	if _, err := os.Stat(filepath.Dir(folder)); err != nil {
		return fmt.Errorf("run this at the top of the repository: %w", err)
	}
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return err
	}
	scratch, err := os.MkdirTemp("", "faceband-pictures")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	for _, f := range figures {
		picture, err := f.draw(scratch)
		if err != nil {
			return fmt.Errorf("%s: %w", f.name, err)
		}
		if err := os.WriteFile(filepath.Join(folder, f.name+".jpg"), picture.JPEG(quality), 0o666); err != nil {
			return err
		}
	}
	return nil
}

func (f figure) draw(scratch string) (*photo.Image, error) {
	for _, line := range f.commands {
		arguments := strings.Fields("make " + line)
		for k, argument := range arguments {
			if name, isPath := strings.CutPrefix(argument, "@"); isPath {
				arguments[k] = filepath.Join(scratch, name)
			}
		}
		if code := cli.Run(context.Background(), append(arguments, "--quiet"), io.Discard, os.Stderr); code != 0 {
			return nil, fmt.Errorf("faceband make %s ended with the code %d", line, code)
		}
	}
	var row []report.Tile
	for _, t := range f.tiles {
		picture, err := photo.Open(filepath.Join(scratch, t.file+".png"))
		if err != nil {
			return nil, err
		}
		side := int(float64(max(picture.Width, picture.Height)) / shrinking)
		row = append(row, report.Tile{Image: report.Thumbnail(picture, side), Labels: []string{t.label}})
	}
	return photo.Decode(report.Sheet{row}.PNG())
}
