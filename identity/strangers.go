package identity

import "sync"

// Embedder is the built-in network, opened once for its embedding alone.
var Embedder = sync.OnceValues(func() (*Network, error) { return Open(Options{Layers: []string{Embedding}}) })

// strangerDistance is dlib's own limit on the distance between two embeddings of one person.
const strangerDistance = 0.6

// Strangers reports whether two of Embedder's embeddings are too far apart for one person's.
func Strangers(a, b []float32) bool {
	var squares float32
	for d, x := range a {
		squares += (x - b[d]) * (x - b[d])
	}
	return squares > strangerDistance*strangerDistance
}
