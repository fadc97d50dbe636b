package kernel

import "slices"

// RowWidth rounds n up to a width that the kernels on rows accept.
func RowWidth(n int) int { return (n + 7) &^ 7 }

// Sequence is 0, 1, … n−1: every row of a table.
func Sequence(n int) []int32 {
	numbers := make([]int32, n)
	for i := range numbers {
		numbers[i] = int32(i)
	}
	return numbers
}

// Gather sets dst to the sum of weights[i] × row rows[i] of table, whose rows
// are len(dst) wide. Every row number must lie within the table.
func Gather(dst, table []float32, rows []int32, weights []float32) {
	clear(dst)
	addGathered(dst, table, rows, weights)
}

// Sum is Gather with every weight 1.
func Sum(dst, table []float32, rows []int32) {
	clear(dst)
	for some := range slices.Chunk(rows, len(ones)) {
		addGathered(dst, table, some, ones)
	}
}

var ones = slices.Repeat([]float32{1}, 1024)

func addGathered(dst, table []float32, rows []int32, weights []float32) {
	Sparse{[]int32{0}, []int32{0, int32(len(rows))}, rows}.AddProducts(dst, table, len(dst), weights)
}

// Dots sets dst[i] to the product of vector and row rows[i] of table, whose
// rows are len(vector) wide. Every row number must lie within the table.
func Dots(dst, table []float32, rows []int32, vector []float32) {
	whole := len(rows) &^ 3
	dotsByFours(dst[:whole], table, rows[:whole], vector)
	if whole < len(rows) {
		var last [4]int32
		var products [4]float32
		copy(last[:], rows[whole:])
		dotsByFours(products[:], table, last[:], vector)
		copy(dst[whole:len(rows)], products[:])
	}
}

func dotsByFoursGo(dst, table []float32, rows []int32, vector []float32) {
	for i, number := range rows {
		dst[i] = dotGo(vector, row(table, int(number), len(vector)))
	}
}

// MultiplyFour sets the four rows of dst to the four rows of a times the matrix b,
// which has a row for each value of a[0], as wide as dst's.
func MultiplyFour(dst []float32, a *[4][]float32, b []float32) {
	inner, width := len(a[0]), len(dst)/4
	multiplyFour(dst, a[0], a[1][:inner], a[2][:inner], a[3][:inner], b[:inner*width], width)
}

func multiplyFourGo(dst, a0, a1, a2, a3, b []float32, width int) {
	for i, a := range [][]float32{a0, a1, a2, a3} {
		for column := 0; column < width; column += 8 {
			var s0, s1, s2, s3, s4, s5, s6, s7 float32
			for j, w := range a {
				x := (*[8]float32)(b[j*width+column:])
				s0, s1, s2, s3 = s0+w*x[0], s1+w*x[1], s2+w*x[2], s3+w*x[3]
				s4, s5, s6, s7 = s4+w*x[4], s5+w*x[5], s6+w*x[6], s7+w*x[7]
			}
			*(*[8]float32)(dst[i*width+column:]) = [8]float32{s0, s1, s2, s3, s4, s5, s6, s7}
		}
	}
}
