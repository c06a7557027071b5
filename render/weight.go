package render

// pageBytes is the most that a page may weigh. Only the playground, which carries its module, is heavier.
const pageBytes = 1_000_000

// writeFitted writes a page that holds n of something, or as many fewer as bring it within pageBytes. It returns how many.
func (b *builder) writeFitted(n int, holding func(n int) page) (int, error) {
	for n > 0 {
		size, err := b.writePageWithin(pageBytes, holding(n))
		if err != nil || size <= pageBytes {
			return n, err
		}
		n = int(0.9 * float64(n) * pageBytes / float64(size))
	}
	return 0, b.writePage(holding(0))
}
