// Package needs holds what rests on the words of threads: terms cuts text, similar finds
// like threads and suggests groups, and index is the search.
package needs
