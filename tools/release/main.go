// Command release builds an archive for each system, with the manual, every licence and checksums. Run it from the module's root.
package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"cmp"
	"compress/gzip"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/faceband/faceband"
	"github.com/faceband/faceband/internal/output"
)

var (
	out     = flag.String("o", "dist", "the `folder` to write")
	targets = flag.String("targets", "linux/amd64,linux/arm64,darwin/amd64,darwin/arm64,windows/amd64,windows/arm64", "the systems to build for")
)

func main() {
	flag.Parse()
	var sums bytes.Buffer
	for target := range strings.SplitSeq(*targets, ",") {
		system, processor, _ := strings.Cut(target, "/")
		name, archive, err := build(system, processor)
		if err == nil {
			err = output.ReplaceBytes(filepath.Join(*out, name), archive)
		}
		if err != nil {
			log.Fatalf("%s: %v", target, err)
		}
		fmt.Fprintf(&sums, "%s  %s\n", output.Hash(archive), name)
	}
	if err := output.ReplaceBytes(filepath.Join(*out, "SHA256SUMS"), sums.Bytes()); err != nil {
		log.Fatal(err)
	}
	fmt.Print(sums.String())
}

func build(system, processor string) (name string, archive []byte, err error) {
	stage, err := os.MkdirTemp("", "faceband-release")
	if err != nil {
		return "", nil, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(stage)) }()
	name = fmt.Sprintf("faceband-%s-%s-%s", faceband.Version, system, processor)
	dir := filepath.Join(stage, name)
	tool := func(verb string, arguments ...string) (string, error) {
		command := exec.Command("go", slices.Concat([]string{verb, "-trimpath"}, arguments, []string{"./cmd/faceband"})...)
		command.Env, command.Stderr = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+system, "GOARCH="+processor), os.Stderr
		text, err := command.Output()
		return string(text), err
	}
	_, err = tool("build", "-ldflags=-s -w", "-o", dir+string(filepath.Separator))
	modules, unlisted := tool("list", "-deps", "-f", "{{with .Module}}{{if not .Main}}{{.Path}}@{{.Version}}\t{{.Dir}}{{end}}{{else}}{{if eq .ImportPath \"runtime\"}}go\t{{.Root}}{{end}}{{end}}")
	err = errors.Join(err, unlisted, os.CopyFS(filepath.Join(dir, "docs"), os.DirFS("docs")), os.CopyFS(filepath.Join(dir, "licences"), os.DirFS("licences")))
	for _, file := range strings.Fields("README.md ARCHITECTURE.md CHANGELOG.md CITATION.cff LICENSE NOTICE") {
		err = errors.Join(err, copyFile(filepath.Join(dir, file), file))
	}
	for _, line := range slices.Compact(slices.Sorted(strings.Lines(modules))) {
		if module, source, listed := strings.Cut(strings.TrimSpace(line), "\t"); listed {
			err = errors.Join(err, copyLicences(filepath.Join(dir, "licences", module), source, module != "go"))
		}
	}
	var packed bytes.Buffer
	if system == "windows" {
		w := zip.NewWriter(&packed)
		err = errors.Join(err, w.AddFS(os.DirFS(stage)), w.Close())
		return name + ".zip", packed.Bytes(), err
	}
	compressed := gzip.NewWriter(&packed)
	w := tar.NewWriter(compressed)
	err = errors.Join(err, w.AddFS(os.DirFS(stage)), w.Close(), compressed.Close())
	return name + ".tar.gz", packed.Bytes(), err
}

func copyFile(to, from string) error {
	data, err := os.ReadFile(from)
	return errors.Join(err, os.MkdirAll(filepath.Dir(to), 0o777), os.WriteFile(to, data, 0o666))
}

var licenceName = regexp.MustCompile(`(?i)^(.*[-_])?(licen[sc]e|copying|notice|patents)`)

// copyLicences fails for a module that has none.
func copyLicences(to, module string, deep bool) error {
	missing := fmt.Errorf("%s has no licence", module)
	err := fs.WalkDir(os.DirFS(module), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || name == ".":
			return err
		case entry.IsDir() && (!deep || entry.Name() == "testdata"):
			return fs.SkipDir
		case entry.IsDir() || !licenceName.MatchString(entry.Name()) || filepath.Ext(name) == ".go":
			return nil
		}
		missing = nil
		return copyFile(filepath.Join(to, name), filepath.Join(module, name))
	})
	return cmp.Or(err, missing)
}
