package workbench

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"path/filepath"
	"strings"

	"github.com/faceband/faceband/command/recipecmd"
	"github.com/faceband/faceband/internal/catalogue"
	"github.com/faceband/faceband/internal/output"
	"github.com/faceband/faceband/internal/table"
	"github.com/faceband/faceband/internal/web"
)

const recipeEnding = ".toml"

// recipe is a recipe's file. It has either Steps or Mistakes.
type recipe struct {
	Path     string       `json:"path"`
	Text     string       `json:"text"`
	Steps    []recipeStep `json:"steps"`
	Mistakes []string     `json:"mistakes"`
}

type recipeStep struct {
	Command string `json:"command"`
	Output  string `json:"output"`
}

func recipeText(path string) (string, error) {
	const maxBytes = 1 << 20
	if !strings.EqualFold(filepath.Ext(path), recipeEnding) {
		return "", web.Error{Status: http.StatusBadRequest, Text: "A recipe's name ends in " + recipeEnding + "."}
	}
	text, err := table.ReadText(path, maxBytes)
	if err != nil {
		return "", fmt.Errorf("%s: %w", path, err)
	}
	return text, nil
}

func recipeAt(ctx context.Context, path string) (recipe, error) {
	text, err := recipeText(path)
	if err != nil {
		return recipe{}, err
	}
	found := recipe{Path: path, Text: text}
	read, err := catalogue.Recipes.Read(ctx, path)
	mistakes, hasMistakes := errors.AsType[recipecmd.Mistakes](err)
	switch {
	case hasMistakes:
		for _, mistake := range mistakes {
			found.Mistakes = append(found.Mistakes, fmt.Sprintf("Line %d: %s", mistake.Line, mistake.Text))
		}
	case err != nil:
		found.Mistakes = []string{err.Error()}
	default:
		for _, step := range read.Steps {
			found.Steps = append(found.Steps, recipeStep{Command: step.Command.About().Name, Output: step.Output})
		}
	}
	return found, nil
}

func (b *bench) openRecipe(r *http.Request, in struct{ Path string }) (recipe, error) {
	return recipeAt(r.Context(), b.projectOf(r).whole(in.Path))
}

type keptRecipe struct {
	Path  string   `json:"path"`
	Notes []string `json:"notes"`
}

// keepRecipe writes the recipe of a result into the project, under a name that is not in use.
func (b *bench) keepRecipe(r *http.Request, in struct{ Path string }) (keptRecipe, error) {
	p := b.projectOf(r)
	made := p.whole(in.Path)
	path := unusedPath(filepath.Join(p.base, stemOf(made)+"-recipe"), recipeEnding)
	summary, err := catalogue.Recipes.Write.Call(r.Context(), recipecmd.WriteOptions{Results: []string{made}, Output: path})
	return keptRecipe{Path: path, Notes: summary.Notes}, err
}

// recipeEdit replaces a recipe's text, if that is still Before.
type recipeEdit struct {
	Path   string `json:"path"`
	Before string `json:"before"`
	Text   string `json:"text"`
}

func (b *bench) editRecipe(r *http.Request, in recipeEdit) (recipe, error) {
	path := b.projectOf(r).whole(in.Path)
	text, err := recipeText(path)
	if err != nil {
		return recipe{}, err
	}
	if text != in.Before {
		return recipe{}, web.Error{Status: http.StatusConflict, Text: "the file has changed on disk. Reload the page to see it."}
	}
	if in.Text != text {
		if err := output.ReplaceBytes(path, []byte(in.Text)); err != nil {
			return recipe{}, err
		}
	}
	return recipeAt(r.Context(), path)
}
