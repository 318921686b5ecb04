// Command convert rebuilds the embedded networks from their makers' files, which NOTICE names.
//
//	go run ./tools/convert FOLDER
//
// Run it at the top of the checkout. FOLDER is searched for the files, so unpacked packages will do.
package main

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"log"
	"os"
	"path/filepath"
)

// source is a maker's file. The converters rely on its exact layout, so its hash is checked first.
type source struct {
	name    string
	length  int // of the network, where it is the first of several in the file
	sha256  string
	convert func(data []byte) map[string][]byte
}

var sources = []source{
	{"face_detection_short_range.tflite", 0, "3bc182eb9f33925d9e58b5c8d59308a760f4adea8f282370e428c51212c26633", detector("near")},
	{"face_detection_full_range.tflite", 0, "99bf9494d84f50acc6617d89873f71bf6635a841ea699c17cb3377f9507cfec3", detector("far")},
	{"face_mesh_solution_packed_assets.data", 2495952, "883b7411747bac657c30c462d305d312e9dec6adbf8b85e2f5d8d722fca9455d", attentionMesh},
	{"selfie_segmentation.tflite", 0, "8d13b7fae74af625c641226813616a2117bd6bca19eb3b75574621fc08557f27", segmenter},
	{"dlib_face_recognition_resnet_model_v1.dat", 0, "55533b28a95800a551ba546ba62fe69625c7e95a7061c338adffead08719da30", identityNetwork},
}

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: go run ./tools/convert FOLDER")
	}
	for _, s := range sources {
		data, err := s.read(os.Args[1])
		if err != nil {
			log.Fatalf("%s: %v", s.name, err)
		}
		for path, content := range s.convert(data) {
			if err := os.WriteFile(path, content, 0o644); err != nil {
				log.Fatal(err)
			}
			log.Print("wrote ", path)
		}
	}
}

func (s source) read(folder string) (data []byte, err error) {
	err = filepath.WalkDir(folder, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Name() == s.name {
			data, err = os.ReadFile(path)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	if data == nil {
		return nil, errors.New("not found under " + folder)
	}
	if s.length > 0 {
		data = data[:min(len(data), s.length)]
	}
	if sum := sha256.Sum256(data); hex.EncodeToString(sum[:]) != s.sha256 {
		return nil, fmt.Errorf("its SHA-256 is %x, not %s", sum, s.sha256)
	}
	return data, nil
}
