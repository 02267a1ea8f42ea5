//go:build !linux

package cli

func reserve(size int64) int64 { return size }
