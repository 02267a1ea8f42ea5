package syntax

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/mro/mro/internal/pythontest"
)

var compiled = []string{
	"class A:\n    def f(self):\n        super（）.f()\n",
	"class A:\n    def f(self):\n        a = 1\n         super().f()\n",
	"class A:\n    def f(self):\n        a = 1\n       super().f()\n",
	"class A:\n    def f(self):\n        if a:\n        super().f()\n",
	"class A:\n    def f(self):\n        def g():\n            x = = 1\n",
	"class A:\n    def f(self, a b):\n        pass\n",
	"x = [" + strings.Repeat("100, ", 30) + "a b]",
	"class A:\n    def f(self):\n        a = 1\n    return a\n",
	"def f():\n    class A:\n        yield\n",
	"def f(a=(yield)): pass",
	"def f():\n    class A((yield)): pass\n    return lambda: (yield)\n",
	"def f():\n    await g()\n",
	"def f():\n    async with a: pass\n",
	"async for a in b: pass",
	"async def f():\n    async for a in b:\n        await a\n    return [await a for a in b]\n",
	"async def f():\n    return lambda: await a\n",
	"def f():\n    return (await a for a in b)\n",
	"while a:\n    def f():\n        break\n",
	"for a in b:\n    pass\nelse:\n    continue\n",
	"while a:\n    for b in c:\n        continue\n    else:\n        break\n",
	"def f(self, a, *self): pass",
	"lambda a, a: 1",
	"f(a=1, **b, **c, a=2)",
	"class A(x=1, x=2): pass",
	"nonlocal a",
	"class A:\n    def f():\n        nonlocal a\n",
	"def f(a):\n    class A:\n        nonlocal a\n",
	"def f():\n    from a import *\n",
	"if a:\n    from a import *\n",
	"try: a\nexcept: b\nexcept E: c\n",
}

func TestAllErrorsAgreeWithCPython(t *testing.T) {
	const firstErrors = `
import json, sys
for source in json.load(sys.stdin):
    try:
        compile(source, "", "exec")
        print(0)
    except SyntaxError as e:
        print(e.lineno)
`
	sources, _ := json.Marshal(compiled)
	for i, want := range strings.Fields(pythontest.AtLeast(t, 10).Run(t, string(sources), "-c", firstErrors)) {
		errors, line := ParseText("", compiled[i]).AllErrors(), 0
		if len(errors) > 0 {
			line = errors[0].Line
		}
		if fmt.Sprint(line) != want {
			t.Errorf("%q: got %v, but CPython's line is %s", compiled[i], errors, want)
		}
	}
}
