package faceband

import (
	"context"

	"github.com/faceband/faceband/command/makecmd"
)

// MakeOptions are the options that every command for stimuli has.
type MakeOptions = makecmd.MakeOptions

// FrameOptions say how faces are put on a common canvas.
type FrameOptions = makecmd.FrameOptions

// Amounts say how far faces move, in per cent.
type Amounts = makecmd.Amounts

// MakeBandsOptions are the options of MakeBands.
type MakeBandsOptions = makecmd.BandsOptions

// MakeBands rebuilds each face with bands of components set to zero.
func MakeBands(ctx context.Context, o MakeBandsOptions) (Summary, error) {
	return makecmd.Bands.Call(ctx, o)
}

// MakePeopleOptions are the options of MakePeople.
type MakePeopleOptions = makecmd.PeopleOptions

// MakePeople draws fictional people, who vary between and within themselves as the space's people did.
func MakePeople(ctx context.Context, o MakePeopleOptions) (Summary, error) {
	return makecmd.People.Call(ctx, o)
}

// MakeAverageOptions are the options of MakeAverage.
type MakeAverageOptions = makecmd.AverageOptions

// MakeAverage averages shape and colour.
func MakeAverage(ctx context.Context, o MakeAverageOptions) (Summary, error) {
	return makecmd.Average.Call(ctx, o)
}

// MakeMorphOptions are the options of MakeMorph.
type MakeMorphOptions = makecmd.MorphOptions

// MakeMorph blends one face into another.
func MakeMorph(ctx context.Context, o MakeMorphOptions) (Summary, error) {
	return makecmd.Morph.Call(ctx, o)
}

// MakeTransformOptions are the options of MakeTransform.
type MakeTransformOptions = makecmd.TransformOptions

// MakeTransform moves each face by shares of the difference between two others, or along an axis from SpaceAxis.
func MakeTransform(ctx context.Context, o MakeTransformOptions) (Summary, error) {
	return makecmd.Transform.Call(ctx, o)
}

// MakeCaricatureOptions are the options of MakeCaricature.
type MakeCaricatureOptions = makecmd.CaricatureOptions

// MakeCaricature moves each face away from an average.
func MakeCaricature(ctx context.Context, o MakeCaricatureOptions) (Summary, error) {
	return makecmd.Caricature.Call(ctx, o)
}

// MakeHybridOptions are the options of MakeHybrid.
type MakeHybridOptions = makecmd.HybridOptions

// MakeHybrid puts one face's texture into another's shape.
func MakeHybrid(ctx context.Context, o MakeHybridOptions) (Summary, error) {
	return makecmd.Hybrid.Call(ctx, o)
}

// MakeSymmetricOptions are the options of MakeSymmetric.
type MakeSymmetricOptions = makecmd.SymmetricOptions

// MakeSymmetric blends each face with its mirror image.
func MakeSymmetric(ctx context.Context, o MakeSymmetricOptions) (Summary, error) {
	return makecmd.Symmetric.Call(ctx, o)
}

// MakeAlignOptions are the options of MakeAlign.
type MakeAlignOptions = makecmd.AlignOptions

// MakeAlign turns, scales and moves each face onto a common canvas.
func MakeAlign(ctx context.Context, o MakeAlignOptions) (Summary, error) {
	return makecmd.Align.Call(ctx, o)
}

// MakeCropOptions are the options of MakeCrop.
type MakeCropOptions = makecmd.CropOptions

// MakeCrop cuts a rectangle out of each picture, or pads it.
func MakeCrop(ctx context.Context, o MakeCropOptions) (Summary, error) {
	return makecmd.Crop.Call(ctx, o)
}

// MakeCompositeOptions are the options of MakeComposite.
type MakeCompositeOptions = makecmd.CompositeOptions

// MakeComposite joins each face's top half to another's bottom half.
func MakeComposite(ctx context.Context, o MakeCompositeOptions) (Summary, error) {
	return makecmd.Composite.Call(ctx, o)
}

// MakeTurnOptions are the options of MakeTurn.
type MakeTurnOptions = makecmd.TurnOptions

// MakeTurn renders each face from other directions.
func MakeTurn(ctx context.Context, o MakeTurnOptions) (Summary, error) {
	return makecmd.Turn.Call(ctx, o)
}

// MakeMaskOptions are the options of MakeMask.
type MakeMaskOptions = makecmd.MaskOptions

// MakeMask keeps or hides regions of each face.
func MakeMask(ctx context.Context, o MakeMaskOptions) (Summary, error) {
	return makecmd.Mask.Call(ctx, o)
}

// MakeScrambleOptions are the options of MakeScramble.
type MakeScrambleOptions = makecmd.ScrambleOptions

// MakeScramble cuts each face into its parts or into tiles, and rearranges them.
func MakeScramble(ctx context.Context, o MakeScrambleOptions) (Summary, error) {
	return makecmd.Scramble.Call(ctx, o)
}

// MakeBlurOptions are the options of MakeBlur.
type MakeBlurOptions = makecmd.BlurOptions

// MakeBlur applies a Gaussian blur at one or more levels.
func MakeBlur(ctx context.Context, o MakeBlurOptions) (Summary, error) {
	return makecmd.Blur.Call(ctx, o)
}

// MakeEquateOptions are the options of MakeEquate.
type MakeEquateOptions = makecmd.EquateOptions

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
