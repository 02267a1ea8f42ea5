package lsp

import (
	"context"
	"maps"
	"slices"

	"github.com/mro/mro/internal/catalog"
	"github.com/mro/mro/internal/lsp/cursor"
	"github.com/mro/mro/internal/members"
	"github.com/mro/mro/internal/resolve"
)

// analyzer is an analysis of one snapshot, and belongs to one goroutine at a time.
type analyzer struct {
	ctx context.Context
	*snapshot
	analysis *resolve.Analysis
	index    *members.Index
	all      *catalog.Catalog
}

func newAnalyzer(ctx context.Context, s *snapshot) *analyzer {
	return &analyzer{ctx: ctx, snapshot: s, analysis: resolve.New(ctx, s.project), index: members.New()}
}

// everything catalogs the workspace's folder and the open documents.
func (s *analyzer) everything() *catalog.Catalog {
	if s.all == nil {
		paths := slices.Collect(maps.Keys(s.documents))
		if s.folder != "" {
			paths = append(paths, s.project.Dir)
		}
		if s.all = new(catalog.Catalog); len(paths) > 0 {
			s.all, _ = catalog.Load(s.ctx, s.analysis, paths, true) // a folder that is gone has no classes
		}
	}
	return s.all
}

// responder answers one request.
type responder struct{ *analyzer }

// module returns nil for what is no file, or can't be read.
func (v *responder) module(uri string) *resolve.Module {
	if path := v.path(uri); path != "" && v.analysis.Module(path).File != nil {
		return v.analysis.Module(path)
	}
	return nil
}

// subjectAt returns what the name at a position stands for, and where it is written; or nil.
func (v *responder) subjectAt(uri string, at position) (*cursor.Subject, resolve.Place) {
	if module := v.module(uri); module != nil {
		if subject := cursor.At(v.index, module, v.pos(uri, module.File, at)); subject != nil {
			return subject, resolve.Place{File: module.File, Span: subject.Span}
		}
	}
	return nil, resolve.Place{}
}

// descendants returns the classes of the folder that inherit from one, by path and line.
func (v *responder) descendants(class *resolve.Class) []*resolve.Class {
	return v.everything().Hierarchy().Descendants(class)
}

// destinations returns where a super() call lands, for its own class and then for those below it.
func (v *responder) destinations(subject *cursor.Subject) []members.Destination {
	return v.index.Destinations(subject.Call, append([]*resolve.Class{subject.Class}, v.descendants(subject.Class)...))
}
