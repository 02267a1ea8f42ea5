module github.com/mro/mro

go 1.26.0

require (
	github.com/git-pkgs/gitignore v1.4.0
	github.com/pelletier/go-toml/v2 v2.4.3
	golang.org/x/text v0.45.0
)
