/* Hints for the C that mypyc writes. None changes what it does: each is a quick way round a common
 * case, or tells the compiler that a path is rare. mypyc passes only plain variables to these macros. */
#if defined(__GNUC__) && !defined(Py_GIL_DISABLED)

#define HINT static inline __attribute__((always_inline))

/* Code that calls this is kept out of the way of the rest, and compiled for size. */
__attribute__((cold, noinline)) static void rarely(void) { __asm__ volatile(""); }

#define CPy_AddTraceback(...) (rarely(), CPy_AddTraceback(__VA_ARGS__))
#define CPy_AttributeError(...) (rarely(), CPy_AttributeError(__VA_ARGS__))
#define CPy_TypeError(...) (rarely(), CPy_TypeError(__VA_ARGS__))
#define CPy_TypeErrorTraceback(...) (rarely(), CPy_TypeErrorTraceback(__VA_ARGS__))

/* A tagged integer holds twice its value, or with the lowest bit set points to a big one. */
#define IS_BIG(tagged) unlikely((tagged) & CPY_INT_TAG)
#define CPyTagged_IsLt_(...) (rarely(), CPyTagged_IsLt_(__VA_ARGS__))
#define CPyTagged_IsEq_(...) (rarely(), CPyTagged_IsEq_(__VA_ARGS__))
#define CPyTagged_INCREF(tagged) (IS_BIG(tagged) ? (rarely(), CPyTagged_IncRef(tagged)) : (void)0)
#define CPyTagged_DECREF(tagged) (IS_BIG(tagged) ? (rarely(), CPyTagged_DecRef(tagged)) : (void)0)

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
    for (PyTypeObject *type = Py_TYPE(object); type != NULL; type = type->tp_base) {
        if (type == wanted) return 1;
    }
    return PyType_IsSubtype(Py_TYPE(object), wanted);
}
#undef PyObject_TypeCheck
#define PyObject_TypeCheck hint_is_instance

/* State is put back by name, and nearly always into a compiled class's own field. */
HINT int hint_set_attribute(PyObject *object, PyObject *name, PyObject *value) {
    PyTypeObject *type = Py_TYPE(object);
    if (type->tp_setattro == PyObject_GenericSetAttr && PyUnicode_CheckExact(name)) {
        PyObject *found = _PyType_Lookup(type, name);
        if (found != NULL && Py_IS_TYPE(found, &PyGetSetDescr_Type) && hint_is_instance(object, PyDescr_TYPE(found))) {
            PyGetSetDef *field = ((PyGetSetDescrObject *)found)->d_getset;
            if (field->set != NULL) return field->set(object, value, field->closure);
        }
    }
    return PyObject_SetAttr(object, name, value);
}
#define PyObject_SetAttr hint_set_attribute

HINT PyObject *hint_list_item(PyObject *list, CPyTagged index) {
    /* The index is unsigned, so a negative one is out of range here. */
    if (IS_BIG(index) || unlikely(index >> 1 >= (size_t)PyList_GET_SIZE(list))) {
        return CPyList_GetItem(list, index);
    }
    return Py_NewRef(PyList_GET_ITEM(list, index >> 1));
}
#define CPyList_GetItem hint_list_item
#define CPyList_GetItemShort hint_list_item

HINT int hint_list_append(PyObject *list, PyObject *item) {
    Py_ssize_t size = PyList_GET_SIZE(list);
    if (size >= ((PyListObject *)list)->allocated) return PyList_Append(list, item);
    Py_SET_SIZE(list, size + 1);
    PyList_SET_ITEM(list, size, Py_NewRef(item));
    return 0;
}
#define PyList_Append hint_list_append

#define PyDict_Size PyDict_GET_SIZE
#define CPyStr_Size_size_t PyUnicode_GET_LENGTH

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

#endif
