package rulefile

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
)

// Load reads a rule file and binds it to the kinds. Its error gives every problem as path:line: message.
func Load(path string, kinds []Kind) ([]*Set, error) {
	data, err := read(path)
	if err != nil {
		return nil, err
	}
	return bindText(path, data, kinds)
}

func read(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, maxBytes+1))
}

func bindText(path string, data []byte, kinds []Kind) ([]*Set, error) {
	sets, problems := Parse(data).Bind(kinds)
	if len(problems) == 0 {
		return sets, nil
	}
	lines := make([]string, len(problems))
	for i, p := range problems {
		lines[i] = fmt.Sprintf("%s:%d: %s", path, p.Line, p.Message)
	}
	return nil, errors.New(strings.Join(lines, "\n"))
}
