package textutil

// EditDistance returns the number of byte insertions, deletions, substitutions and adjacent
// transpositions that convert a to b (optimal string alignment). It needs O(len(a)·len(b)) time and
// memory.
func EditDistance(a, b string) int {
	distances := make([][]int, len(a)+1) // distances[i][j] is the distance from a[:i] to b[:j]
	for i := range distances {
		distances[i] = make([]int, len(b)+1)
		for j := range distances[i] {
			switch {
			case i == 0 || j == 0:
				distances[i][j] = i + j
			case a[i-1] == b[j-1]:
				distances[i][j] = distances[i-1][j-1]
			case i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1]:
				distances[i][j] = 1 + min(distances[i-2][j-2], distances[i-1][j], distances[i][j-1])
			default:
				distances[i][j] = 1 + min(distances[i-1][j-1], distances[i-1][j], distances[i][j-1])
			}
		}
	}
	return distances[len(a)][len(b)]
}
