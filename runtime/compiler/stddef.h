// <stddef.h>. The C library asks for single definitions by defining __need_size_t and its kin first.

#if !defined __need_size_t && !defined __need_ptrdiff_t && !defined __need_wchar_t && !defined __need_wint_t \
    && !defined __need_NULL
#define __need_size_t
#define __need_ptrdiff_t
#define __need_NULL
#ifndef _STDDEF_H
#define _STDDEF_H
#define offsetof(type, member) __builtin_offsetof(type, member)
typedef struct {
    long long __integer;
    long double __floating;
} max_align_t;
typedef decltype(nullptr) nullptr_t;
#endif
#endif

#if defined __need_size_t && !defined _SIZE_T
#define _SIZE_T
typedef __SIZE_TYPE__ size_t;
#endif

#if defined __need_ptrdiff_t && !defined _PTRDIFF_T
#define _PTRDIFF_T
typedef __PTRDIFF_TYPE__ ptrdiff_t;
#endif

#if defined __need_wint_t && !defined _WINT_T
#define _WINT_T
typedef __WINT_TYPE__ wint_t;
#endif

#ifdef __need_NULL
#undef NULL
#define NULL __null
#endif

#undef __need_size_t
#undef __need_ptrdiff_t
#undef __need_wchar_t
#undef __need_wint_t
#undef __need_NULL
