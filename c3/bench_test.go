package c3_test

import (
	"encoding/json"
	"strconv"
	"strings"
	"testing"

	"github.com/mro/mro/c3"
	"github.com/mro/mro/internal/pythontest"
)

// column is the shape of sqlalchemy.Column, which has 57 classes.
const column = `
Column(DialectKWArgs,SchemaItem,ColumnClause,Named) SchemaItem(SchemaVisitable)
SchemaVisitable(SchemaEventTarget,Visitable) SchemaEventTarget(EventTarget)
ColumnClause(DDLReferredColumnRole,LabeledColumnExprRole,StrAsPlainColumnRole,Immutable,NamedColumn)
DDLReferredColumnRole(DDLConstraintColumnRole) LabeledColumnExprRole(ExpressionElementRole)
StrAsPlainColumnRole(ColumnArgumentRole) NamedColumn(KeyedColumnElement) KeyedColumnElement(ColumnElement)
ColumnElement(ColumnArgumentOrKeyRole,StatementOptionRole,WhereHavingRole,BinaryElementRole,OrderByRole,ColumnsClauseRole,LimitOffsetRole,DMLColumnRole,DDLConstraintColumnRole,DDLExpressionRole,SQLColumnExpression,DQLDMLClauseElement)
ColumnArgumentOrKeyRole(ColumnArgumentRole) ColumnArgumentRole(SQLRole) StatementOptionRole(StructuralRole)
WhereHavingRole(OnClauseRole) OnClauseRole(AllowsLambdaRole,StructuralRole) BinaryElementRole(ExpressionElementRole)
OrderByRole(AllowsLambdaRole,ByOfRole)
ColumnsClauseRole(TStringElementRole,AllowsLambdaRole,UsesInspection,ColumnListRole)
TStringElementRole(UsesInspection,SQLRole) ByOfRole(ColumnListRole) ColumnListRole(SQLRole) LimitOffsetRole(SQLRole)
DMLColumnRole(SQLRole) DDLConstraintColumnRole(SQLRole) DDLExpressionRole(StructuralRole) StructuralRole(SQLRole)
SQLColumnExpression(SQLCoreOperations,ExpressionElementRole,TypingOnly)
SQLCoreOperations(Generic,ColumnOperators,TypingOnly) ExpressionElementRole(TypedColumnsClauseRole)
TypedColumnsClauseRole(Generic,SQLRole) Named(Generic) ColumnOperators(OrderingOperators) OrderingOperators(Operators)
DQLDMLClauseElement(ClauseElement)
ClauseElement(SupportsWrappingAnnotations,MemoizedHasCacheKey,HasCopyInternals,ExternallyTraversible,CompilerElement)
SupportsWrappingAnnotations(SupportsAnnotations) SupportsAnnotations(ExternallyTraversible)
MemoizedHasCacheKey(HasCacheKey,HasMemoized) HasCacheKey(BaseHasCacheKey) HasCopyInternals(HasTraverseInternals)
ExternallyTraversible(HasTraverseInternals,Visitable) CompilerElement(Visitable)`

// timeMRO builds the hierarchy on standard input, and prints the nanoseconds that type.mro takes on one class.
const timeMRO = `
import functools, json, sys, timeit
bases = json.load(sys.stdin)
@functools.cache
def make(name):
    return object if name == "object" else type(name, tuple(map(make, bases.get(name, ()))), {})
calls, seconds = timeit.Timer("mro(cls)", globals={"mro": type.mro, "cls": make(sys.argv[1])}).autorange()
print(seconds / calls * 1e9)
`

// BenchmarkMerge times one class whose bases are done, as CPython's type.mro does: from lists of pointers to a new
// list. Each shape is timed in CPython too.
func BenchmarkMerge(b *testing.B) {
	for _, shape := range []struct {
		name, class string
		hierarchy   hierarchy
	}{
		{"diamond", "A", parse("A(B,C) B(D) C(D)")},
		{"Column", "Column", parse(column)},
		{"100x100", "Top", wide(100, 100)},
	} {
		b.Run(shape.name+"/c3", func(b *testing.B) {
			lists := pointerLists(b, shape.hierarchy, shape.class)
			b.ReportAllocs()
			for b.Loop() {
				if _, err := c3.Merge(lists...); err != nil {
					b.Fatal(err)
				}
			}
		})
		b.Run(shape.name+"/CPython", func(b *testing.B) {
			input, err := json.Marshal(shape.hierarchy)
			if err != nil {
				b.Fatal(err)
			}
			var output string
			for b.Loop() {
				output = pythontest.Newest(b).Run(b, string(input), "-c", timeMRO, shape.class)
			}
			nanoseconds, err := strconv.ParseFloat(strings.TrimSpace(output), 64)
			if err != nil {
				b.Fatal(err)
			}
			b.ReportMetric(nanoseconds, "ns/op")
		})
	}
}

func pointerLists(b *testing.B, h hierarchy, class string) [][]*string {
	b.Helper()
	lists, err := h.graph().Lists(class)
	if err != nil {
		b.Fatal(err)
	}
	pointers := map[string]*string{}
	result := make([][]*string, len(lists))
	for i, list := range lists {
		for _, name := range list {
			if pointers[name] == nil {
				pointers[name] = &name
			}
			result[i] = append(result[i], pointers[name])
		}
	}
	return result
}

// BenchmarkLarge times the linearization, diagnosis and repair of a hierarchy together.
func BenchmarkLarge(b *testing.B) {
	for _, c := range largeCases() {
		b.Run(c.name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				c.askEverything(b)
			}
		})
	}
}

func BenchmarkStepsOf2000Bases(b *testing.B) {
	lists := pointerLists(b, wide(2000, 1), "Top")
	for b.Loop() {
		for step := range c3.Steps(lists...) {
			if step.Stuck() {
				b.Fatal("stuck")
			}
		}
	}
}

// BenchmarkGivingUp times the whole of the default budget.
func BenchmarkGivingUp(b *testing.B) {
	for _, bases := range []int{10, 2000} {
		b.Run(strconv.Itoa(bases)+" bases", func(b *testing.B) {
			h := wide(bases, 1)
			b.ReportAllocs()
			for b.Loop() {
				if _, err := firstRepair(h.graph(), "Top", options{Goal: precedes("Top", "object", "Top")}); err == nil {
					b.Fatal("found a repair that can't be")
				}
			}
		})
	}
}
