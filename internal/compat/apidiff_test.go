package compat_test

import (
	"cmp"
	"fmt"
	"go/constant"
	"go/token"
	"go/types"
	"slices"
	"strings"
)

const module = "verifydocs"

func internal(path string) bool { return slices.Contains(strings.Split(path, "/"), "internal") }

func ours(t *types.Named) bool {
	return t.Obj().Pkg() != nil && strings.Split(t.Obj().Pkg().Path(), "/")[0] == module
}

// differ finds what would stop a program outside the module from compiling. golang.org/x/exp/apidiff knows a type
// by its package, and so takes one that moves behind an alias for a break. Here a type of the module may have any
// name and place, as long as it does all that it did, and one type takes its place everywhere.
type differ struct {
	// public is the old types that a program outside can name, and successor what has taken each old type's place.
	public    map[*types.TypeName]bool
	successor map[*types.TypeName]types.Type
	breaks    []string
}

// breaks compares two sets of packages, by path.
func breaks(old, current map[string]*types.Package) []string {
	d := differ{public: map[*types.TypeName]bool{}, successor: map[*types.TypeName]types.Type{}}
	var exported []types.Object
	for path, pkg := range old {
		for _, name := range pkg.Scope().Names() {
			if token.IsExported(name) && !internal(path) && pkg.Name() != "main" {
				exported = append(exported, pkg.Scope().Lookup(name))
			}
		}
	}
	// Types come first, so that a name's successor is the type of that name.
	slices.SortFunc(exported, func(a, b types.Object) int {
		return cmp.Or(cmp.Compare(kind(b), kind(a)), cmp.Compare(qualified(a), qualified(b)))
	})
	for _, o := range exported {
		if named, ok := types.Unalias(o.Type()).(*types.Named); ok && kind(o) == "type" {
			d.public[named.Obj()] = true
		}
	}
	for _, o := range exported {
		var n types.Object
		if pkg := current[o.Pkg().Path()]; pkg != nil {
			n = pkg.Scope().Lookup(o.Name())
		}
		d.object(qualified(o), o, n)
	}
	return d.breaks
}

func kind(o types.Object) string {
	switch o.(type) {
	case *types.TypeName:
		return "type"
	case *types.Const:
		return "constant"
	case *types.Func:
		return "function"
	}
	return "field or variable"
}

func qualified(o types.Object) string { return o.Pkg().Name() + "." + o.Name() }

func (d *differ) broke(place, format string, args ...any) {
	d.breaks = append(d.breaks, place+" "+fmt.Sprintf(format, args...))
}

func (d *differ) object(place string, old, current types.Object) {
	oldConst, isConst := old.(*types.Const)
	switch f, isFunc := old.(*types.Func); {
	case isFunc && d.uncallable(f.Signature()):
	case current == nil:
		d.broke(place, "is gone")
	case kind(old) != kind(current):
		d.broke(place, "was a %s, and is a %s", kind(old), kind(current))
	case !d.same(old.Type(), current.Type()):
		d.broke(place, "was %s, and is %s", old.Type(), current.Type())
	case isConst && !constant.Compare(oldConst.Val(), token.EQL, current.(*types.Const).Val()):
		d.broke(place, "has another value")
	}
}

// uncallable is true of a function that takes a type which no program outside can name.
func (d *differ) uncallable(f *types.Signature) bool {
	for param := range f.Params().Variables() {
		t := types.Unalias(param.Type())
		if holder, ok := t.(interface{ Elem() types.Type }); ok {
			t = types.Unalias(holder.Elem())
		}
		if named, ok := t.(*types.Named); ok && ours(named) && !d.public[named.Obj()] {
			return true
		}
	}
	return false
}

func (d *differ) same(old, current types.Type) bool {
	current = types.Unalias(current)
	switch o := types.Unalias(old).(type) {
	case *types.Named:
		if !ours(o) {
			return o.String() == current.String()
		}
		if successor, seen := d.successor[o.Obj()]; seen {
			return types.Identical(successor, current)
		}
		d.successor[o.Obj()] = current
		d.members(qualified(o.Obj()), o, current)
		return true
	case *types.Pointer:
		n, ok := current.(*types.Pointer)
		return ok && d.same(o.Elem(), n.Elem())
	case *types.Slice:
		n, ok := current.(*types.Slice)
		return ok && d.same(o.Elem(), n.Elem())
	case *types.Map:
		n, ok := current.(*types.Map)
		return ok && d.same(o.Key(), n.Key()) && d.same(o.Elem(), n.Elem())
	case *types.Chan:
		n, ok := current.(*types.Chan)
		return ok && o.Dir() == n.Dir() && d.same(o.Elem(), n.Elem())
	case *types.Signature:
		n, ok := current.(*types.Signature)
		return ok && o.Variadic() == n.Variadic() &&
			d.same(o.Params(), n.Params()) && d.same(o.Results(), n.Results())
	case *types.Tuple:
		n := current.(*types.Tuple)
		same := o.Len() == n.Len()
		for i := 0; same && i < o.Len(); i++ {
			same = d.same(o.At(i).Type(), n.At(i).Type())
		}
		return same
	default:
		return o.String() == current.String()
	}
}

// members compares what a program can do with a value of a named type.
func (d *differ) members(place string, old *types.Named, current types.Type) {
	switch o := old.Underlying().(type) {
	case *types.Struct:
		d.fields(place, o, current)
		if d.public[old.Obj()] {
			d.literals(place, o, current)
		}
	case *types.Interface:
		if n, ok := current.Underlying().(*types.Interface); !ok || n.NumMethods() > o.NumMethods() {
			d.broke(place, "asks more of its implementations")
		}
	default:
		if !d.same(o, current.Underlying()) {
			d.broke(place, "was a %s, and is a %s", o, current.Underlying())
		}
	}
	if types.Comparable(old) && !types.Comparable(current) {
		d.broke(place, "cannot be compared with ==")
	}
	methods := types.NewMethodSet(old)
	for method := range methods.Methods() {
		d.method(place, method, current)
	}
	for method := range types.NewMethodSet(types.NewPointer(old)).Methods() {
		if methods.Lookup(method.Obj().Pkg(), method.Obj().Name()) == nil {
			d.method(place, method, types.NewPointer(current))
		}
	}
}

func (d *differ) method(place string, old *types.Selection, receiver types.Type) {
	if name := old.Obj().Name(); token.IsExported(name) {
		current, _, _ := types.LookupFieldOrMethod(receiver, false, nil, name)
		d.object(place+"."+name, old.Obj(), current)
	}
}

func (d *differ) fields(place string, old *types.Struct, holder types.Type) {
	for field := range old.Fields() {
		if inner, ok := field.Type().Underlying().(*types.Struct); ok && field.Embedded() && !field.Exported() {
			d.fields(place, inner, holder)
		} else if field.Exported() {
			current, _, _ := types.LookupFieldOrMethod(holder, true, nil, field.Name())
			d.object(place+"."+field.Name(), field, current)
		}
	}
}

// literals requires that no field has moved into an embedded struct, where a keyed literal cannot set it.
func (d *differ) literals(place string, old *types.Struct, holder types.Type) {
	for field := range old.Fields() {
		if _, path, _ := types.LookupFieldOrMethod(holder, true, nil, field.Name()); field.Exported() && len(path) > 1 {
			d.broke(place+"."+field.Name(), "cannot be set in a literal")
		}
	}
}
