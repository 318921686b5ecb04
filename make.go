package faceband

import (
	"context"

	"github.com/faceband/faceband/command/makecmd"
)

// The options that several commands for stimuli share.
type (
	MakeOptions  = makecmd.MakeOptions
	FrameOptions = makecmd.FrameOptions
	Amounts      = makecmd.Amounts
)

// The options of each command for stimuli.
type (
	MakeBandsOptions      = makecmd.BandsOptions
	MakePeopleOptions     = makecmd.PeopleOptions
	MakeAverageOptions    = makecmd.AverageOptions
	MakeMorphOptions      = makecmd.MorphOptions
	MakeTransformOptions  = makecmd.TransformOptions
	MakeCaricatureOptions = makecmd.CaricatureOptions
	MakeHybridOptions     = makecmd.HybridOptions
	MakeSymmetricOptions  = makecmd.SymmetricOptions
	MakeAlignOptions      = makecmd.AlignOptions
	MakeCompositeOptions  = makecmd.CompositeOptions
	MakeMaskOptions       = makecmd.MaskOptions
	MakeScrambleOptions   = makecmd.ScrambleOptions
	MakeBlurOptions       = makecmd.BlurOptions
	MakeEquateOptions     = makecmd.EquateOptions
)

// MakeBands rebuilds each face with bands of components set to zero.
func MakeBands(ctx context.Context, o MakeBandsOptions) (Summary, error) {
	return makecmd.Bands.Call(ctx, o)
}

// MakePeople draws fictional people, who vary between and within themselves as the space's people did.
func MakePeople(ctx context.Context, o MakePeopleOptions) (Summary, error) {
	return makecmd.People.Call(ctx, o)
}

// MakeAverage averages shape and colour.
func MakeAverage(ctx context.Context, o MakeAverageOptions) (Summary, error) {
	return makecmd.Average.Call(ctx, o)
}

// MakeMorph blends one face into another.
func MakeMorph(ctx context.Context, o MakeMorphOptions) (Summary, error) {
	return makecmd.Morph.Call(ctx, o)
}

// MakeTransform moves each face by shares of the difference between two others.
func MakeTransform(ctx context.Context, o MakeTransformOptions) (Summary, error) {
	return makecmd.Transform.Call(ctx, o)
}

// MakeCaricature moves each face away from an average.
func MakeCaricature(ctx context.Context, o MakeCaricatureOptions) (Summary, error) {
	return makecmd.Caricature.Call(ctx, o)
}

// MakeHybrid puts one face's texture into another's shape.
func MakeHybrid(ctx context.Context, o MakeHybridOptions) (Summary, error) {
	return makecmd.Hybrid.Call(ctx, o)
}

// MakeSymmetric blends each face with its mirror image.
func MakeSymmetric(ctx context.Context, o MakeSymmetricOptions) (Summary, error) {
	return makecmd.Symmetric.Call(ctx, o)
}

// MakeAlign turns, scales and moves each face onto a common canvas.
func MakeAlign(ctx context.Context, o MakeAlignOptions) (Summary, error) {
	return makecmd.Align.Call(ctx, o)
}

// MakeComposite joins each face's top half to another's bottom half.
func MakeComposite(ctx context.Context, o MakeCompositeOptions) (Summary, error) {
	return makecmd.Composite.Call(ctx, o)
}

// MakeMask keeps or hides regions of each face.
func MakeMask(ctx context.Context, o MakeMaskOptions) (Summary, error) {
	return makecmd.Mask.Call(ctx, o)
}

// MakeScramble cuts each face into its parts or into tiles, and rearranges them.
func MakeScramble(ctx context.Context, o MakeScrambleOptions) (Summary, error) {
	return makecmd.Scramble.Call(ctx, o)
}

// MakeBlur applies a Gaussian blur at one or more levels.
func MakeBlur(ctx context.Context, o MakeBlurOptions) (Summary, error) {
	return makecmd.Blur.Call(ctx, o)
}

// MakeEquate gives all faces the same luminance inside their masks.
func MakeEquate(ctx context.Context, o MakeEquateOptions) (Summary, error) {
	return makecmd.Equate.Call(ctx, o)
}

// MakeMirror swaps left and right.
func MakeMirror(ctx context.Context, o MakeOptions) (Summary, error) {
	return makecmd.Mirror.Call(ctx, o)
}

// MakeInvert turns each picture by 180 degrees.
func MakeInvert(ctx context.Context, o MakeOptions) (Summary, error) {
	return makecmd.Invert.Call(ctx, o)
}

// MakeNegate makes photographic negatives.
func MakeNegate(ctx context.Context, o MakeOptions) (Summary, error) {
	return makecmd.Negate.Call(ctx, o)
}
