package memo_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"verifydocs/internal/memo"
)

func TestAnswersAreKeptUntilThereAreTooMany(t *testing.T) {
	var asked []int
	double := memo.Of(2, func(n int) int {
		asked = append(asked, n)
		return 2 * n
	})
	for _, n := range []int{1, 2, 1, 2, 3, 3, 1} {
		assert.Equal(t, 2*n, double(n))
	}
	assert.Equal(t, []int{1, 2, 3, 1}, asked)
}
