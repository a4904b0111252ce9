package refaudit

import (
	"encoding/json"
	"os"
	"path/filepath"
)

// Raise this when a change here, or another compiler, gives another truth.
const truthVersion = 1

// cached returns the value that dir holds under name, or computes and stores it. An empty dir holds nothing.
func cached[T survey | truth](dir, name string, compute func() (T, error)) (T, error) {
	if dir == "" {
		return compute()
	}
	path := filepath.Join(dir, name+".json")
	var stored T
	if content, err := os.ReadFile(path); err == nil && json.Unmarshal(content, &stored) == nil {
		return stored, nil
	}
	value, err := compute()
	if err != nil {
		return value, err
	}
	content, err := json.Marshal(value)
	if err != nil {
		return value, err
	}
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return value, err
	}
	return value, os.WriteFile(path, content, 0o644)
}
