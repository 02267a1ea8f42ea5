module github.com/mro/mro

go 1.26
