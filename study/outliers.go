package study

import "github.com/faceband/faceband/identity"

// strangerDistance is dlib's own limit on the distance between two embeddings of one person.
const strangerDistance = 0.6

// Unlike marks the photos whose embedding, in the built-in network, is a stranger's to most of that person's others.
// It only suggests a look: a network that dropped photos would then be scored on its own choices. An embedding may be nil.
func Unlike(people []string, embeddings [][]float32) []bool {
	const compared = 30
	unlike, photosOf := make([]bool, len(people)), map[string][]int{}
	for i, person := range people {
		if person != "" && embeddings[i] != nil {
			photosOf[person] = append(photosOf[person], i)
		}
	}
	for _, photos := range photosOf {
		for k, i := range photos {
			others, far := min(len(photos)-1, compared), 0
			for step := range others {
				if identity.Distance(embeddings[photos[(k+1+step)%len(photos)]], embeddings[i]) > strangerDistance {
					far++
				}
			}
			unlike[i] = others > 1 && 2*far > others
		}
	}
	return unlike
}
