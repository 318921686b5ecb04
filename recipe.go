package faceband

import (
	"context"

	"github.com/faceband/faceband/command"
	"github.com/faceband/faceband/command/recipecmd"
	"github.com/faceband/faceband/internal/catalogue"
)

// RecipeOptions are the options of Recipe.
type RecipeOptions = recipecmd.WriteOptions

// Recipe gives the chain of commands that made some results, as the Summary's Text, or else writes it to Output.
func Recipe(ctx context.Context, o RecipeOptions) (Summary, error) {
	return catalogue.Recipes.Write.Call(ctx, o)
}

// RunRecipeOptions are the options of RunRecipe.
type RunRecipeOptions = recipecmd.RunOptions

// StepSummary says what became of a recipe's step.
type StepSummary = command.StepSummary

// RunRecipe runs a recipe, and skips the steps whose inputs and options are unchanged.
// If it has mistakes, no step runs, and the error is a recipecmd.Mistakes.
func RunRecipe(ctx context.Context, o RunRecipeOptions) (Summary, error) {
	return catalogue.Recipes.Run.Call(ctx, o)
}
