/* Hints for the C that mypyc writes. None changes what it does: each is a quick way round a common
 * case, or tells the compiler that a path is rare. mypyc passes only plain variables to these macros. */

#define HINT static inline __attribute__((always_inline))

/* Code that calls this is kept out of the way of the rest, and compiled for size. */
__attribute__((cold, noinline)) static void rarely(void) { __asm__ volatile(""); }

/* For rewrite.py, down to the end of `settle`. */
#ifdef __clang__
#define RUNS_ONCE __attribute__((optnone))
#else
#define RUNS_ONCE __attribute__((optimize("O0")))
#endif
#define CALL_LIKELY(guess, method, arguments) (likely((void *)method == (void *)guess) ? guess arguments : method arguments)

/* mypyc calls every method of a Python subclass by its name, overridden or not. So each such object gets a
 * vtable of its own, in which the first call of a method settles whether the compiled one will do. */
typedef struct { PyTypeObject *base; CPyVTableItem *compiled; CPyVTableItem methods[]; } OwnVtable;
#define OWN_VTABLE(vtable) ((OwnVtable *)((char *)(vtable) - offsetof(OwnVtable, methods)))

static CPyVTableItem *own_vtable(PyTypeObject *base, CPyVTableItem *compiled, CPyVTableItem *unsettled, size_t size) {
    OwnVtable *own = PyMem_Malloc(sizeof(OwnVtable) + size);
    if (own == NULL) CPyError_OutOfMemory();
    own->base = base;
    own->compiled = compiled;
    return memcpy(own->methods, unsettled, size);
}

static CPyVTableItem settle(PyObject *object, PyObject *name, CPyVTableItem first_call, CPyVTableItem by_name) {
    OwnVtable *own = OWN_VTABLE(((struct { PyObject_HEAD CPyVTableItem *vtable; } *)object)->vtable);
    CPyVTableItem *method = own->methods;
    while (*method != first_call) method++;
    PyObject *found = PyObject_GetAttr(object, name), *compiled = _PyType_Lookup(own->base, name);
    if (found == NULL) PyErr_Clear();
    int is_inherited = found != NULL && PyCFunction_Check(found) && PyCFunction_GET_SELF(found) == object
        && compiled != NULL && Py_IS_TYPE(compiled, &PyMethodDescr_Type)
        && ((PyCFunctionObject *)found)->m_ml == ((PyMethodDescrObject *)compiled)->d_method;
    Py_XDECREF(found);
    return *method = is_inherited ? own->compiled[method - own->methods] : by_name;
}

#define COLD(function, parameters, arguments) \
    __attribute__((cold, noinline)) static void cold_##function parameters { function arguments; }
typedef const char *Text;
COLD(CPy_AddTraceback, (Text a, Text b, int c, PyObject *d), (a, b, c, d))
COLD(CPy_AttributeError, (Text a, Text b, Text c, Text d, int e, PyObject *f), (a, b, c, d, e, f))
COLD(CPy_TypeError, (Text a, PyObject *b), (a, b))
COLD(CPy_TypeErrorTraceback, (Text a, Text b, int c, PyObject *d, Text e, PyObject *f), (a, b, c, d, e, f))
COLD(PyErr_SetString, (PyObject *a, Text b), (a, b))
#define CPy_AddTraceback cold_CPy_AddTraceback
#define CPy_AttributeError cold_CPy_AttributeError
#define CPy_TypeError cold_CPy_TypeError
#define CPy_TypeErrorTraceback cold_CPy_TypeErrorTraceback
#define PyErr_SetString cold_PyErr_SetString

/* Rules make many short lists that live for a moment. Some are kept, emptied, for the next. */
#define SHORT_LIST 8
static PyObject *spare_lists[16];
static int spare_count;

__attribute__((noinline)) static void hint_free(PyObject *object) {
    if (!PyList_CheckExact(object) || ((PyListObject *)object)->allocated != SHORT_LIST) {
        _Py_Dealloc(object);
        return;
    }
    Py_SET_REFCNT(object, 1);
    while (Py_SIZE(object) > 0) {
        Py_SET_SIZE(object, Py_SIZE(object) - 1);
        Py_XDECREF(((PyListObject *)object)->ob_item[Py_SIZE(object)]);
    }
    if (spare_count == Py_ARRAY_LENGTH(spare_lists)) Py_DECREF(object);
    else spare_lists[spare_count++] = object;
}

__attribute__((noinline)) static PyObject *hint_new_list(Py_ssize_t size) {
    if (size > SHORT_LIST) return PyList_New(size);
    PyObject *list = spare_count > 0 ? spare_lists[--spare_count] : PyList_New(SHORT_LIST);
    if (list == NULL) return NULL;
    memset(((PyListObject *)list)->ob_item, 0, SHORT_LIST * sizeof(PyObject *));
    Py_SET_SIZE(list, size);
    return list;
}
#define PyList_New hint_new_list

/* Knowing that an object is alive, the compiler can drop a reference that is taken and given straight back. */
HINT void hint_take(PyObject *object) {
    if (Py_REFCNT(object) <= 0) __builtin_unreachable();
    Py_INCREF(object);
}

HINT void hint_give_back(PyObject *object) {
    /* From Python 3.12 some objects keep no count. */
    if (PY_VERSION_HEX >= 0x030C0000 && Py_REFCNT(object) != 1) { Py_DECREF(object); return; }
    if (unlikely(--object->ob_refcnt == 0)) hint_free(object);
}
#undef CPy_INCREF
#undef CPy_DECREF
#undef CPy_INCREF_NO_IMM
#undef CPy_DECREF_NO_IMM
#define CPy_INCREF(object) hint_take((PyObject *)(object))
#define CPy_DECREF(object) hint_give_back((PyObject *)(object))
#define CPy_INCREF_NO_IMM CPy_INCREF
#define CPy_DECREF_NO_IMM CPy_DECREF

/* None of our objects nest deeply enough for freeing them to overflow the stack. */
#undef CPy_TRASHCAN_BEGIN
#undef CPy_TRASHCAN_END
#define CPy_TRASHCAN_BEGIN(object, dealloc)
#define CPy_TRASHCAN_END(object)

/* A tagged integer holds twice its value, or with the lowest bit set points to a big one. */
#define IS_BIG(tagged) unlikely((tagged) & CPY_INT_TAG)
#define CPyTagged_IsLt_(...) (rarely(), CPyTagged_IsLt_(__VA_ARGS__))
#define CPyTagged_IsEq_(...) (rarely(), CPyTagged_IsEq_(__VA_ARGS__))
#define CPyTagged_INCREF(tagged) (IS_BIG(tagged) ? (rarely(), CPyTagged_IncRef(tagged)) : (void)0)
#define CPyTagged_DECREF(tagged) (IS_BIG(tagged) ? (rarely(), CPyTagged_DecRef(tagged)) : (void)0)

__attribute__((noinline)) static PyObject *hint_boxed(CPyTagged number) {
    static PyObject *small[2 * 128];
    if (number >= Py_ARRAY_LENGTH(small) || IS_BIG(number)) return CPyTagged_StealAsObject(number);
    if (unlikely(small[number] == NULL)) small[number] = CPyTagged_StealAsObject(number);
    return Py_NewRef(small[number]);
}
#define CPyTagged_StealAsObject hint_boxed

/* mypyc's own multiplies negative numbers as big ones. */
HINT CPyTagged hint_multiply(CPyTagged left, CPyTagged right) {
    Py_ssize_t product;
    if (IS_BIG(left | right) || __builtin_mul_overflow((Py_ssize_t)left, (Py_ssize_t)right >> 1, &product)) {
        rarely();
        return CPyTagged_Multiply(left, right);
    }
    return (CPyTagged)product;
}
#define CPyTagged_Multiply hint_multiply

HINT int hint_is_instance(PyObject *object, PyTypeObject *wanted) {
    PyTypeObject *type = Py_TYPE(object);
    do {
        if (type == wanted) return 1;
    } while (likely((type = type->tp_base) != NULL));
    return object != Py_None && PyType_IsSubtype(Py_TYPE(object), wanted);
}
#undef PyObject_TypeCheck
#define PyObject_TypeCheck hint_is_instance

/* State is read and put back by name, and nearly always is a compiled class's own field. */
typedef struct { PyObject *name; unsigned version; PyGetSetDef *field; } KnownField;
static KnownField known_fields[4096];

/* It is NULL for any other attribute. A class gets a new version when it changes, and has 0 until then. */
__attribute__((noinline)) static PyGetSetDef *learn_field(KnownField *known, PyObject *object, PyObject *name) {
    PyTypeObject *type = Py_TYPE(object);
    int is_ordinary = type->tp_getattro == PyObject_GenericGetAttr && type->tp_setattro == PyObject_GenericSetAttr;
    if (!is_ordinary || !PyUnicode_CheckExact(name)) return NULL;
    PyObject *found = _PyType_Lookup(type, name);
    if (type->tp_version_tag == 0) return NULL;
    int is_field = found != NULL && Py_IS_TYPE(found, &PyGetSetDescr_Type) && hint_is_instance(object, PyDescr_TYPE(found));
    PyGetSetDef *field = is_field ? ((PyGetSetDescrObject *)found)->d_getset : NULL;
    Py_XSETREF(known->name, Py_NewRef(name));
    known->version = type->tp_version_tag;
    return known->field = field != NULL && field->get != NULL && field->set != NULL ? field : NULL;
}

HINT PyGetSetDef *field_of(PyObject *object, PyObject *name) {
    unsigned version = Py_TYPE(object)->tp_version_tag;
    KnownField *known = &known_fields[((size_t)name / 16 + 97 * version) % Py_ARRAY_LENGTH(known_fields)];
    return known->name == name && known->version == version ? known->field : learn_field(known, object, name);
}

HINT int hint_set_attribute(PyObject *object, PyObject *name, PyObject *value) {
    PyGetSetDef *field = field_of(object, name);
    return field == NULL ? PyObject_SetAttr(object, name, value) : field->set(object, value, field->closure);
}
#define PyObject_SetAttr hint_set_attribute

__attribute__((noinline)) static PyObject *hint_get_attribute(PyObject *object, PyObject *name) {
    PyGetSetDef *field = field_of(object, name);
    return field == NULL ? PyObject_GetAttr(object, name) : field->get(object, field->closure);
}
#undef CPyObject_GetAttr
#define CPyObject_GetAttr hint_get_attribute

/* mypyc looks up a builtin that it has no C for at every call, and `min` and `max` then parse their arguments. */
static PyObject *builtin_min, *builtin_max;

__attribute__((cold, noinline)) static PyObject *look_up(PyObject **kept, PyObject *builtins, PyObject *name) {
    *kept = PyObject_GetAttr(builtins, name);
    if (PyUnicode_CompareWithASCIIString(name, "min") == 0) builtin_min = *kept;
    if (PyUnicode_CompareWithASCIIString(name, "max") == 0) builtin_max = *kept;
    return Py_XNewRef(*kept);
}
#define LOOKED_UP_ONCE(builtins, name) \
    ({ static PyObject *kept; kept != NULL ? Py_NewRef(kept) : look_up(&kept, builtins, name); })

/* The first of the least or greatest, or NULL unless there are some and all are plain floats or all plain ints. */
static PyObject *extreme(PyObject *const *items, Py_ssize_t count, int is_max) {
    if (count == 0 || !(PyFloat_CheckExact(items[0]) || PyLong_CheckExact(items[0]))) return NULL;
    PyObject *best = items[0];
    for (Py_ssize_t index = 1; index < count; index++) {
        PyObject *item = items[index], *less = is_max ? best : item, *more = is_max ? item : best;
        if (Py_TYPE(item) != Py_TYPE(best)) return NULL;
        if (PyFloat_CheckExact(item) ? PyFloat_AS_DOUBLE(less) < PyFloat_AS_DOUBLE(more)
                                     : PyObject_RichCompareBool(less, more, Py_LT)) best = item;
    }
    return best;
}

__attribute__((noinline)) static PyObject *hint_call(PyObject *function, PyObject *const *given, size_t count, PyObject *names) {
    if (names == NULL && (function == builtin_min || function == builtin_max)) {
        int is_max = function == builtin_max;
        PyObject *found = PyVectorcall_NARGS(count) != 1 ? extreme(given, PyVectorcall_NARGS(count), is_max)
            : PyList_CheckExact(given[0]) ? extreme(((PyListObject *)given[0])->ob_item, Py_SIZE(given[0]), is_max) : NULL;
        if (found != NULL) return Py_NewRef(found);
    }
    return PyObject_Vectorcall(function, given, count, names);
}
#define PyObject_Vectorcall hint_call

HINT PyObject *hint_item(PyObject **items, Py_ssize_t index) {
    PyObject *item = items[index];
    hint_take(item);
    return item;
}

HINT PyObject *hint_list_item(PyObject *list, CPyTagged index) {
    /* The index is unsigned, so a negative one is out of range here. */
    if (IS_BIG(index) || unlikely(index >> 1 >= (size_t)PyList_GET_SIZE(list))) {
        return CPyList_GetItem(list, index);
    }
    return hint_item(((PyListObject *)list)->ob_item, index >> 1);
}
#define CPyList_GetItem hint_list_item
#define CPyList_GetItemShort hint_list_item

HINT PyObject *hint_tuple_item(PyObject *tuple, CPyTagged index) {
    if (IS_BIG(index) || unlikely(index >> 1 >= (size_t)PyTuple_GET_SIZE(tuple))) {
        return CPySequenceTuple_GetItem_(tuple, index);
    }
    return hint_item(((PyTupleObject *)tuple)->ob_item, index >> 1);
}
#define CPySequenceTuple_GetItem hint_tuple_item

HINT PyObject *hint_list_item_64(PyObject *list, int64_t index) {
    if (unlikely((uint64_t)index >= (uint64_t)PyList_GET_SIZE(list))) return CPyList_GetItemInt64(list, index);
    return hint_item(((PyListObject *)list)->ob_item, index);
}
#define CPyList_GetItemInt64 hint_list_item_64

/* Fighters and options are equal only to themselves. */
#define HAS_NO_EQUALS(object) (Py_TYPE(object)->tp_richcompare == PyBaseObject_Type.tp_richcompare)
__attribute__((noinline)) static int hint_contains(PyObject *items, PyObject *wanted) {
    if (!PyList_CheckExact(items) || !HAS_NO_EQUALS(wanted)) return PySequence_Contains(items, wanted);
    for (Py_ssize_t index = 0; index < Py_SIZE(items); index++) {
        PyObject *item = ((PyListObject *)items)->ob_item[index];
        if (item == wanted) return 1;
        if (!HAS_NO_EQUALS(item)) return PySequence_Contains(items, wanted);
    }
    return 0;
}
#define PySequence_Contains hint_contains

HINT int hint_list_append(PyObject *list, PyObject *item) {
    Py_ssize_t size = PyList_GET_SIZE(list);
    if (size >= ((PyListObject *)list)->allocated) return PyList_Append(list, item);
    Py_SET_SIZE(list, size + 1);
    PyList_SET_ITEM(list, size, Py_NewRef(item));
    return 0;
}
#define PyList_Append hint_list_append

#define PyDict_Size PyDict_GET_SIZE
#define CPyStr_Size_size_t(text) (PyUnicode_GET_LENGTH(text) & PY_SSIZE_T_MAX >> 1)

HINT int hint_may_be_equal(PyObject *one, PyObject *other, Py_ssize_t length) {
    if (PyUnicode_GET_LENGTH(one) != length) return 0;
    Py_hash_t first = ((PyASCIIObject *)one)->hash, second = ((PyASCIIObject *)other)->hash;
    /* A string's hash is -1 until it has been worked out. */
    return first == second || first == -1 || second == -1;
}
#define CPyStr_Equal(one, other) \
    ((one) == (other) || (hint_may_be_equal(one, other, PyUnicode_GET_LENGTH(other)) && CPyStr_Equal(one, other)))
#define CPyStr_EqualLiteral(one, other, length) \
    ((one) == (other) || (hint_may_be_equal(one, other, length) && CPyStr_EqualLiteral(one, other, length)))
